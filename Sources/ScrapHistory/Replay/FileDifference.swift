/// How one file differs between two states of a document.
public struct FileDifference: Sendable {
  package let edit: FileEdit

  package init(_ edit: FileEdit) { self.edit = edit }

  /// Where the file was, or `nil` if it is new.
  public var oldPath: TreePath? { edit.before?.path }
  /// Where the file is, or `nil` if it is gone.
  public var newPath: TreePath? { edit.after?.path }
  /// The file as it was. Reading an attachment that history does not hold throws.
  public var oldEntry: FileEntry? { edit.before?.entry }
  /// The file as it is. Reading an attachment that history does not hold throws.
  public var newEntry: FileEntry? { edit.after?.entry }
}

extension [FileEdit] {
  /// The edits to files and links, as users of the library see them.
  package var differences: [FileDifference] {
    filter { ($0.after ?? $0.before)?.entry.isFolder == false }.map(FileDifference.init)
  }
}
