import CSystem

/// Decides when a watcher looks at its document: once the files are still, and again after a failure.
final class WatchLoop {
  /// The files began to change again while they were being read.
  private struct Disturbed: Error {}

  /// Files that never come to rest are recorded after this time, or in its last second if no save is half done then.
  private static let longestWait: Duration = .seconds(10)
  /// The time that an editor gets to put a new file where it has taken one away, however short the pause.
  private static let shortestGap: Duration = .milliseconds(100)
  /// The time that a program gets to go on with a file that it has open. Some never close theirs.
  private static let openFileGap: Duration = .seconds(3)
  private static let emptyFileGap: Duration = .milliseconds(250)
  private static let retryDelay: Duration = .seconds(1)
  /// What the system does not report is found after this time, or in a large document after this much for each file.
  private static let backstop: Duration = .seconds(60)
  private static let backstopPerFile: Duration = .milliseconds(6)

  private let document: Document
  private let lookout: Lookout
  private let pause: Duration
  private let notify: (String) -> Void
  /// When the first and the last change were heard that have yet to be recorded.
  private var unrecorded: ClosedRange<ContinuousClock.Instant>?
  private var nextLookAtAll: ContinuousClock.Instant = .now + backstop
  private var nextAttempt: ContinuousClock.Instant = .now
  /// The files that the last look found newly empty, and did not record.
  private var emptied: Set<TreePath> = []
  private var trouble: String?
  /// A cache that has never worked is no reason to stop recording.
  private let needsCacheFiles: Bool

  init(_ document: Document, lookout: Lookout, pause: Duration, notify: @escaping (String) -> Void) {
    self.document = document
    self.lookout = lookout
    self.pause = pause
    self.notify = notify
    needsCacheFiles = document.lock.withLock { !document.cache.isFallback }
  }

  func run(until bell: Bell) {
    // Something may have been saved since the first look, before the lookout was listening.
    noteChange()
    while !bell.hasRung {
      listen()
      let due: ContinuousClock.Instant = max(stillTime() ?? nextLookAtAll, nextAttempt)
      if .now < due { lookout.wait(for: due - .now, or: bell) } else { look() }
    }
  }

  @discardableResult
  private func listen() -> Bool {
    guard lookout.hasHeardChange() else { return false }
    emptied = []
    noteChange()
    return true
  }

  private func noteChange() { unrecorded = (unrecorded?.lowerBound ?? .now)...ContinuousClock.now }

  private var deadline: ContinuousClock.Instant? { unrecorded.map { $0.lowerBound + max(Self.longestWait, pause) } }

  /// When the changes that were heard are to be recorded, unless more follow.
  private func stillTime() -> ContinuousClock.Instant? {
    guard let last = unrecorded?.upperBound, let deadline else { return nil }
    if let write = lookout.lastOpenWrite { return min(max(last + pause, write + Self.openFileGap), deadline) }
    if lookout.mayBeReplacing { return min(last + max(pause, Self.shortestGap), deadline) }
    return min(last + pause, pause < Self.longestWait - .seconds(1) ? deadline - .seconds(1) : deadline)
  }

  private func look() {
    let start: ContinuousClock.Instant = .now
    let isLookAtAll: Bool = start >= nextLookAtAll
    var fileCount: Int = 0
    do {
      try document.withTransaction { transaction in
        try checkCache()
        if isLookAtAll { document.tracker?.reset() }
        try transaction.atomically { try record(in: transaction) }
        fileCount = document.tracker?.fileCount ?? 0
      }
      if exchange(&trouble, with: nil) != nil { notify("saves in \(document.name) are being recorded again") }
      if isLookAtAll { nextLookAtAll = .now + max(Self.backstop, Self.backstopPerFile * fileCount) }
      // The steps are saved, but until the cache knows that, the next would start from an older text.
      if document.lock.withLock({ document.tracker?.hasRolledBack }) == true { tryAgain(after: start) }
    } catch is Disturbed {
    } catch {
      let isGone: Bool = (error as? ScrapError)?.code == .notFound
      let problem: String =
        isGone
        ? "\(document.name) has gone; waiting for it to come back"
        : "saves in \(document.name) cannot be recorded for now: \(error)"
      if exchange(&trouble, with: problem) != problem { notify(problem) }
      tryAgain(after: start)
    }
    scrap_release_memory()
  }

  private func tryAgain(after start: ContinuousClock.Instant) {
    unrecorded = nil
    noteChange()
    nextAttempt = .now + max(Self.retryDelay, min((.now - start) * 10, Self.longestWait))
  }

  /// Waiting for the lock and reading take time, in which an editor may have begun its next save.
  private func record(in transaction: Transaction) throws {
    if listen(), stillTime().map({ .now < $0 }) == true { throw Disturbed() }
    let isOverdue: Bool = deadline.map { .now >= $0 } ?? false
    let before: StepIndex.Extent = try transaction.index.extent()
    lookout.beginLook()
    try transaction.recordOutsideEdits(trustsEvents: true)
    let hasHeardMore: Bool = listen()
    if !isOverdue {
      let steps: [Step] = try transaction.index.steps(since: before, in: transaction.index.extent())
      if steps.flatMap(\.paths).contains(where: lookout.hasChangedDuringLook) { throw Disturbed() }
      try confirmEmptiedFiles(in: steps)
    }
    emptied = []
    unrecorded = nil
    if hasHeardMore { noteChange() }
  }

  /// A file that is saved in place is empty before the system says that it is being written. So one that is found
  /// empty counts only if it is still so a little later, with nothing heard in between.
  private func confirmEmptiedFiles(in steps: [Step]) throws {
    let found: [FileVersion] = steps.flatMap(\.changes).filter { $0.before?.size ?? 0 > 0 }.compactMap(\.after)
    let paths = Set(found.filter { $0.size == 0 && $0.digest != nil }.map(\.path))
    guard !paths.isSubset(of: emptied) else { return }
    noteChange()
    emptied = paths
    nextAttempt = .now + Self.emptyFileGap
    throw Disturbed()
  }

  /// A cache in memory does not know what the files were before, so it would record less than one that works again.
  private func checkCache() throws {
    guard needsCacheFiles, document.cache.isFallback else { return }
    document.cache.leaveFallback()
    throw ScrapError(.system, "the cache in \(document.options.cacheFolder ?? "memory") cannot be written")
  }
}
