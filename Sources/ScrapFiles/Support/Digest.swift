import CNettle

/// The SHA-256 of some content.
package struct Digest: Hashable, Sendable, CustomStringConvertible {
  /// Computes a digest piece by piece.
  package struct Builder {
    private var state: sha256_ctx = sha256_ctx()

    package init() { nettle_sha256_init(&state) }

    package mutating func add(_ chunk: UnsafeRawBufferPointer) {
      nettle_sha256_update(&state, chunk.count, chunk.baseAddress)
    }

    package mutating func finish() -> Digest {
      var bytes: Bytes = Bytes(repeating: 0, count: Digest.byteCount)
      nettle_sha256_digest(&state, Digest.byteCount, &bytes)
      return Digest(unchecked: bytes)
    }
  }

  package static let byteCount: Int = 32
  package let bytes: Bytes

  private init(unchecked bytes: Bytes) { self.bytes = bytes }

  package init?(bytes: Bytes) {
    guard bytes.count == Self.byteCount else { return nil }
    self.bytes = bytes
  }

  package init(of content: Bytes) {
    var builder: Builder = Builder()
    content.withUnsafeBytes { builder.add($0) }
    self = builder.finish()
  }

  package var description: String { String(hex: bytes) }
}

extension Digest: Codable {
  package init(from decoder: any Decoder) throws {
    guard let bytes = Bytes(hex: try String(from: decoder)), let digest = Digest(bytes: bytes) else {
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "not a SHA-256"))
    }
    self = digest
  }

  package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
