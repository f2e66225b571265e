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
  private let unstored: [NoteAnalysis]

  init(_ transaction: Transaction, files: FileTree, isWhole: Bool = false) throws {
    self.transaction = transaction
    confinement = isWhole ? nil : transaction.confinement
    self.files = files
    index = try NoteIndex(transaction)
    touched = Set(files.touchedPaths.filter(Note.isNote))
    unstored = try touched.compactMap { path in
      guard let entry = try files.entry(at: path), entry.content != nil else { return nil }
      return NoteAnalysis(
        path: path, reading: Result { try files.bytes(at: path) }, modified: entry.modified ?? Date(),
        limits: files.limits)
    }
  }

  func notes(withKey key: String, isPrefix: Bool = false) throws -> [NoteSummary] {
    try combine(index.entries(withKey: key, isPrefix: isPrefix)) {
      $0.keys.contains { isPrefix ? $0.utf8.starts(with: key.utf8) : $0 == key }
    }
    .map(\.summary)
  }

  /// The notes that may link to a file with one of these ``Link/key(for:)``.
  func notes(linkingTo keys: [String]) throws -> [TreePath] {
    try Set(keys.flatMap { try notes(withKey: NoteKey.link($0)) }.map(\.path)).sorted()
  }

  /// The aliases and titles of all notes.
  func names() throws -> [NoteName] {
    try index.names().filter { !touched.contains($0.note) } + unstored.flatMap(\.names)
  }

  /// Every note, without a word about those that cannot be read.
  func allNotes() throws -> [NoteSummary] { try combine(index.entries()) { _ in true }.map(\.summary) }

  /// The boards, and any that have gone but are still stored.
  func boards() throws -> [TreePath] {
    let tests: String = Board.extensions.map { "path LIKE '%.\($0)'" }.joined(separator: " OR ")
    let stored: [TreePath] = try transaction.database.all("SELECT path FROM files WHERE \(tests)") { $0.path() }
    return Set(stored + files.touchedPaths.filter(Board.isBoard)).filter(admits).sorted()
  }

  func notes(matching query: Query) throws -> [NoteSummary] {
    query.readsText ? try confirm(query) { entry, _ in entry.summary } : try candidates(for: query).map(\.summary)
  }

  func search(_ query: Query) throws -> [SearchResult] {
    let needles: [Needle] = query.needles
    return try confirm(query) { $1.result(for: needles) }.sorted { ($1.score, $0.note.path) < ($0.score, $1.note.path) }
  }

  private func candidates(for query: Query) throws -> [NoteIndex.Entry] {
    let stored: [NoteIndex.Entry] =
      try SearchIndex.expression(for: query.needles.flatMap(\.words)).map {
        try SearchIndex(index).candidates(matching: $0)
      }
      ?? index.entries()
    let entries: [NoteIndex.Entry] = combine(stored) { _ in true }.filter { query.admits($0.summary) }
    // A note that could not be read is no candidate for anything, and the user must hear of that too.
    for (path, problem) in try index.problems() where !touched.contains(path) {
      transaction.warn(problem, about: [path])
    }
    unstored.compactMap(\.problem).forEach(transaction.warn)
    return entries
  }

  /// Reads the text of each candidate, and transforms those that really match.
  private func confirm<Value: Sendable>(_ query: Query, _ transform: @Sendable (NoteIndex.Entry, SearchText) -> Value)
    throws -> [Value]
  {
    let entries: [NoteIndex.Entry] = try candidates(for: query)
    let needles: [Needle] = query.terms.compactMap { if case .text(let needle) = $0.test { needle } else { nil } }
    let limits: Limits = files.limits
    return try stride(from: 0, to: entries.count, by: 512).flatMap { start in
      try transaction.options.files.report("Searching", start, of: entries.count)
      let batch: [(NoteIndex.Entry, Bytes)] = try entries[start...].prefix(512).map { entry in
        let stored: Result<Bytes, any Error>? = try entry.row.flatMap {
          try index.text(ofRow: $0, at: entry.summary.path)
        }
        return (entry, (try? stored?.get() ?? files.bytes(at: entry.summary.path)) ?? [])
      }
      return try transaction.options.files.parallelMap(batch) { entry, file -> Value? in
        guard query.admits(file: file, at: entry.summary.path, limits: limits) else { return nil }
        var text = SearchText(entry, file: file)
        text.addReading(for: needles, limits: limits)
        return query.admits(folded: text.folded) ? transform(entry, text) : nil
      }.compactMap(\.self)
    }
  }

  private func combine(_ stored: [NoteIndex.Entry], with isIncluded: (NoteAnalysis) -> Bool) -> [NoteIndex.Entry] {
    let all: [NoteIndex.Entry] =
      (touched.isEmpty ? stored : stored.filter { !touched.contains($0.summary.path) })
      + unstored.filter(isIncluded).map {
        NoteIndex.Entry(row: nil, summary: $0.summary, bodyLength: $0.bodyLength, properties: $0.properties)
      }
    return confinement == nil ? all : all.filter { admits($0.summary.path) }
  }

  func admits(_ path: TreePath) -> Bool { confinement?.admits(path) != false }
}
