/// The notes of one state of a document: the index, with whatever is not stored in it read from the files.
///
/// That makes the same questions work in an open group, among a script's waiting lines, and in the past.
struct Catalog {
  let transaction: Transaction
  /// All the files, which links are resolved among, even if the notes are only those that a confinement admits.
  let files: FileTree
  private let confinement: Confinement?
  private let index: NoteIndex
  private let touched: Set<TreePath>
  private let unstored: [KeyedAnalysis]

  init(_ transaction: Transaction, files: FileTree, isWhole: Bool = false) throws {
    self.transaction = transaction
    confinement = isWhole ? nil : transaction.confinement
    self.files = files
    index = try NoteIndex(transaction)
    touched = Set(files.touchedPaths.filter(Note.isNote))
    let known: UnstoredNotes = transaction.memo(UnstoredNotes.init)
    unstored = try touched.compactMap { try known.note(at: $0, in: files) }
  }

  func notes(withKey key: String, isPrefix: Bool = false) throws -> [NoteSummary] {
    let own: [KeyedAnalysis] = unstored.filter { note in
      isPrefix ? note.keys.contains { $0.utf8.starts(with: key.utf8) } : note.keys.contains(key)
    }
    return try index.entries(withKey: key, isPrefix: isPrefix).map(\.summary).filter { isCurrent($0.path) }
      + own.map(\.analysis.summary).filter { admits($0.path) }
  }

  /// The notes that may link to a file with one of these ``Link/key(for:)``.
  func notes(linkingTo keys: [String]) throws -> [TreePath] {
    try Set(keys.flatMap { try notes(withKey: NoteKey.link($0)) }.map(\.path)).sorted()
  }

  /// The aliases and titles of all notes.
  func names() throws -> [NoteName] {
    try index.names().filter { !touched.contains($0.note) } + unstored.flatMap(\.analysis.names)
  }

  /// Every note, without a word about those that cannot be read.
  func allNotes() throws -> [NoteSummary] { try notes { _ in true } }

  /// The boards, and any that have gone but are still stored.
  func boards() throws -> [TreePath] {
    let tests: String = Board.extensions.map { "path LIKE '%.\($0)'" }.joined(separator: " OR ")
    let stored: [TreePath] = try transaction.database.all("SELECT path FROM files WHERE \(tests)") { $0.path() }
    return Set(stored + files.touchedPaths.filter(Board.isBoard)).filter(admits).sorted()
  }

  func notes(matching query: Query) throws -> [NoteSummary] {
    try warnOfProblems()
    return query.readsText ? try confirm(query) { entry, _ in entry.summary }.found : try notes(where: query.admits)
  }

  /// Best first. It stops looking once it has `enough`, having begun with likely titles and the latest notes.
  func search(_ query: Query, enough: Int = .max) throws -> (results: [SearchResult], isComplete: Bool) {
    try warnOfProblems()
    let needles: [Needle] = query.needles
    let (found, isComplete) = try confirm(query, enough: enough) { $1.result(for: needles) }
    let scores: [Double] = found.map(\.score)
    let paths: [TreePath] = found.map(\.note.path)
    return (found.indices.sorted { (scores[$1], paths[$0]) < (scores[$0], paths[$1]) }.map { found[$0] }, isComplete)
  }

  private func notes(where isIncluded: (NoteSummary) -> Bool) throws -> [NoteSummary] {
    var notes: [NoteSummary] = try index.summaries { isCurrent($0.path) && isIncluded($0) }
    for note in unstored.map(\.analysis.summary) where admits(note.path) && isIncluded(note) { notes.append(note) }
    return notes
  }

  /// A note that could not be read is no candidate for anything, and the user must hear of that too.
  private func warnOfProblems() throws {
    for (path, problem) in try index.problems() where !touched.contains(path) {
      transaction.warn(problem, about: [path])
    }
    unstored.compactMap(\.analysis.problem).forEach(transaction.warn)
  }

  /// The rows of the stored notes that may hold a query's words. If they are more than enough, the likeliest come first.
  private func candidates(for query: Query, enough: Int) throws -> [Int] {
    let words: [Bytes] = query.needles.flatMap(\.words)
    let buckets: [Int] = Trigrams.buckets(of: words)
    let rows: [Int] = try buckets.isEmpty ? index.rows() : SearchIndex(index).rows(having: buckets)
    guard rows.count > enough else { return rows }
    let title: String = NoteKey.name(String(utf8: Bytes(words.joined(separator: [32]))))
    let likely: [Int] = try index.rows(withKeyPrefix: title, limit: 100) + index.latestRows(limit: enough)
    var taken: Set<Int> = []
    return likely.filter { taken.insert($0).inserted } + rows.reversed().filter { !taken.contains($0) }
  }

  /// Reads the text of each candidate, and transforms those that really match.
  private func confirm<Value: Sendable>(
    _ query: Query, enough: Int = .max, _ transform: @Sendable (NoteIndex.Entry, SearchText) -> Value
  ) throws -> (found: [Value], isComplete: Bool) {
    let needles: [Needle] = query.terms.compactMap { if case .text(let needle) = $0.test { needle } else { nil } }
    let limits: Limits = files.limits
    func matches(among entries: [NoteIndex.Entry]) throws -> [Value] {
      var found: [Value] = []
      try transaction.options.files.pipeline(
        entries.filter { query.admits($0.summary) }, load: { (entry: $0, file: try file(of: $0)) },
        transform: { entry, file -> Value? in
          guard query.admits(file: file, at: entry.summary.path, limits: limits) else { return nil }
          var text = SearchText(entry, file: file)
          text.addReading(for: needles, limits: limits)
          return query.admits(folded: text.folded) ? transform(entry, text) : nil
        }, consume: { if let value = $1 { found.append(value) } })
      return found
    }

    var found: [Value] = []
    for start in stride(from: 0, to: unstored.count, by: NoteIndex.batchSize) {
      found += try matches(
        among: unstored[start...].prefix(NoteIndex.batchSize).map(\.entry).filter { admits($0.summary.path) })
    }
    let rows: [Int] = try candidates(for: query, enough: enough)
    for start in stride(from: 0, to: rows.count, by: NoteIndex.batchSize) {
      guard found.count < enough else { return (found, false) }
      try transaction.options.files.report("Searching", start, of: rows.count)
      let entries: [NoteIndex.Entry] = try rows[start...].prefix(NoteIndex.batchSize).compactMap(index.entry(inRow:))
      found += try matches(among: entries.filter { isCurrent($0.summary.path) })
    }
    return (found, true)
  }

  /// A note's bytes, or none if they cannot be read.
  private func file(of entry: NoteIndex.Entry) throws -> Bytes {
    let stored: Result<Bytes, any Error>? = try entry.row.flatMap { try index.text(ofRow: $0, at: entry.summary.path) }
    return (try? stored?.get() ?? files.bytes(at: entry.summary.path)) ?? []
  }

  /// Whether what the index says of a path holds for these files, and may be told.
  private func isCurrent(_ path: TreePath) -> Bool { !touched.contains(path) && admits(path) }

  func admits(_ path: TreePath) -> Bool { confinement?.admits(path) != false }
}
