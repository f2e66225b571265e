import Synchronization

/// A tree kept in memory, behind the same interface as one on disk.
package final class MemoryStore: FileStore {
  private final class Locked: LockedStore {
    var files: FileTree
    var edits: [FileEdit] = []
    var source: any FileSource { files }

    init(_ files: FileTree) { self.files = files }

    func save(_ edits: [FileEdit]) throws { self.edits = try edits.map(MemoryStore.loaded) }
  }

  private let files: Mutex<FileTree> = Mutex(FileTree())

  package init() {}

  package func withLock<Result>(_ body: (any LockedStore) throws -> Result) throws -> Result {
    var result: Swift.Result<Result, any Error> = .failure(CancellationError())
    try withoutActuallyEscaping(body) { body in
      nonisolated(unsafe) let run: (Locked) -> Void = { locked in result = Swift.Result { try body(locked) } }
      try files.withLock { files in
        let locked = Locked(files)
        run(locked)
        locked.files = FileTree()
        try files.apply(locked.edits)
      }
    }
    return try result.get()
  }

  /// The edit with its new content in memory, and stamped as storage would.
  private static func loaded(_ edit: FileEdit) throws -> FileEdit {
    guard var after = edit.after else { return edit }
    if let content = after.entry.content { after.entry.kind = .file(FileContent(try content.bytes())) }
    after.entry.permissions = after.entry.permissions ?? (after.entry.isFolder ? 0o755 : 0o644)
    after.entry.modified = after.entry.modified ?? Date()
    after.entry.stamp = Stamp(.random(in: 0 ... .max))
    return FileEdit(before: edit.before, after: after)
  }
}
