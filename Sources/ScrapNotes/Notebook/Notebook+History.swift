extension Notebook {
  /// Brings one note back to how it was at a moment, with any attachments that it had then and that are gone.
  ///
  /// - Parameters:
  ///   - note: The path that the note has, or had last if it has been deleted.
  ///   - moment: When the note was as it should be again.
  ///   - force: As for `Document.restore`.
  /// - Returns: The step, or `nil` if the note is as it was.
  @discardableResult
  public func restore(_ note: TreePath, to moment: Moment, force: Bool = false) throws -> Step? {
    try document.withSession { session in
      let past: FileTree = try session.past(at: moment)
      guard let then = try session.paths(of: [note], at: moment)[note], try past.entry(at: then)?.content != nil else {
        throw ScrapError.notThereThen(note)
      }
      let lost: [TreePath] = try Note(at: then, in: past).attachments(in: past).filter {
        try session.files.entry(at: $0) == nil
      }
      return try document.restore(moment, only: [note] + lost, force: force)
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
    try document.withSession { session in
      let lineages: [Lineage] = try session.lineages()
      let removed: [Lineage] = lineages.filter { !$0.exists && Note.isAttachment($0.path) }
      guard !removed.isEmpty else { return try session.forget([note]) }
      func linkKeys(of lineage: Lineage) throws -> Set<String> {
        var (keys, read): (Set<String>, Set<FileVersion.Value?>) = ([], [])
        for (step, _, change) in lineage.changes {
          for version in change.versions where read.insert(version.value).inserted {
            guard let text = try? session.entry(for: version, in: step).text() else { continue }
            keys.formUnion(
              NoteAnalysis(path: version.path, bytes: text, modified: Date(), limits: session.limits).linkKeys)
          }
        }
        return keys
      }
      let lives: (chosen: [Lineage], others: [Lineage]) = lineages.divided { $0 == note }
      let own: Set<String> = Set(try lives.chosen.flatMap(linkKeys))
      let linked: [TreePath] = removed.map(\.path).filter { own.contains(Link.key(for: $0)) }
      let others: Set<String> =
        linked.isEmpty ? [] : Set(try lives.others.filter { Note.isNote($0.path) }.flatMap(linkKeys))
      let unshared: [TreePath] = try linked.filter { path in
        try !others.contains(Link.key(for: path)) && session.files.entry(at: path) == nil
          && Notebook(document).withCatalog { try $0.notes(linkingTo: [Link.key(for: path)]) }.allSatisfy { $0 == note }
      }
      return try session.forget([note] + unshared)
    }
  }
}
