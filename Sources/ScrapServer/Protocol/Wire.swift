/// Any JSON value, as the protocol's messages are made of.
enum Wire: Sendable {
  case null
  case flag(Bool)
  case integer(Int)
  case text(String)
  case array([Wire])
  case object([String: Wire])
  /// What the grammar allows and no tool takes: a fraction, or a string with half a surrogate pair.
  case other

  /// The JSON of a value.
  init(encoding value: some Encodable) throws {
    self = try JSON.decode(Wire.self, from: JSON.encode(value), file: "the result")
  }

  /// A member of an object. A null counts as left out.
  subscript(key: String) -> Wire? {
    if case .null? = members?[key] { nil } else { members?[key] }
  }

  var members: [String: Wire]? { if case .object(let members) = self { members } else { nil } }
  var string: String? { if case .text(let text) = self { text } else { nil } }

  /// In a list a number stands for its digits, since that is how a model tends to name an item.
  private var word: String? { if case .integer(let number) = self { String(number) } else { string } }

  /// An object with more members.
  func adding(_ more: [String: Wire]) -> Wire { .object((members ?? [:]).merging(more) { _, new in new }) }

  /// The value as a verb takes it.
  var argument: JSONArgument {
    switch self {
    case .null: .null
    case .flag(let flag): .flag(flag)
    case .integer(let number): .number(number)
    case .text(let text): .text(text)
    case .array(let elements): elements.allSatisfy { $0.word != nil } ? .list(elements.compactMap(\.word)) : .other
    case .object, .other: .other
    }
  }
}

extension Wire: Codable {
  init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let text = try? container.decode(String.self) {
      self = .text(text)
    } else if let members = try? container.decode([String: Wire].self) {
      self = .object(members)
    } else if let elements = try? container.decode([Wire].self) {
      self = .array(elements)
    } else if let flag = try? container.decode(Bool.self) {
      self = .flag(flag)
    } else {
      self = (try? container.decode(Int.self)).map(Wire.integer) ?? .other
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    switch self {
    case .null, .other: try container.encodeNil()
    case .flag(let flag): try container.encode(flag)
    case .integer(let number): try container.encode(number)
    case .text(let text): try container.encode(text)
    case .array(let elements): try container.encode(elements)
    case .object(let members): try container.encode(members)
    }
  }
}

extension Wire: ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
  init(stringLiteral text: String) { self = .text(text) }
  init(arrayLiteral elements: Wire...) { self = .array(elements) }
  init(dictionaryLiteral members: (String, Wire)...) { self = .object(Dictionary(members) { _, last in last }) }
}
