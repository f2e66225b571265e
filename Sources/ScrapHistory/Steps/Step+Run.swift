extension Step {
  /// Commands in a row that one undo takes back, such as the saves of one stretch of typing.
  package struct Run: Hashable, Codable, Sendable {
    private static let keyLength: Int = 8

    /// The start of the key's digest, which tells nothing of a key that names a forgotten file, and random digits.
    package let description: String

    package init(description: String) { self.description = description }

    /// A new run, which later commands with the same key may join.
    package init(key: String) {
      description = String(Digest(of: Bytes(key.utf8)).description.prefix(Self.keyLength)) + .random(byteCount: 4)
    }

    package init(from decoder: any Decoder) throws { description = try String(from: decoder) }

    package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }

    package func hasSameKey(as other: Run) -> Bool {
      description.prefix(Self.keyLength) == other.description.prefix(Self.keyLength)
    }
  }
}
