import NettleBridge

/// The SHA-256 of some content.
package struct Digest: Hashable, Sendable, CustomStringConvertible {
  /// Computes a digest piece by piece.
  package struct Builder {
    private var state: scrap_sha256 = scrap_sha256()

    package init() { scrap_sha256_begin(&state) }

    package mutating func add(_ chunk: UnsafeRawBufferPointer) {
      scrap_sha256_add(&state, chunk.baseAddress, chunk.count)
    }

    package mutating func finish() -> Digest {
      var bytes = Bytes(repeating: 0, count: Digest.byteCount)
      scrap_sha256_finish(&state, &bytes)
      return Digest(unchecked: bytes)
    }
  }

  package static let byteCount: Int = SCRAP_SHA256_SIZE
  package let bytes: Bytes

  private init(unchecked bytes: Bytes) { self.bytes = bytes }

  package init?(bytes: Bytes) {
    guard bytes.count == Self.byteCount else { return nil }
    self.bytes = bytes
  }

  package init(of content: Bytes) {
    var builder = Builder()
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
