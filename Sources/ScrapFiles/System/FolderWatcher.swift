import CSystem

/// Hears from the system which folders changed, so that a program that keeps running need not look at the rest.
///
/// It does not hear of a write through a file's name in another folder, or through mapped memory.
package final class FolderWatcher {
  private let path: String
  /// What the path led to at the start. Nothing is heard when a folder above it is moved or replaced.
  private let root: FileStatus
  /// Becomes readable when there is something to take.
  package let queue: Int32
  private let mounts: Int32
  private var folders: [Int32: TreePath] = [:]
  private var isComplete: Bool = true
  /// Whether another watcher would do no better: a folder is on a shared volume, or the user's watches are used up.
  package private(set) var isFutile: Bool = false

  /// Fails where the system cannot watch folders.
  package init?(at path: String) {
    guard let root = try? Disk.status(of: path) else { return nil }
    let queue: Int32 = scrap_watch_open()
    guard queue >= 0 else { return nil }
    self.path = path
    self.root = root
    self.queue = queue
    mounts = scrap_mounts_open()
  }

  deinit {
    close(queue)
    if mounts >= 0 { close(mounts) }
  }

  /// Starts watching a folder. Call it before looking at the folder, so that no change falls in between.
  package func watch(_ folder: TreePath) {
    guard !isFutile else { return }
    let number: Int32 = scrap_watch_add(queue, folder.isRoot ? path : "\(path)/\(folder)")
    if number >= 0 {
      folders[number] = folder
    } else {
      isComplete = false
      isFutile = [ENOTSUP, ENOSPC].contains(scrap_errno())
    }
  }

  /// The folders in which a visible file changed since the last call, or `nil` if anything may have.
  package func takeChanges() -> Set<TreePath>? {
    var numbers: [Int32] = Array(repeating: 0, count: 4096)
    let count: Int32 = scrap_watch_drain(queue, &numbers, 4096)
    guard isComplete, count >= 0, scrap_mounts_changed(mounts) == 0,
      (try? Disk.status(of: path))?.isSameFile(as: root) == true
    else { return nil }
    return Set(numbers.prefix(Int(count)).compactMap { folders[$0] })
  }
}
