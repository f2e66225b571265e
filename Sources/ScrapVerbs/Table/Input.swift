/// The values that one run of a verb is given. The type of a parameter is the type of what is read with it.
package struct Input: Sendable {
  /// What was given for one parameter.
  package enum Value: Sendable {
    case flag
    /// A text, or a number in digits.
    case text(String)
    /// A list, and its elements as one text with the blanks that stood between them.
    case list([String], joined: String)
    case query(QueryText)
  }

  private var values: [String: Value] = [:]

  package init() {}

  package mutating func set(_ parameter: AnyParameter, to value: Value) { values[parameter.name] = value }

  package func has(_ parameter: AnyParameter) -> Bool { values[parameter.name] != nil }

  package subscript(parameter: Parameter<Bool>) -> Bool { has(parameter) }
  package subscript(parameter: Parameter<String>) -> String { text(of: parameter) ?? "" }
  package subscript(parameter: Parameter<String?>) -> String? { text(of: parameter) }
  package subscript(parameter: Parameter<QueryText>) -> QueryText { query(of: parameter) ?? QueryText("") }
  package subscript(parameter: Parameter<QueryText?>) -> QueryText? { query(of: parameter) }

  package subscript(parameter: Parameter<[String]>) -> [String] {
    if case .list(let elements, _) = values[parameter.name] { elements } else { [] }
  }

  package subscript(parameter: Parameter<[String]?>) -> [String]? {
    if case .list(let elements, _) = values[parameter.name] { elements } else { nil }
  }

  package subscript<Choice: RawRepresentable<String>>(parameter: Parameter<Choice?>) -> Choice? {
    text(of: parameter).flatMap { Choice(rawValue: $0) }
  }

  /// Throws a ``UsageError`` unless what was given is a number in the parameter's range.
  package subscript(parameter: Parameter<Int?>) -> Int? { get throws { try number(of: parameter) } }

  /// Throws a ``UsageError`` unless what was given is a number in the parameter's range.
  package subscript(parameter: Parameter<Int>) -> Int {
    get throws { try number(of: parameter) ?? parameter.range.lowerBound }
  }

  /// A list's elements as one text.
  func joined(_ parameter: Parameter<[String]>) -> String {
    if case .list(_, let joined) = values[parameter.name] { joined } else { "" }
  }

  private func text(of parameter: AnyParameter) -> String? {
    if case .text(let text) = values[parameter.name] { text } else { nil }
  }

  private func query(of parameter: AnyParameter) -> QueryText? {
    if case .query(let query) = values[parameter.name] { query } else { nil }
  }

  private func number(of parameter: AnyParameter) throws -> Int? {
    guard let text = text(of: parameter) else { return nil }
    guard let number = Int(text), parameter.range.contains(number) else {
      throw UsageError.notANumber(text, called: parameter.valueName ?? parameter.name, in: parameter.range)
    }
    return number
  }
}
