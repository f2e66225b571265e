import CSystem

/// Hears from the system which folders changed, so that a program that keeps running need not look at the rest.
package final class FolderWatcher {
  private let queue: Int32
  private var folders: [Int32: TreePath] = [:]
  private var isComplete: Bool = true

  /// Fails where the system cannot watch folders.
  package init?() {
    queue = scrap_watch_open()
    if queue < 0 { return nil }
  }

  deinit { if queue >= 0 { close(queue) } }

  /// Starts watching a folder. Call it before looking at the folder, so that no change falls in between.
  package func watch(_ folder: TreePath, in directory: DirectorySource) {
    let number: Int32 = scrap_watch_add(queue, directory.location(of: folder))
    if number < 0 { isComplete = false } else { folders[number] = folder }
  }

  /// The folders in which a visible file changed since the last call, or `nil` if anything may have.
  package func takeChanges() -> Set<TreePath>? {
    var numbers: [Int32] = Array(repeating: 0, count: 4096)
    let count: Int32 = scrap_watch_drain(queue, &numbers, 4096)
    guard isComplete, count >= 0 else { return nil }
    return Set(numbers.prefix(Int(count)).compactMap { folders[$0] })
  }
}
