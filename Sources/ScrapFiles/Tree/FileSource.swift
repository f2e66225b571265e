/// What a tree lies over: a directory, an archive, or another tree. Paths are valid and links are never followed.
package protocol FileSource: Sendable {
  /// The entry at a path other than the root, or `nil` if there is none.
  func entry(at path: TreePath) throws -> FileEntry?
  /// What a folder holds, in any order. Empty if the folder is not there.
  func children(of folder: TreePath) throws -> [PlacedEntry]
}

/// A place that keeps a tree: a directory, an archive or memory.
package protocol FileStore: Sendable {
  /// Waits for other writers, recovers from what a crash left, and runs `body` with the store to itself.
  ///
  /// A store that cannot be written can still be locked and read.
  func withLock<Result>(_ body: (any LockedStore) throws -> Result) throws -> Result
}

/// A store while it is locked.
package protocol LockedStore {
  /// The files as they were when the lock was taken. Their content stays readable after the lock is gone, for as
  /// long as nobody changes it.
  var source: any FileSource { get }
  /// Applies all edits or none, and returns once they are on stable storage. Call it at most once.
  ///
  /// Throws `changedMeanwhile` if a file is no longer as an edit found it.
  func save(_ edits: [FileEdit]) throws
}
