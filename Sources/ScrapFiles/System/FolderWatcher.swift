import CSystem

/// Hears from the system what changes in a folder and in the visible folders below it.
///
/// It does not hear of a write through a file's name in another folder, or through mapped memory.
package final class FolderWatcher {
  /// What happened at one path.
  package struct Event {
    package enum Kind {
      /// A file was made, and may not have been written yet.
      case made
      /// A file was written to, and may still be open.
      case written
      /// A file was closed after writing, or moved into place.
      case finished
      /// A file's permissions or times changed.
      case touched
      /// A file was removed or moved away.
      case left
      /// A folder came, went or changed its permissions, so that anything in it may be different.
      case folder
    }

    package let path: TreePath
    package let kind: Kind
  }

  private let path: String
  /// What the path led to at the start.
  private let root: FileStatus
  private let descends: (TreePath) -> Bool
  private let hiddenFolders: [TreePath]
  private let queue: Int32
  private let mounts: Int32
  private var folders: [Int32: TreePath] = [:]
  /// The root and the folders above it, none of which can move without changing what the path leads to.
  private var anchors: Set<Int32> = []
  private var events: [Event] = []
  private var isLost: Bool = false

  /// Watches the folders that `descends` accepts, and these hidden ones whenever they are there.
  ///
  /// - Throws: With the system's code `ENOTSUP` on a volume that other machines may change, `ENOSPC` or `EMFILE` if the
  ///   user's watches are used up, and `ENOSYS` where the system cannot watch folders.
  package init(
    at path: String, hiddenFolders: [TreePath] = [], descends: @escaping (TreePath) -> Bool = { _ in true }
  ) throws {
    guard let root = try Disk.status(of: path) else { throw ScrapError.system("watch", path, code: ENOENT) }
    let queue: Int32 = scrap_watch_open()
    guard queue >= 0 else { throw ScrapError.system("watch", path) }
    self.path = path
    self.root = root
    self.queue = queue
    self.descends = descends
    self.hiddenFolders = hiddenFolders
    mounts = scrap_mounts_open()
    try watchTrees([.root] + hiddenFolders)
    anchors = Set(folders.filter(\.value.isRoot).keys)
    for above in TreePath(path).ancestors { anchors.insert(scrap_watch_add_place(queue, above.description)) }
  }

  deinit {
    close(queue)
    if mounts >= 0 { close(mounts) }
  }

  /// Sleeps until there is something to take, the bell rings or the time is up.
  package func wait(for time: Duration, or bell: Bell) {
    var others: [pollfd] = [pollfd(fd: queue, events: Int16(POLLIN), revents: 0), mountChange]
    bell.wait(for: time, or: &others)
    if others[1].revents != 0 { isLost = true }
  }

  /// What has happened since the last call, or `nil` if anything may have. After that, this watcher is of no more use.
  package func takeEvents() -> [Event]? {
    // A program that never stops writing must not keep this call from returning. No queue holds more than this.
    for _ in 0..<4096 where !isLost {
      let found: Int32 = scrap_watch_read(queue, Unmanaged.passUnretained(self).toOpaque()) { watcher, event in
        watcher.map { Unmanaged<FolderWatcher>.fromOpaque($0) }?.takeUnretainedValue().hear(event)
      }
      if found < 0 { isLost = true }
      if found == 0 { break }
    }
    var change: pollfd = mountChange
    if poll(&change, 1, 0) > 0 || (try? Disk.status(of: path))?.isSameFile(as: root) != true { isLost = true }
    let heard: [Event] = exchange(&events, with: [])
    if !isLost, (try? rewatch(Set(heard.filter { $0.kind == .folder }.map(\.path)))) == nil { isLost = true }
    return isLost ? nil : heard
  }

  private var mountChange: pollfd { pollfd(fd: mounts, events: Int16(POLLPRI), revents: 0) }

  private func hear(_ event: scrap_event) {
    guard let name = event.name, let folder = folders[event.folder] else {
      if event.kind == SCRAP_EVENT_LOST || (event.kind == SCRAP_EVENT_LEFT && anchors.contains(event.folder)) {
        isLost = true
      }
      return
    }
    let kind: Event.Kind =
      switch event.kind {
      case _ where event.is_about_folder: .folder
      case SCRAP_EVENT_MADE: .made
      case SCRAP_EVENT_WRITTEN: .written
      case SCRAP_EVENT_FINISHED: .finished
      case SCRAP_EVENT_LEFT: .left
      default: .touched
      }
    events.append(Event(path: folder.appending(String(cString: name)), kind: kind))
  }

  /// Watches follow folders rather than paths, so those at and below these paths are dropped and made anew.
  private func rewatch(_ changed: Set<TreePath>) throws {
    let trees: Set<TreePath> = changed.filter { !$0.isHidden || hiddenFolders.contains($0) }
    guard !trees.isEmpty else { return }
    for (number, folder) in folders where folder.isAtOrInside(anyOf: trees) {
      scrap_watch_remove(queue, number)
      folders[number] = nil
    }
    try watchTrees(trees.filter { !$0.parent.isAtOrInside(anyOf: trees) })
  }

  /// Each folder is watched before it is listed, so that no new one falls in between.
  private func watchTrees(_ trees: some Sequence<TreePath>) throws {
    var waiting: [TreePath] = Array(trees)
    while let folder = waiting.popLast() {
      guard folder.isRoot || descends(folder) else { continue }
      let location: String = folder.isRoot ? path : "\(path)/\(folder)"
      guard folder.isRoot || (try? Disk.status(of: location))?.isFolder == true else { continue }
      let number: Int32 = scrap_watch_add(queue, location)
      guard number >= 0 else {
        // The folder above tells when one that is gone or closed to this user changes.
        if !folder.isRoot, [ENOENT, ENOTDIR, EACCES].contains(scrap_errno()) { continue }
        throw ScrapError.system("watch", location)
      }
      folders[number] = folder
      if !folder.isHidden { waiting += Disk.possibleFolderNames(in: location).map(folder.appending) }
    }
  }
}

extension TreePath {
  /// Whether this path is one of some folders, or lies below one.
  package func isAtOrInside(anyOf folders: Set<TreePath>) -> Bool {
    !folders.isEmpty && ([self, .root] + ancestors).contains(where: folders.contains)
  }
}
