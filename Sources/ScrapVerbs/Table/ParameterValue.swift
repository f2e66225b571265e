/// The shape of a parameter's value, from which its type in JSON follows.
package enum ValueKind: Sendable { case flag, text, list, number, query }

/// A type that a ``Parameter`` can have.
package protocol ParameterValue {
  static var kind: ValueKind { get }
  static var isOptional: Bool { get }
}

extension ParameterValue {
  package static var isOptional: Bool { false }
}

extension Bool: ParameterValue {
  package static var kind: ValueKind { .flag }
}

extension String: ParameterValue {
  package static var kind: ValueKind { .text }
}

extension [String]: ParameterValue {
  package static var kind: ValueKind { .list }
}

extension Int: ParameterValue {
  package static var kind: ValueKind { .number }
}

extension Optional: ParameterValue where Wrapped: ParameterValue {
  package static var kind: ValueKind { Wrapped.kind }
  package static var isOptional: Bool { true }
}

/// A query as a client gave it. What a shell's words mean can depend on the document, so it is parsed late.
package struct QueryText: ParameterValue, Sendable {
  package static var kind: ValueKind { .query }

  /// The parts that were given, all of which must match.
  package let parts: [String]
  /// Makes the query. `hasMatches` tells whether a folder or a tag is there.
  package let parse: @Sendable (_ hasMatches: (Query) throws -> Bool) throws -> Query

  package init(parts: [String], parse: @escaping @Sendable (_ hasMatches: (Query) throws -> Bool) throws -> Query) {
    self.parts = parts
    self.parse = parse
  }

  /// A text in the syntax of `Query`.
  package init(_ text: String) { self.init(parts: [text]) { _ in try Query(text) } }
}
