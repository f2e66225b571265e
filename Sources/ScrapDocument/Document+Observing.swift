extension Document {
  /// Keeps an observer in place until it is cancelled or released.
  public final class Observation: Sendable {
    private let document: Document
    private let key: String

    fileprivate init(document: Document, key: String) { (self.document, self.key) = (document, key) }

    deinit { cancel() }

    /// Ends the calls.
    public func cancel() { document.lock.withLock { document.observers.handlers[key] = nil } }
  }

  /// Calls `handler` with each new step, oldest first: this document's own, outside edits, and other writers'.
  ///
  /// The call comes once the step is on disk and the lock is released, on the thread whose use of the document found
  /// it. To hear of others' changes while nothing else happens, call ``refresh()`` now and then.
  public func observe(_ handler: @escaping @Sendable (Step) -> Void) throws -> Observation {
    let key: String = .random(byteCount: 8)
    try lock.withLock {
      if observers.handlers.isEmpty {
        observers.place = try withSession { session in
          // An outside edit can be told of only once the file has been seen.
          if try !session.hasSeenAll { try session.noticeAll() }
          return try Observers.place(in: session)
        }
      }
      observers.handlers[key] = handler
    }
    return Observation(document: self, key: key)
  }

  /// Looks for what other programs have done, and records it. With ``Options/followsChanges`` this costs very little.
  public func refresh() throws { try withSession { try $0.noticeAll() } }
}

/// Who wants to hear of new steps, and how far they have been told.
struct Observers {
  struct Place {
    /// Rows count up within one cache. Once that is replaced, only the order of steps is left to go by.
    let generation: String?
    let row: Int
    let position: Position
  }

  var handlers: [String: @Sendable (Step) -> Void] = [:]
  var place: Place?

  static func place(in session: Session) throws -> Place {
    try Place(
      generation: session.database.setting("generation"),
      row: session.database.first("SELECT max(row) FROM steps") { $0.int(0) } ?? 0,
      position: session.index.last() ?? .start)
  }

  /// Finds the steps that are news, and returns the work of telling.
  mutating func collect(from session: Session) throws -> () -> Void {
    guard !handlers.isEmpty, let told = place else { return {} }
    let now: Place = try Self.place(in: session)
    let steps: [Step] =
      try now.generation == told.generation
      ? session.index.steps(afterRow: told.row) : session.index.steps(after: told.position)
    place = now
    return { [handlers] in
      for step in steps { for handler in handlers.values { handler(step) } }
    }
  }
}
