/// What came of bringing two versions together.
public struct MergeResult: Sendable {
  /// The one step that did it, or `nil` if there was nothing to bring together.
  public let step: Step?
  /// The places where the versions really clashed, at which both were kept.
  public let conflicts: [Conflict]
  /// What changed, where an open group leaves no step to tell.
  package var edits: [FileEdit] = []
}

extension Document {
  /// The copies that Syncthing, Dropbox or Nextcloud have made of files that were changed in two places.
  public func conflictCopies() throws -> [TreePath] { try withTransaction { try $0.resolving.conflictCopies() } }

  /// Merges every conflict copy into its file, three ways from history, as one step.
  @discardableResult
  public func resolveConflictCopies() throws -> MergeResult { try withTransaction { try $0.resolving.resolve() } }

  /// Brings in the changes and the history of another copy of this document, as one step. The other is only read.
  ///
  /// Where the steps do not prove what both began from, the lines of both stay, and ``Options/onWarning`` is told.
  ///
  /// - Throws: `ScrapError` with the code `conflict` and its `conflicts` if both changed the same words, and then
  ///   nothing changes. With `force` both versions are kept instead. The code is `invalid` for a copy of another
  ///   document, and in an open group.
  @discardableResult
  public func merge(_ other: Document, force: Bool = false) throws -> MergeResult {
    let copy = try Copy(of: other)
    return try withTransaction { try $0.merging.merge(copy, force: force) }
  }

  /// How the visible files of another document differ from this one's.
  public func differences(to other: Document) throws -> [FileDifference] {
    func visibleFiles(of document: Document) throws -> [TreePath: PlacedEntry] {
      let files: [PlacedEntry] = try document.withTransaction { try $0.files.walk { !$0.path.isHidden } }.filter {
        !$0.entry.isFolder
      }
      return Dictionary(uniqueKeysWithValues: zip(files.map(\.path), files))
    }
    let ours: [TreePath: PlacedEntry] = try visibleFiles(of: self)
    let theirs: [TreePath: PlacedEntry] = try visibleFiles(of: other)
    let edits: [FileEdit] = try Set(ours.keys).union(theirs.keys).map { FileEdit(before: ours[$0], after: theirs[$0]) }
      .filter { edit in
        try edit.before.flatMap { try edit.after?.entry.hasSameContent(as: $0.entry) } != true
      }
    return try RenameDetection.pair(edits).differences
  }
}
