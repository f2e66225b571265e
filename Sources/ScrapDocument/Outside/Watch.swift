/// Follows a directory between transactions, so that a program that keeps running looks only at what may have changed.
///
/// The system's word is not the whole truth. So folders with hard links are always looked at, and all folders are now
/// and then, for links that were made since and for writes through mapped memory.
final class Watch {
  /// Looking at this many files takes about a millisecond, and is done every time.
  private static let fewFiles: Int = 1000
  /// How long each further file puts off the next look at all: some 500 times what it costs.
  private static let delayPerFile: Duration = .microseconds(500)

  private var watcher: FolderWatcher?
  private var fileCounts: [TreePath: Int] = [:]
  private var fileCount: Int = 0
  private var foldersWithHardLinks: Set<TreePath> = []
  private var lastLookAtAll: ContinuousClock.Instant = .now

  /// Distrusts all that was heard, so that the next survey looks at everything.
  func reset() { watcher = nil }

  /// The folders to look at, or `nil` if even the folders themselves may have changed.
  func takeChanges() -> Set<TreePath>? {
    guard let heard = watcher?.takeChanges() else { return nil }
    if .now < lastLookAtAll + Self.delayPerFile * (fileCount - Self.fewFiles) {
      return heard.union(foldersWithHardLinks)
    }
    lastLookAtAll = .now
    return heard.union(fileCounts.keys)
  }

  /// Begins a look at everything, and returns the watcher to add each folder to.
  func restart(at root: String) -> FolderWatcher? {
    fileCounts = [:]
    fileCount = 0
    foldersWithHardLinks = []
    lastLookAtAll = .now
    // Closing a watcher takes milliseconds, so one that cannot help is kept rather than tried anew.
    if watcher?.isFutile != true { watcher = FolderWatcher(at: root) }
    return watcher
  }

  func remember(_ survey: FolderSurvey, of folder: TreePath) {
    fileCount += survey.fileCount - (fileCounts.updateValue(survey.fileCount, forKey: folder) ?? 0)
    if survey.hasHardLinks { foldersWithHardLinks.insert(folder) } else { foldersWithHardLinks.remove(folder) }
  }
}
