import Dispatch

extension Document {
  /// Records what other programs save, on a thread of its own, until it is stopped or released.
  public final class Watcher: Sendable {
    /// Whether the calling thread is a watcher's.
    @TaskLocal static var isAtWork: Bool = false

    private let document: Document
    private let bell: Bell
    private let queue = DispatchQueue(label: "org.scrap.watcher")

    fileprivate init(of document: Document, pause: Duration, notify: @escaping @Sendable (String) -> Void) throws {
      self.document = document
      bell = try Bell()
      guard let path = document.location else { return }
      // The loop listens from here on, and after this only the queue touches it.
      nonisolated(unsafe) let loop = WatchLoop(
        document, lookout: Lookout(at: path, notify: notify), pause: pause, notify: notify)
      queue.async { [bell] in Self.$isAtWork.withValue(true) { loop.run(until: bell) } }
    }

    deinit { cancel() }

    /// Stops watching, and records what is still pending. Do not call it from an observer or inside a batch.
    ///
    /// - Throws: `ScrapError` if that cannot be saved. The files are as they were, and a later look records them.
    public func stop() throws {
      cancel()
      queue.sync {}
      try document.withTransaction { try $0.recordOutsideEdits() }
    }

    func cancel() { bell.ring() }
  }

  /// Makes a step of each save by another program, and of each burst of saves, from now on.
  ///
  /// ```swift
  /// let watcher = try deck.watch()
  /// let observation = try deck.observe { print($0.name) }
  /// try watcher.stop()
  /// observation.cancel()
  /// ```
  ///
  /// It sleeps until the system reports a change, and holds no lock meanwhile. It also takes in the steps of other
  /// writers and those that arrive by sync, so that observers hear of them. A full disk, or the document going away,
  /// only puts the recording off.
  ///
  /// - Parameters:
  ///   - pause: How long the files must be still before they are recorded. After ten seconds they are recorded anyway,
  ///     unless the pause itself is longer.
  ///   - onNotice: Called when watching changes its ways: it has to poll, cannot record, or can again. By default that
  ///     goes to ``Options/onWarning``.
  /// - Returns: The watcher, which works for as long as it is kept.
  /// - Throws: `ScrapError` if the first look at the document fails.
  public func watch(pause: Duration = .milliseconds(500), onNotice: (@Sendable (String) -> Void)? = nil) throws
    -> Watcher
  {
    lock.withLock { tracker = tracker ?? ChangeTracker() }
    try refresh()
    let bounded: Duration = min(max(pause, .zero), .seconds(86_400))
    return try Watcher(of: self, pause: bounded, notify: onNotice ?? options.onWarning ?? { _ in })
  }
}
