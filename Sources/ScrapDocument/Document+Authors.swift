extension Document {
  /// Stands in for ``Options/author``.
  @TaskLocal static var actingAuthor: String?

  /// Names the author of each command, undo and redo that `body` makes, in any document.
  ///
  /// ```swift
  /// try Document.withAuthor("importer") { try deck.perform(AddCard(card: card)) }
  /// ```
  ///
  /// This is for a document that several authors share. It takes the place of ``Options/author``, unless `name` is
  /// `nil`. An empty name names nobody. Edits by other programs that are noticed meanwhile do not get the name.
  @discardableResult
  public static func withAuthor<Value>(_ name: String?, _ body: () throws -> Value) rethrows -> Value {
    guard let name else { return try body() }
    return try $actingAuthor.withValue(name, operation: body)
  }

  /// Names the author of the steps that `body` makes, also by way of ``async(isolation:_:)``.
  @discardableResult
  public static func withAuthor<Value>(
    _ name: String?, isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Value
  ) async rethrows -> Value {
    try await $actingAuthor.withValue(name ?? actingAuthor, operation: body, isolation: isolation)
  }
}
