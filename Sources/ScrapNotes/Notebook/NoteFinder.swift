/// Finds notes within a transaction: among the files as they are, or as they were at a moment.
package struct NoteFinder {
  private static let shortestID: Int = 8

  private let transaction: Transaction
  private let moment: Moment?

  package init(in transaction: Transaction, at moment: Moment? = nil) {
    self.transaction = transaction
    self.moment = moment
  }

  /// With a path, ask only for the file that is there.
  package func files(only path: TreePath? = nil) throws -> FileTree {
    try transaction.reachableFiles(at: moment, only: path)
  }

  /// Unless `isFresh`, what other programs did since the last look may be missing.
  ///
  /// With `isWhole`, it has the notes outside a confinement too.
  func catalog(isFresh: Bool = true, isWhole: Bool = false) throws -> Catalog {
    if isFresh { try transaction.scanner.noticeAll() }
    return try Catalog(transaction, files: transaction.files(at: moment), isWhole: isWhole)
  }

  package func note(at path: TreePath) throws -> Note {
    var note = try Note(at: path, in: files(only: path))
    try transaction.scanner.notice([path])
    // Only the index knows whether another note has a better claim to the id.
    if note.id != Note.ID(derivedFrom: path) {
      let claims: [NoteSummary] = try catalog(isFresh: false).notes(withKey: NoteKey.id(note.id.description))
      note.id = claims.first { $0.path == path }?.id ?? note.id
    }
    return note
  }

  /// With `allowsPrefix`, the start of a title or a file name will do if nothing else matches.
  package func path(named name: String, allowsPrefix: Bool = false) throws -> TreePath {
    let exact = TreePath(name)
    if Note.isNote(exact), case let files = try files(only: exact), (try? files.entry(at: exact))?.content != nil {
      try transaction.scanner.notice([exact])
      return exact
    }
    // If the index has one answer, only that file is checked, as for a path. Anything else is worth a look at all.
    if try transaction.scanner.hasSeenAll, case let guess = try Self.matches(for: name, in: catalog(isFresh: false)),
      guess.count == 1
    {
      try transaction.scanner.notice(guess)
      if try Self.matches(for: name, in: catalog(isFresh: false)) == guess { return guess[0] }
    }
    let catalog: Catalog = try catalog()
    var found: [TreePath] = try Self.matches(for: name, in: catalog)
    if found.isEmpty { found = try catalog.notes(withKey: NoteKey.alias(name)).map(\.path) }
    if found.isEmpty { found = try Self.renamed(fromID: name, in: catalog) }
    if found.isEmpty { found = try renamedSince(to: name) }
    if found.isEmpty && !name.isEmpty {
      found = try Set(catalog.notes(withKey: NoteKey.name(name), isPrefix: true).map(\.path)).sorted()
      guard allowsPrefix, !found.isEmpty else {
        throw ScrapError.noSuchNote(
          name, near: found.isEmpty ? NearMisses.of(name, among: try catalog.allNotes()) : found)
      }
    }
    return try Self.only(found, named: name)
  }

  /// The path that a note has, or had last if it is gone. A name that it had before a rename will do too.
  package func presentOrLastPath(named name: String, allowsPrefix: Bool = false) throws -> TreePath {
    do { return try path(named: name) } catch let error as ScrapError where error.code == .notFound {}
    let notes: [FileHistory] = try transaction.fileHistories.all().filter {
      Note.isNote($0.path) && transaction.admits($0.path)
    }
    var gone: [NoteSummary] = []
    for note in notes where try !note.exists || transaction.files.entry(at: note.path) == nil {
      guard let last = note.changes.last, let version = last.change.versions.last, transaction.admits(version.path)
      else { continue }
      let text = Result { try transaction.recorder.entry(for: version, in: last.step.id).text() ?? [] }
      gone.append(NoteAnalysis(path: note.path, reading: text, modified: Date(), limits: transaction.limits).summary)
    }
    var found: [TreePath] = Self.best(for: name, among: gone)
    if found.isEmpty {
      let renamed: [FileHistory] = notes.filter { note in
        note.formerPaths.filter(transaction.admits).contains {
          [$0.description, $0.stem].map(Folding.key).contains(Folding.key(name))
        }
      }
      found = Set(renamed.map(\.path)).sorted()
    }
    return try found.isEmpty ? path(named: name, allowsPrefix: allowsPrefix) : Self.only(found, named: name)
  }

  /// Where a note of the present is at the moment that this reads at, or `nil` if it is not there.
  package func path(ofPresentNote note: TreePath) throws -> TreePath? {
    let path: TreePath? = try moment.map { try transaction.restoring.paths(of: [note], at: $0)[note] } ?? note
    return try path.flatMap { try files(only: $0).entry(at: $0) == nil ? nil : $0 }
  }

  private static func matches(for name: String, in catalog: Catalog) throws -> [TreePath] {
    let names: Set<String> = Set([name, TreePath(name).name, TreePath(name).stem].map(NoteKey.name))
    let ids: [NoteSummary] = try catalog.notes(withKey: NoteKey.id(name), isPrefix: name.count >= shortestID)
    return best(for: name, among: try names.flatMap { try catalog.notes(withKey: $0) } + ids)
  }

  /// The notes that meet the first rule that any of them meets.
  private static func best(for name: String, among notes: [NoteSummary]) -> [TreePath] {
    let key: String = Folding.key(name)
    let rules: [(NoteSummary) -> Bool] = [
      { $0.path == TreePath(name) },
      { Folding.key($0.path.description) == key },
      { Folding.key($0.path.stem) == key || Folding.key($0.title) == key },
      { name.count >= shortestID && $0.id.description.lowercased().hasPrefix(name.lowercased()) },
      {
        $0.id.description == name || Folding.key($0.path.name) == key
          || Folding.key($0.path.parent.appending($0.path.stem).description) == key
      },
    ]
    return rules.lazy.map { Set(notes.filter($0).map(\.path)).sorted() }.first { !$0.isEmpty } ?? []
  }

  /// The notes whose id used to be derived from another path.
  private static func renamed(fromID name: String, in catalog: Catalog) throws -> [TreePath] {
    guard name.count >= shortestID, name.allSatisfy({ $0.isHexDigit || $0 == "-" }) else { return [] }
    return try catalog.transaction.fileHistories.all().filter { file in
      try file.formerPaths.filter(catalog.admits).contains {
        Note.ID(derivedFrom: $0).description.hasPrefix(name.lowercased())
      }
        && Note.isNote(file.path) && catalog.admits(file.path) && catalog.files.entry(at: file.path) != nil
    }.map(\.path)
  }

  /// At an earlier moment, the note that has a name now.
  private func renamedSince(to name: String) throws -> [TreePath] {
    guard moment != nil else { return [] }
    return try Self.matches(for: name, in: NoteFinder(in: transaction).catalog()).compactMap(path(ofPresentNote:))
  }

  private static func only(_ paths: [TreePath], named name: String) throws -> TreePath {
    guard let first = paths.first else { throw ScrapError.noSuchNote(name) }
    guard paths.count == 1 else { throw ScrapError.ambiguousNote(name, among: paths.sorted()) }
    return first
  }
}
