/// A JSON value from another app, read without a schema so that one odd field does not cost the whole note.
enum LooseJSON: Equatable {
  case null
  case flag(Bool)
  case integer(Int)
  case real(Double)
  case text(String)
  case array([LooseJSON])
  case object([String: LooseJSON])

  /// Reads JSON in any encoding. `JSONDecoder` lets through the trailing commas that some apps write.
  ///
  /// Its `allowsJSON5` stays off, because that scanner traps on some malformed numbers.
  init(_ bytes: Bytes, file: String, limits: Limits) throws {
    do {
      self = try JSON.decode(
        Self.self, from: Charset.decode(bytes).utf8, file: file, limits: limits)
    } catch let error as ScrapError where error.code == .damaged {
      throw ScrapError(.damaged, error.description)
    }
  }

  /// The value of a key in any letter case, or null.
  subscript(key: String) -> LooseJSON {
    guard case .object(let members) = self else { return .null }
    return members[key] ?? members.filter { $0.key.lowercased() == key.lowercased() }.min { $0.key < $1.key }?.value
      ?? .null
  }

  var string: String? {
    switch self {
    case .text(let text): text
    case .integer(let value): String(value)
    default: nil
    }
  }

  var number: Double? {
    switch self {
    case .integer(let value): Double(value)
    case .real(let value): value
    case .text(let text): Double(text.trimmed).flatMap { $0.isFinite ? $0 : nil }
    default: nil
    }
  }

  var isTrue: Bool { self == .flag(true) || number == 1 || ["true", "yes"].contains(string?.lowercased()) }

  var array: [LooseJSON]? { if case .array(let elements) = self { elements } else { nil } }

  var elements: [LooseJSON] { array ?? [] }

  var members: [String: LooseJSON] { if case .object(let members) = self { members } else { [:] } }
}

extension LooseJSON: Codable {
  init(from decoder: any Decoder) throws {
    let value: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    if value.decodeNil() {
      self = .null
    } else if let text = try? value.decode(String.self) {
      self = .text(text)
    } else if let flag = try? value.decode(Bool.self) {
      self = .flag(flag)
    } else if let real = try? value.decode(Double.self) {
      self = (try? value.decode(Int.self)).map(Self.integer) ?? .real(real)
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try value.decode([LooseJSON].self))
    } else {
      self = .object(try value.decode([String: LooseJSON].self))
    }
  }

  func encode(to encoder: any Encoder) throws {
    switch self {
    case .null: try Bool?.none.encode(to: encoder)
    case .flag(let value): try value.encode(to: encoder)
    case .integer(let value): try value.encode(to: encoder)
    case .real(let value): try value.encode(to: encoder)
    case .text(let value): try value.encode(to: encoder)
    case .array(let value): try value.encode(to: encoder)
    case .object(let value): try value.encode(to: encoder)
    }
  }
}
