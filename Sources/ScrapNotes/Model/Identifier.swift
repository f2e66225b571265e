/// The id of one kind of thing, which cannot be mistaken for the id of another kind. It is encoded as its text.
public struct Identifier<Subject>: Hashable, Sendable, Codable, CustomStringConvertible {
  /// The id as text.
  public let description: String

  /// The id with this text.
  public init(_ text: String) { description = text }

  /// A new random id.
  public init() { self.init(UUID().uuidString.lowercased()) }

  /// A UUID of version 8 that is the same for the same name in every process.
  package init(hashing name: String) {
    var bytes: Bytes = Digest(of: Bytes(name.utf8)).bytes
    bytes[6] = bytes[6] & 0x0F | 0x80
    bytes[8] = bytes[8] & 0x3F | 0x80
    var text = Bytes(String(hex: bytes.prefix(16)).utf8)
    for offset in [20, 16, 12, 8] { text.insert(UInt8(ascii: "-"), at: offset) }
    self.init(String(utf8: text))
  }

  /// Decodes an id from its text.
  ///
  /// - Throws: `DecodingError` if the value is not text.
  public init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }

  /// Encodes the id as its text.
  ///
  /// - Throws: What the encoder throws.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension Identifier<Note> {
  /// The id of a note that has none of its own.
  package init(derivedFrom path: TreePath) { self.init(hashing: path.description) }
}
