/// Performs a command so that no file that it makes takes over a link to another.
struct LinkKeeper {
  let transaction: Transaction
  /// The admitted files of a confinement, if the command is to be run as if there were no others.
  private var view: FileTree?

  init(transaction: Transaction) { self.transaction = transaction }

  func perform(_ command: some Command, coalescing key: String?) throws -> Performed {
    let made: [FileEdit] = try transaction.confinement.map { try edits(of: command, in: $0) } ?? edits(of: command)
    return try transaction.perform(command.name, coalescing: key, edits: made)
  }

  /// What a command does among the admitted files alone, provided that it would do the same among all.
  ///
  /// So neither its errors nor the links that it spells can tell of another file, and no link elsewhere breaks.
  private func edits(of command: some Command, in confinement: Confinement) throws -> [FileEdit] {
    guard !confinement.folder.isRoot else { return try edits(of: command) }
    var confined: LinkKeeper = self
    confined.view = try transaction.reachableFiles()
    let own: [FileEdit] = try confined.edits(of: command)
    try confinement.check(own)
    guard command is any LinkAwareCommand || own.contains(where: { $0.before == nil }) else { return own }
    do {
      // An attachment elsewhere that nothing uses any more can stay.
      let whole: [FileEdit] = try edits(of: command).filter { $0.after != nil || confinement.admits($0.path) }
      if try own.map(FileChange.init).map(\.outcomes) == whole.map(FileChange.init).map(\.outcomes) { return own }
    } catch let error as ScrapError where !Transaction.isWorthRetrying(error) {
      transaction.warn("\(command.name): \(error)")
    }
    throw ScrapError.linksCross(confinement)
  }

  private func edits(of command: some Command) throws -> [FileEdit] {
    var linked: (any LinkAwareCommand)? = command as? any LinkAwareCommand
    linked?.linkIndex = index
    let body: (inout FileTree) throws -> Void = linked?.perform ?? command.perform
    let edits: [FileEdit] = try transaction.edits(on: view, madeBy: body)
    let made: [PlacedEntry] = edits.filter { $0.before == nil }.compactMap(\.after)
    let relocation: Relocation? = try relocation(adding: made.filter { $0.entry.content != nil && !$0.path.isHidden })
    return try relocation.flatMap { try self.edits(of: body, after: $0) } ?? edits
  }

  private var index: LinkIndex {
    // A command is run at once on this thread, and goes no further.
    nonisolated(unsafe) let transaction: Transaction = transaction
    let isWhole: Bool = view == nil
    return LinkIndex(
      linkers: { keys in
        let catalog: Catalog = try NoteFinder(in: transaction).catalog(isWhole: isWhole)
        return try catalog.notes(linkingTo: keys) + catalog.boards()
      },
      names: {
        let names: [NoteName] = try NoteFinder(in: transaction).catalog().names()
        return isWhole ? names : names.filter { transaction.admits($0.note) }
      }, warn: { transaction.warn($0) })
  }

  /// The command's edits together with those that keep links right, or `nil` if no link needs that.
  private func edits(of body: (inout FileTree) throws -> Void, after relocation: Relocation) throws -> [FileEdit]? {
    var rewritten: [TreePath] = []
    let respellings: [FileEdit]
    do {
      respellings = try transaction.edits(on: view) { rewritten = try relocation.respellLinks(in: &$0, index: index) }
    } catch let error as ScrapError where error.mayBeOneNotesFault {
      transaction.warn("links may now lead to a new file in place of an older one of its name: \(error)")
      return nil
    }
    guard !rewritten.isEmpty else { return nil }
    let edits: [FileEdit] = try transaction.edits(on: view) { files in
      try files.apply(respellings)
      try body(&files)
    }
    let names: String = Wording.list(rewritten.map(\.description), "files")
    transaction.warn(
      "a new file has the name of another, so links in \(names) were respelled to lead where they did", about: rewritten
    )
    return edits
  }

  /// What adding files means for links, or `nil` if they are notes and no other has any of their names.
  private func relocation(adding made: [PlacedEntry]) throws -> Relocation? {
    guard !made.isEmpty else { return nil }
    var added = FileTree(over: nil, limits: transaction.limits)
    for file in made where Note.isNote(file.path) { try added.set(file.entry, at: file.path) }
    let paths: [TreePath] = made.map(\.path)
    let relocation = Relocation(
      additions: paths, addedNames: try added.names(ofNotesAmong: paths, options: transaction.options.files))
    guard paths.allSatisfy(Note.isNote), paths.count == 1 else { return relocation }
    return try (paths.map(\.stem) + relocation.addedNames.map(\.key)).contains(where: isTaken) ? relocation : nil
  }

  /// A script makes notes by the thousand, so this reads none of those that are not stored yet.
  private func isTaken(_ name: String) throws -> Bool {
    try transaction.scanner.noticeAll()
    let stored = try NoteIndex(transaction)
    return try [NoteKey.name(name), NoteKey.alias(name)].contains { try !stored.entries(withKey: $0).isEmpty }
      || Note.extensions.contains { try transaction.files.hasInTouchedFolder(name + "." + $0) }
  }
}
