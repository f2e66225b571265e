/// Follows a directory between transactions, so that a program that keeps running looks only at what may have changed.
///
/// The system's word is not the whole truth. So folders with hard links are always looked at, and all folders are now
/// and then, for links that were made since and for writes through mapped memory.
final class ChangeTracker {
  /// Looking at this many files takes about a millisecond, and is done every time.
  private static let fewFiles: Int = 1000
  /// How long each further file puts off the next look at all: some 500 times what it costs.
  private static let delayPerFile: Duration = .microseconds(500)
  /// Where the system would not watch, it is asked again after this time.
  private static let retryDelay: Duration = .seconds(60)

  private var watcher: FolderWatcher?
  private var nextAttempt: ContinuousClock.Instant = .now
  /// What has yet to be looked at, and what the open transaction has taken of that.
  private var pending: Survey.Scope = .everything
  private var taken = Survey.Scope()
  /// Whether the cache did not take in what the last transaction saw.
  private(set) var hasRolledBack: Bool = false
  private var fileCounts: [TreePath: Int] = [:]
  private(set) var fileCount: Int = 0
  private var foldersWithHardLinks: Set<TreePath> = []
  private var lastLookAtAll: ContinuousClock.Instant = .now

  /// Makes the next survey look at everything.
  func reset() { pending = .everything }

  /// What to look at. It is asked for again unless the transaction ends in ``commit()``.
  func take(at root: String, trustsEvents: Bool) -> Survey.Scope {
    listen(at: root)
    var scope: Survey.Scope = exchange(&pending, with: Survey.Scope())
    scope.folders.formUnion(foldersWithHardLinks)
    if scope.isEverything {
      lastLookAtAll = .now
    } else if !trustsEvents, .now >= lastLookAtAll + Self.delayPerFile * (fileCount - Self.fewFiles) {
      scope = .everything
      lastLookAtAll = .now
    }
    taken.formUnion(scope)
    return scope
  }

  func commit() {
    taken = Survey.Scope()
    hasRolledBack = false
  }

  func rollBack() {
    pending.formUnion(exchange(&taken, with: Survey.Scope()))
    hasRolledBack = true
  }

  /// Keeps a file that could not be read for the next survey.
  func lookAgain(at file: TreePath) { pending.files.insert(file) }

  func remember(_ survey: Survey) {
    pending.trees.formUnion(survey.unreadable)
    for folder in survey.vanished + survey.unreadable {
      fileCount -= fileCounts.removeValue(forKey: folder) ?? 0
      foldersWithHardLinks.remove(folder)
    }
    for (folder, found) in survey.folders {
      fileCount += found.fileCount - (fileCounts.updateValue(found.fileCount, forKey: folder) ?? 0)
      if found.hasHardLinks { foldersWithHardLinks.insert(folder) } else { foldersWithHardLinks.remove(folder) }
    }
  }

  private func listen(at root: String) {
    guard let events = watcher?.takeEvents() else {
      pending = .everything
      // The old watches must be given back first, since they count against the same limit.
      watcher = nil
      guard .now >= nextAttempt else { return }
      watcher = try? FolderWatcher(at: root)
      if watcher == nil { nextAttempt = .now + Self.retryDelay }
      return
    }
    for event in events where !event.path.isHidden {
      if event.kind == .folder { pending.trees.insert(event.path) } else { pending.files.insert(event.path) }
    }
  }
}
