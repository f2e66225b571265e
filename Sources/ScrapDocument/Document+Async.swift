extension Document {
  /// Runs `body` on a thread that may block, so that the calling actor goes on meanwhile.
  ///
  /// ```swift
  /// try await deck.async { [card] in try $0.perform(AddCard(card: card)) }
  /// ```
  ///
  /// Calls run one at a time, in the order in which they were made, and in the caller's open groups.
  ///
  /// - Throws: What `body` throws, or `CancellationError` if the task is cancelled before or during the work. Each
  ///   step is then either saved or absent, and those that `body` had saved stay.
  @discardableResult
  public func async<Value: Sendable>(
    isolation: isolated (any Actor)? = #isolation, _ body: @escaping @Sendable (Document) throws -> Value
  ) async throws -> Value {
    try await worker.run(isolation: isolation) { try body(self) }
  }
}
