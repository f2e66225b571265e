extension Notebook {
  private static let shortestID: Int = 8

  /// The path of the note that a name means, by the rules of ``note(named:)``.
  public func path(ofNoteNamed name: String) throws -> TreePath { try path(ofNoteNamed: name, allowsPrefix: false) }

  /// With `allowsPrefix`, the start of a title or a file name will do if nothing else matches.
  package func path(ofNoteNamed name: String, allowsPrefix: Bool) throws -> TreePath {
    try document.withSession { session in
      let exact: TreePath = TreePath(name)
      if Note.isNote(exact), try read({ (try? $0.entry(at: exact))?.content != nil }) {
        try session.notice([exact])
        return exact
      }
      // If the index has one answer, only that file is checked, as for a path. Anything else is worth a look at all.
      if try session.hasSeenAll,
        case let guess = try withCatalog(isFresh: false, { try Self.matches(for: name, in: $0) }), guess.count == 1
      {
        try session.notice(guess)
        if try withCatalog(isFresh: false, { try Self.matches(for: name, in: $0) }) == guess { return guess[0] }
      }
      let found: [TreePath] = try withCatalog { catalog in
        var found: [TreePath] = try Self.matches(for: name, in: catalog)
        if found.isEmpty { found = try Self.renamed(fromID: name, in: catalog) }
        if found.isEmpty { found = try renamedSince(to: name) }
        guard found.isEmpty && !name.isEmpty else { return found }
        found = try Set(catalog.notes(withKey: NoteKey.name(name), isPrefix: true).map(\.path)).sorted()
        guard allowsPrefix else { throw ScrapError.noSuchNote(name, near: found) }
        return found
      }
      return try Self.only(found, named: name)
    }
  }

  /// The path that a note has, or had last if it is gone. A name that it had before a rename will do too.
  package func path(ofPresentOrDeletedNoteNamed name: String, allowsPrefix: Bool = false) throws -> TreePath {
    try document.withSession { session in
      do { return try path(ofNoteNamed: name) } catch let error as ScrapError where error.code == .notFound {}
      let notes: [FileHistory] = try session.allFileHistories().filter { Note.isNote($0.path) }
      var gone: [NoteSummary] = []
      for note in notes where try !note.exists || session.files.entry(at: note.path) == nil {
        guard let last = note.changes.last, let version = last.change.versions.last else { continue }
        let text: Result<Bytes, any Error> = Result { try session.entry(for: version, in: last.step.id).text() ?? [] }
        gone.append(NoteAnalysis(path: note.path, reading: text, modified: Date(), limits: session.limits).summary)
      }
      var found: [TreePath] = Self.best(for: name, among: gone)
      if found.isEmpty {
        found = Set(
          notes.filter { note in
            note.formerPaths.contains {
              [$0.description, $0.stem].map(Folding.key).contains(Folding.key(name))
            }
          }.map(\.path)
        ).sorted()
      }
      return try found.isEmpty ? path(ofNoteNamed: name, allowsPrefix: allowsPrefix) : Self.only(found, named: name)
    }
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
    return try catalog.session.allFileHistories().filter { file in
      try file.formerPaths.contains { Note.ID(derivedFrom: $0).description.hasPrefix(name.lowercased()) }
        && Note.isNote(file.path) && catalog.files.entry(at: file.path) != nil
    }.map(\.path)
  }

  /// At an earlier moment, the note that has a name now.
  private func renamedSince(to name: String) throws -> [TreePath] {
    guard moment != nil else { return [] }
    return try Notebook(document).withCatalog { try Self.matches(for: name, in: $0) }.compactMap(path(ofPresentNote:))
  }

  /// Where a note of the present is at the moment that this reads at, or `nil` if it is not there.
  package func path(ofPresentNote note: TreePath) throws -> TreePath? {
    try document.withSession { session in
      let path: TreePath? = try moment.map { try session.paths(of: [note], at: $0)[note] } ?? note
      return try path.flatMap { path in try read { try $0.entry(at: path) == nil ? nil : path } }
    }
  }

  private static func only(_ paths: [TreePath], named name: String) throws -> TreePath {
    guard let first = paths.first else { throw ScrapError.noSuchNote(name) }
    guard paths.count == 1 else { throw ScrapError.ambiguousNote(name, among: paths.sorted()) }
    return first
  }
}
