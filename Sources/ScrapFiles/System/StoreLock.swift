import CSystem
import Synchronization

/// The lock on a directory or an archive. A thread that holds it may take it again, to read.
package struct StoreLock {
  /// The thread that holds each path's lock.
  private static let holders: Mutex<[String: UInt]> = Mutex([:])
  /// Names the calling thread, for as long as it runs.
  package static var thread: UInt { UInt(bitPattern: pthread_self().hashValue) }

  let file: OpenFile
  /// Whether the thread held the lock already, for work that has yet to be saved.
  let isBorrowed: Bool
  private let path: String

  init(_ path: String, options: FileOptions) throws {
    self.path = path
    isBorrowed = Self.isHeldByThisThread(path)
    file = try isBorrowed ? OpenFile(reading: path) : OpenFile.locking(path, options: options)
    Self.holders.withLock { $0[path] = Self.thread }
  }

  /// Takes an absolute path with no link in it.
  package static func isHeldByThisThread(_ path: String) -> Bool { holders.withLock { $0[path] == thread } }

  func release() {
    guard !isBorrowed else { return }
    Self.holders.withLock { $0[path] = nil }
    file.unlock()
  }

  /// Runs `body` on a store, which under a borrowed lock refuses to save.
  func guarding<Result>(_ store: any LockedStore, _ body: (any LockedStore) throws -> Result) throws -> Result {
    try body(isBorrowed ? BorrowedStore(source: store.source, path: path) : store)
  }
}

private struct BorrowedStore: LockedStore {
  let source: any FileSource
  let path: String

  func save(_ edits: [FileEdit]) throws { throw ScrapError.lockedByThisThread(path) }
}

extension ScrapError {
  package static func lockedByThisThread(_ path: String) -> ScrapError {
    ScrapError(
      .invalid, "\(path) is in use further up on this thread, so waiting for it would never end",
      hint: "use the document that is open, or make this call after the other has returned")
  }
}
