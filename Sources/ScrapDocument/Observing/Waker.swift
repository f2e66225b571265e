import Dispatch

/// Calls back on a queue whenever a document may have changed on disk. All its state belongs to that queue.
final class Waker: @unchecked Sendable {
  /// An editor's save is several changes, which should be found together.
  private static let pause: DispatchTimeInterval = .milliseconds(100)
  /// How often to look where the system tells nothing, and how often for what it may have missed.
  private static let pollInterval: DispatchTimeInterval = .seconds(2)
  private static let backstopInterval: DispatchTimeInterval = .seconds(60)

  private let path: String
  private let queue: DispatchQueue
  private let wake: @Sendable () -> Void
  private let timer: any DispatchSourceTimer
  private var watcher: FolderWatcher?
  private var events: (any DispatchSourceRead)?
  private var isPausing: Bool = false

  init(at path: String, on queue: DispatchQueue, wake: @escaping @Sendable () -> Void) {
    self.path = path
    self.queue = queue
    self.wake = wake
    timer = DispatchSource.makeTimerSource(queue: queue)
    timer.activate()
  }

  func start() {
    timer.setEventHandler { [self] in look() }
    timer.schedule(deadline: .now())
  }

  func stop() {
    queue.async { [self] in
      timer.cancel()
      events?.cancel()
    }
  }

  private func look() {
    isPausing = false
    if watcher?.isFutile != true, watcher?.takeChanges() == nil { watchAnew() }
    // History's folder is hidden, so nothing is heard when it is made.
    if (try? Disk.status(of: "\(path)/\(Layout.history)")) != nil { watcher?.watch(Layout.history) }
    wake()
    timer.schedule(deadline: .now() + (watcher?.isFutile == false ? Self.backstopInterval : Self.pollInterval))
  }

  /// An archive is replaced when it is saved, so there its folder is watched.
  private func watchAnew() {
    events?.cancel()
    let isFolder: Bool = (try? Disk.status(of: path))?.isFolder == true
    watcher = FolderWatcher(at: isFolder ? path : Disk.split(path).folder)
    guard let watcher else { return }
    var folders: [TreePath] = [.root]
    while let folder = folders.popLast() {
      watcher.watch(folder)
      if isFolder { folders += (try? FolderSurvey(of: folder, in: DirectorySource(root: path)).subfolders) ?? [] }
    }
    let source: any DispatchSourceRead = DispatchSource.makeReadSource(fileDescriptor: watcher.queue, queue: queue)
    source.setEventHandler { [self] in hear() }
    // The descriptor must stay open until the source has let go of it.
    source.setCancelHandler { withExtendedLifetime(watcher) {} }
    source.activate()
    events = source
  }

  private func hear() {
    let changes: Set<TreePath>? = watcher?.takeChanges()
    if changes == nil, watcher?.isFutile == false {
      events?.cancel()
      watcher = nil
    }
    guard changes?.isEmpty != true, !isPausing else { return }
    isPausing = true
    timer.schedule(deadline: .now() + Self.pause)
  }
}
