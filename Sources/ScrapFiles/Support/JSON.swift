/// JSON as Scrap writes it: sorted keys, so that equal values are equal bytes, and ISO 8601 dates.
package enum JSON {
  package static func encode(_ value: some Encodable, pretty: Bool = false) throws -> Bytes {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes, pretty ? .prettyPrinted : []]
    encoder.dateEncodingStrategy = .custom { try $0.iso8601.encode(to: $1) }
    return Bytes(try encoder.encode(value)) + (pretty ? [10] : [])
  }

  /// Decodes a value, or throws an error that names `file` and the cause.
  package static func decode<Value: Decodable>(
    _ type: Value.Type, from bytes: some Collection<UInt8>, file: String, limits: Limits = Limits()
  ) throws -> Value {
    let data = Data(bytes)
    guard data.withUnsafeBytes(nesting) <= limits.nesting else {
      throw ScrapError.overLimit(file, limit: "nesting", value: limits.nesting)
    }
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .custom { decoder in
      if let date = Date(iso8601: try String(from: decoder)) { return date }
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "not an ISO 8601 date"))
    }
    do {
      return try decoder.decode(type, from: data)
    } catch let error as DecodingError {
      throw ScrapError.damaged(file, bytes.isEmpty ? "it is empty" : reason(for: error))
    }
  }

  private static func nesting(of bytes: UnsafeRawBufferPointer) -> Int {
    var depth: Int = 0
    var deepest: Int = 0
    var isInString: Bool = false
    var isEscaped: Bool = false
    for byte in bytes {
      switch byte {
      case _ where isEscaped: isEscaped = false
      case UInt8(ascii: "\\"): isEscaped = isInString
      case UInt8(ascii: "\""): isInString.toggle()
      case _ where isInString: break
      case UInt8(ascii: "["), UInt8(ascii: "{"):
        depth += 1
        deepest = max(deepest, depth)
      case UInt8(ascii: "]"), UInt8(ascii: "}"): depth -= 1
      default: break
      }
    }
    return deepest
  }

  private static func reason(for error: DecodingError) -> String {
    switch error {
    case .keyNotFound(let key, _):
      return "the key \"\(key.stringValue)\" is missing"
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      if let key = context.codingPath.last { return "the value of \"\(key.stringValue)\" is not valid" }
      if case .dataCorrupted = error { return "it is not valid JSON" }
      return "it holds another kind of JSON value"
    @unknown default:
      return "it is not valid JSON"
    }
  }
}
