extension Document {
  /// What happened to a document, as far as one look at it found.
  public struct Change: Sendable {
    /// The new steps, oldest first: this document's own, outside edits, and other writers'.
    public let steps: [Step]
    /// Whether a mark was set or has gone.
    public let changedMarks: Bool
    /// Whether steps were trimmed or forgotten, in whole or in part.
    public let removedSteps: Bool
  }

  /// Keeps an observer in place until it is cancelled or released.
  public final class Observation: Sendable {
    private let document: Document
    fileprivate let key: String

    fileprivate init(document: Document, key: String) {
      self.document = document
      self.key = key
    }

    deinit { cancel() }

    /// Ends the calls.
    public func cancel() { document.observers.remove(key) }
  }

  /// Calls `handler` with each new step, oldest first: this document's own, outside edits, and other writers'.
  ///
  /// The call comes once the step is on disk and the lock is released, on a thread that is using the document. The
  /// steps that a handler makes are told after those that were waiting. To hear of others' changes while nothing else
  /// happens, use ``changes``, or call ``refresh()`` now and then.
  public func observe(_ handler: @escaping @Sendable (Step) -> Void) throws -> Observation {
    try observeChanges { $0.steps.forEach(handler) }
  }

  /// Every change from now on, in order. It wakes when another program changes the files, with no polling on Linux.
  ///
  /// ```swift
  /// for try await change in deck.changes { print(change.steps.flatMap(\.paths)) }
  /// ```
  ///
  /// Reading the property looks at the document, and so blocks as other calls do. The sequence ends when its task is
  /// cancelled, and throws only if that first look fails. Later failures go to ``Options/onWarning``.
  public var changes: AsyncThrowingStream<Change, any Error> {
    AsyncThrowingStream { continuation in
      do {
        let observation: Observation = try observeChanges { continuation.yield($0) }
        let watcher: Watcher = try watch(pause: .milliseconds(100))
        continuation.onTermination = { _ in
          watcher.cancel()
          observation.cancel()
        }
      } catch {
        continuation.finish(throwing: error)
      }
    }
  }

  /// Looks for what other programs have done, and records it. With ``Options/followsChanges`` this costs very little.
  public func refresh() throws { try withTransaction { try $0.scanner.noticeAll() } }

  private func observeChanges(_ handler: @escaping @Sendable (Change) -> Void) throws -> Observation {
    let observation = Observation(document: self, key: .random(byteCount: 8))
    // An outside edit can be told of only once the file has been seen.
    try withTransaction { if try !$0.scanner.hasSeenAll { try $0.scanner.noticeAll() } }
    try withTransaction { try observers.add(handler, as: observation.key, in: $0) }
    return observation
  }
}
