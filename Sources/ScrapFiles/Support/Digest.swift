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
      var digest = Digest()
      withUnsafeMutableBytes(of: &digest.words) {
        scrap_sha256_finish(&state, $0.baseAddress?.assumingMemoryBound(to: UInt8.self))
      }
      return digest
    }
  }

  package static let byteCount: Int = SCRAP_SHA256_SIZE
  /// The bytes, in place: history holds digests by the hundred thousand.
  private var words: (UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0)

  private init() {}

  package init?(bytes: Bytes) {
    guard let digest = bytes.withUnsafeBytes(Digest.init(buffer:)) else { return nil }
    self = digest
  }

  package init?(buffer: UnsafeRawBufferPointer) {
    guard buffer.count == Self.byteCount else { return nil }
    self.init(in: buffer, at: 0)
  }

  /// The digest that lies at an offset.
  package init(in buffer: UnsafeRawBufferPointer, at offset: Int) {
    precondition(offset >= 0 && offset <= buffer.count - Self.byteCount)
    words = buffer.loadUnaligned(fromByteOffset: offset, as: (UInt64, UInt64, UInt64, UInt64).self)
  }

  package init(of content: Bytes) {
    var builder = Builder()
    content.withUnsafeBytes { builder.add($0) }
    self = builder.finish()
  }

  package var bytes: Bytes { withUnsafeBytes(of: words) { Bytes($0) } }
  package var description: String { String(hex: bytes) }

  package static func == (left: Digest, right: Digest) -> Bool { left.words == right.words }
  package func hash(into hasher: inout Hasher) { withUnsafeBytes(of: words) { hasher.combine(bytes: $0) } }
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
