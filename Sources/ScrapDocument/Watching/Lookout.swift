import CSystem

/// Tells a watcher that a document's files or its history are changing, without taking the lock.
///
/// It listens to the system where that can be trusted, and otherwise compares the files' stamps now and then.
final class Lookout {
  private static let pollInterval: Duration = .seconds(1)
  /// Where the system would not watch, it is asked again after this time.
  private static let retryDelay: Duration = .seconds(60)

  private let path: String
  private let notify: (String) -> Void
  private var watcher: FolderWatcher?
  private var rules: IgnoreRules
  /// The name of the archive in its folder, unless the document is a directory.
  private var archive: TreePath?
  private var nextAttempt: ContinuousClock.Instant = .now
  private var reasonToPoll: String?
  private var lastPoll: UInt64?
  private var pollCost: Duration = .zero
  /// The files that have been written to since the last look and not closed, with the time of the last write.
  private var openFiles: [TreePath: ContinuousClock.Instant] = [:]
  /// The paths that were last left, or made and not yet filled, since the last look.
  private var gaps: Set<TreePath> = []
  /// What has changed since the last look began. The root stands for anything.
  private var changed: Set<TreePath> = []

  init(at path: String, notify: @escaping (String) -> Void) {
    self.path = path
    self.notify = notify
    rules = IgnoreRules(in: DirectorySource(root: path))
    restart()
  }

  /// When a file that is still open was last written to.
  var lastOpenWrite: ContinuousClock.Instant? { openFiles.values.max() }
  /// Whether an editor may be between taking a file away and writing its successor.
  var mayBeReplacing: Bool { !gaps.isEmpty || watcher == nil }

  func wait(for time: Duration, or bell: Bell) {
    if let watcher { return watcher.wait(for: time, or: bell) }
    bell.wait(for: min(time, max(Self.pollInterval, pollCost * 20)))
  }

  /// Whether anything that counts has changed since the last call.
  func hasHeardChange() -> Bool {
    if let events = watcher?.takeEvents() {
      guard events.contains(where: { $0.path.name == IgnoreRules.fileName }) else {
        return events.count(where: hear) > 0
      }
    }
    if watcher != nil || .now >= nextAttempt { restart() }
    guard watcher != nil || hasPollFoundChange() else { return false }
    changed = [.root]
    return true
  }

  func beginLook() {
    changed = []
    gaps = []
    openFiles = [:]
  }

  func hasChangedDuringLook(_ path: TreePath) -> Bool { path.isAtOrInside(anyOf: changed) }

  /// Returns whether the event counts.
  private func hear(_ event: FolderWatcher.Event) -> Bool {
    let path: TreePath = event.path
    if let archive {
      guard path == archive else { return false }
    } else if path.isHidden {
      return path == Layout.history || (path.parent == Layout.history && path.extension == Layout.pieceExtension)
    } else if event.kind == .folder ? rules.ignores(folder: path) : rules.ignores(path) {
      return false
    }
    changed.insert(path)
    switch event.kind {
    case .written: openFiles[path] = .now
    case .finished:
      openFiles[path] = nil
      gaps.remove(path)
    case .left:
      openFiles[path] = nil
      gaps.insert(path)
    case .made, .folder: gaps.insert(path)
    case .touched: break
    }
    return true
  }

  /// An archive is replaced when it is saved, so there its folder is watched.
  private func restart() {
    watcher = nil
    openFiles = [:]
    let rules = IgnoreRules(in: DirectorySource(root: path))
    self.rules = rules
    guard let status = try? Disk.status(of: path) else { return }
    archive = status.isFolder ? nil : TreePath(Disk.split(path).name)
    do {
      watcher =
        try status.isFolder
        ? FolderWatcher(at: path, hiddenFolders: [Layout.history]) { !rules.ignores(folder: $0) }
        : FolderWatcher(at: Disk.split(path).folder) { _ in false }
      if exchange(&reasonToPoll, with: nil) != nil { notify("no longer polling \(path)") }
    } catch let error as ScrapError where error.code == .notFound {
    } catch {
      nextAttempt = .now + Self.retryDelay
      let reason: String = Self.reason(for: error)
      if exchange(&reasonToPoll, with: reason) != reason { notify("polling \(path) for changes, since \(reason)") }
    }
  }

  private static func reason(for error: any Error) -> String {
    switch (error as? ScrapError)?.systemCode {
    case ENOSPC: "the limit on watched folders is reached (fs.inotify.max_user_watches)"
    case EMFILE: "the limit on watchers is reached (fs.inotify.max_user_instances)"
    case ENOTSUP: "its volume may change without this system being told"
    case ENOSYS: "this system does not report them"
    default: "\(error)"
    }
  }

  private func hasPollFoundChange() -> Bool {
    let start: ContinuousClock.Instant = .now
    let summary: UInt64? = summarize()
    pollCost = .now - start
    return exchange(&lastPoll, with: summary) != summary || summary == nil
  }

  /// A number that changes with any file, or `nil` while one is too fresh for its stamp to be trusted.
  private func summarize() -> UInt64? {
    guard let status = try? Disk.status(of: path) else { return 0 }
    guard status.isFolder else { return status.stamp(at: Date()).value }
    let source = DirectorySource(root: path)
    rules = IgnoreRules(in: source)
    var sum: UInt64 = 0
    var folders: [TreePath] = [.root, Layout.history]
    while let folder = folders.popLast() {
      guard let survey = try? FolderSurvey(of: folder, in: source) else { continue }
      guard let fingerprint = survey.fingerprint else { return nil }
      sum &+= Stamp.mix(fingerprint, UInt64(truncatingIfNeeded: folder.hashValue))
      if folder != Layout.history { folders += survey.subfolders.filter { !rules.ignores(folder: $0) } }
    }
    return sum
  }
}
