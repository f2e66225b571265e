/// How a verb's result is given to a client, with the JSON Schema of that.
struct ToolOutput: Sendable {
  /// The type of each key. A key that ends in "?" may be missing.
  typealias Keys = [String: Wire]

  static let string: Wire = ["type": "string"]
  static let integer: Wire = ["type": "integer"]
  static let flag: Wire = ["type": "boolean"]
  static let strings: Wire = ["type": "array", "items": string]
  static let stringOrNull: Wire = ["type": ["string", "null"]]

  private let keys: Keys
  let isPaged: Bool
  /// The key that tells the verb how many rows are enough, if it has one.
  let countKey: String?
  let present: @Sendable (any VerbResult, Paging) throws -> Wire

  /// One object.
  init<Value: VerbResult>(_ keys: Keys, value: @escaping @Sendable (Value) throws -> Wire) {
    self.keys = keys
    isPaged = false
    countKey = nil
    present = { result, _ in try value(Self.cast(result)) }
  }

  /// A page of rows under one key.
  init<Value: VerbResult>(
    _ key: String, of row: Keys, countKey: String? = nil, rows: @escaping @Sendable (Value) throws -> [any Encodable]
  ) {
    keys = [key: ["type": "array", "items": Self.schema(of: row)], "next?": Self.integer]
    isPaged = true
    self.countKey = countKey
    present = { result, paging in try paging.page(of: rows(Self.cast(result)), as: key) }
  }

  var schema: Wire { Self.schema(of: keys + ["warnings?": Self.strings]) }

  private static func schema(of keys: Keys) -> Wire {
    var properties: [String: Wire] = [:]
    for (key, type) in keys { properties[String(key.prefix { $0 != "?" })] = type }
    let required: [String] = keys.keys.filter { !$0.hasSuffix("?") }.sorted()
    return ["type": "object", "properties": .object(properties), "required": .array(required.map(Wire.text))]
  }

  private static func cast<Value>(_ result: any VerbResult) throws -> Value {
    guard let value = result as? Value else { throw ScrapError(.unsupported, "a tool got another verb's result") }
    return value
  }
}

extension ToolOutput.Keys {
  static func + (left: Self, right: Self) -> Self { left.merging(right) { _, new in new } }
}
