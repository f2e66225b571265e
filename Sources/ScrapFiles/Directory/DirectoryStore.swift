/// A tree kept as a directory, saved through a journal under a lock on the directory.
package struct DirectoryStore: FileStore {
  private struct Locked: LockedStore {
    let directory: DirectorySource
    let journal: Journal
    let options: FileOptions
    var source: any FileSource { directory }

    func save(_ edits: [FileEdit]) throws {
      guard !edits.isEmpty else { return }
      try journal.run { try Staging(journal: journal, options: options).stage(edits) }
    }
  }

  private let root: String
  private let options: FileOptions

  package init(root: String, options: FileOptions) {
    self.root = root
    self.options = options
  }

  package func withLock<Result>(_ body: (any LockedStore) throws -> Result) throws -> Result {
    let lock = try StoreLock(root, options: options)
    defer { lock.release() }
    let journal = Journal(root: root, inode: try lock.file.status().inode)
    if !lock.isBorrowed { try journal.recover() }
    return try lock.guarding(Locked(directory: DirectorySource(root: root), journal: journal, options: options), body)
  }
}
