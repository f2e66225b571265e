/// A JSON object whose keys are listed where it is made. A `nil` value is written as null.
///
/// The keys that `--json` prints are released, so they are spelled out here and do not follow a result that grows.
struct Fields: Encodable, ExpressibleByDictionaryLiteral {
  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private var base: (any Encodable)?
  private var pairs: [(name: String, value: (any Encodable)?)] = []

  init(dictionaryLiteral pairs: (String, (any Encodable)?)...) { self.pairs = pairs.map { (name: $0, value: $1) } }

  /// Starts with the keys of a value that encodes as an object.
  init(_ base: any Encodable) { self.base = base }

  func removing(_ names: [String]) -> Fields {
    var rest: Fields = self
    rest.pairs.removeAll { names.contains($0.name) }
    return rest
  }

  /// The keys of `left`, and those that `right` lists. Where both have one, that of `right` counts.
  static func + (left: Fields, right: Fields) -> Fields {
    var sum: Fields = left.removing(right.pairs.map(\.name))
    sum.pairs += right.pairs
    return sum
  }

  func encode(to encoder: any Encoder) throws {
    try base?.encode(to: encoder)
    var container: KeyedEncodingContainer<Name> = encoder.container(keyedBy: Name.self)
    for (name, value) in pairs {
      if let value {
        try container.encode(value, forKey: Name(stringValue: name))
      } else {
        try container.encodeNil(forKey: Name(stringValue: name))
      }
    }
  }
}
