/// A value in a JSON object of arguments. Any JSON decodes as one, so that an error can name the key that is wrong.
package enum JSONArgument: Decodable, Equatable, Sendable {
  case null
  case flag(Bool)
  case number(Int)
  case text(String)
  case list([String])
  /// A value that no parameter takes.
  case other

  package init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let flag = try? container.decode(Bool.self) {
      self = .flag(flag)
    } else if let number = try? container.decode(Int.self) {
      self = .number(number)
    } else if let text = try? container.decode(String.self) {
      self = .text(text)
    } else if let list = try? container.decode([String].self) {
      self = .list(list)
    } else {
      self = .other
    }
  }
}

extension Input {
  /// Reads the text of a JSON object. Throws a ``UsageError`` unless it fits the verb's ``InputSchema``.
  package init(json: some Collection<UInt8>, for verb: Verb) throws {
    let object: [String: JSONArgument]
    do {
      object = try JSON.decode([String: JSONArgument].self, from: json, file: "the input")
    } catch is ScrapError {
      throw UsageError("the input of \(verb.name) must be a JSON object")
    }
    try self.init(object, for: verb)
  }

  /// Throws a ``UsageError`` unless the object fits the verb's ``InputSchema``. A null counts as left out.
  package init(_ object: [String: JSONArgument], for verb: Verb) throws {
    self.init()
    let parameters: [AnyParameter] = verb.keyedParameters
    for (key, argument) in object.sorted(by: { $0.key < $1.key }) {
      guard let parameter = parameters.first(where: { $0.key == key }) else {
        let keys: String = parameters.map(\.key).joined(separator: ", ")
        throw UsageError("\(verb.name) has no parameter \"\(key)\"", hint: "it takes \(keys.isEmpty ? "none" : keys)")
      }
      if let value = try Self.value(of: argument, for: parameter) { set(parameter, to: value) }
    }
    if let missing = verb.requiredParameters.first(where: { !has($0) }) {
      throw UsageError("\(verb.name) needs \"\(missing.key)\"")
    }
  }

  /// Returns `nil` for a value that means the same as none.
  private static func value(of argument: JSONArgument, for parameter: AnyParameter) throws -> Value? {
    let name: String = "\"\(parameter.key)\""
    switch (parameter.kind, argument) {
    case (_, .null), (.flag, .flag(false)), (.list, .list([])):
      return nil
    case (.flag, .flag):
      return .flag
    case (.text, .text(let text)):
      if case .choice(let choices) = parameter.subject, !choices.contains(text) {
        throw UsageError("\(name) cannot be \"\(text)\"", hint: "it can be \(choices.joined(separator: ", "))")
      }
      // The system would take the path to end there, and so name another file.
      if parameter.subject == .file, text.utf8.contains(0) { throw UsageError.nulInPath(name) }
      return .text(text)
    case (.list, .list(let elements)):
      if parameter.subject == .file, elements.contains(where: { $0.utf8.contains(0) }) {
        throw UsageError.nulInPath(name)
      }
      return .list(elements, joined: elements.joined(separator: " "))
    case (.number, .number(let number)):
      guard parameter.range.contains(number) else {
        throw UsageError.notANumber(String(number), called: name, in: parameter.range)
      }
      return .text(String(number))
    case (.query, .text(let text)):
      return .query(QueryText(text))
    case (.flag, _): throw UsageError("\(name) must be true or false")
    case (.text, _), (.query, _): throw UsageError("\(name) must be a string")
    case (.list, _): throw UsageError("\(name) must be an array of strings")
    case (.number, _): throw UsageError("\(name) must be a whole number")
    }
  }
}
