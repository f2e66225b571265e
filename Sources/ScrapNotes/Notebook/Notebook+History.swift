extension Notebook {
  /// Brings one note back to how it was at a moment, with any attachments that it had then and that are gone.
  ///
  /// If it had another name then, it gets that back, and the links to it follow.
  ///
  /// - Parameters:
  ///   - note: The path that the note has, or had last if it has been deleted.
  ///   - moment: When the note was as it should be again.
  ///   - force: As for `Document.restore`.
  /// - Returns: The step, or `nil` if the note is as it was.
  /// - Throws: `ScrapError` with the code `notFound` if the note was not there then, and as `Document.restore` does.
  @discardableResult
  public func restore(_ note: TreePath, to moment: Moment, force: Bool = false) throws -> Step? {
    try document.withTransaction { try Self.restore(note, to: moment, force: force, in: $0).step }
  }

  package static func restore(_ note: TreePath, to moment: Moment, force: Bool, in transaction: Transaction) throws
    -> Performed
  {
    let past: FileTree = try transaction.restoring.files(at: moment)
    guard let then = try transaction.restoring.paths(of: [note], at: moment)[note],
      try past.entry(at: then)?.content != nil
    else {
      throw ScrapError.notThereThen(note)
    }
    let lost: [TreePath] = try Note(at: then, in: past).attachments(in: past).filter {
      try transaction.files.entry(at: $0) == nil
    }
    return try transaction.restoring.restore(moment, only: [note] + lost, force: force) { moves, files in
      try Relocation(moves: moves).perform(on: &files, index: nil)
    }
  }

  /// Removes every trace of a note from history and the cache, with the removed attachments that only it used.
  ///
  /// A note that still exists is left as it is, without its past. This cannot be undone.
  ///
  /// - Parameter note: The path that the note has, or had last if it has been deleted.
  /// - Returns: The steps that were removed, or that lost a part and their name.
  @discardableResult
  public func forget(_ note: TreePath) throws -> [Step] {
    try document.withTransaction { transaction in
      let files: [FileHistory] = try transaction.fileHistories.all()
      let removed: [FileHistory] = files.filter { !$0.exists && Note.isAttachment($0.path) }
      guard !removed.isEmpty else { return try transaction.forgetting.forget([note]) }
      func linkKeys(of file: FileHistory) -> Set<String> {
        var keys: Set<String> = []
        var read: Set<FileVersion.Value?> = []
        for record in file.changes {
          for version in record.change.versions where read.insert(version.value).inserted {
            guard let text = try? transaction.recorder.entry(for: version, in: record.step.id).text() else { continue }
            keys.formUnion(
              NoteAnalysis(path: version.path, bytes: text, modified: Date(), limits: transaction.limits).linkKeys)
          }
        }
        return keys
      }
      let chosen: [FileHistory] = files.forgotten(with: [note])
      let ids: Set<VersionGraph.FileID> = Set(chosen.map(\.id))
      let own: Set<String> = Set(chosen.flatMap(linkKeys))
      let linked: [TreePath] = removed.map(\.path).filter { own.contains(Link.key(for: $0)) }
      let others: Set<String> =
        linked.isEmpty ? [] : Set(files.filter { Note.isNote($0.path) && !ids.contains($0.id) }.flatMap(linkKeys))
      let unshared: [TreePath] = try linked.filter { path in
        try !others.contains(Link.key(for: path)) && transaction.files.entry(at: path) == nil
          && NoteFinder(in: transaction).catalog().notes(linkingTo: [Link.key(for: path)]).allSatisfy { $0 == note }
      }
      return try transaction.forgetting.forget([note] + unshared)
    }
  }
}
