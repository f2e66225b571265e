/// Where lazy content comes from: a file on disk, an entry of an archive, a version in history.
package protocol ContentSource: Sendable {
  /// Passes the content on in order. Throws, at the latest at the end, if it is not exactly what was promised.
  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws
  /// The whole content.
  func read() throws -> Bytes
  /// A part that lies within the content. A checksum over the whole cannot vouch for it.
  func read(_ part: Range<Int>) throws -> Bytes
}

extension ContentSource {
  package func read() throws -> Bytes { try collect() }
  package func read(_ part: Range<Int>) throws -> Bytes { try collect(part) }

  /// Streams as far as the end of `part`, and keeps what lies in it.
  func collect(_ part: Range<Int> = 0..<Int.max) throws -> Bytes {
    var bytes: Bytes = []
    var offset: Int = 0
    do {
      try stream { chunk in
        bytes.append(contentsOf: chunk.suffix(at: max(0, part.lowerBound - offset), count: part.count - bytes.count))
        offset += chunk.count
        if offset >= part.upperBound { throw EnoughRead() }
      }
    } catch is EnoughRead {}
    return bytes
  }
}

private struct EnoughRead: Error {}

extension [UInt8]: ContentSource {
  package func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws { try withUnsafeBytes(consume) }
  package func read() -> Bytes { self }
  package func read(_ part: Range<Int>) -> Bytes { Bytes(self[part]) }
}

/// The bytes of a file, read only when they are needed.
///
/// Content that cannot be read, or that changed since it was found, throws. It is never taken for empty.
public struct FileContent: Sendable {
  /// The length in bytes.
  public let size: Int
  package let source: any ContentSource
  /// The digest, where it is known without reading.
  package var knownDigest: Digest?

  package init(size: Int, source: any ContentSource, digest: Digest? = nil) {
    self.size = size
    self.source = source
    knownDigest = digest
  }

  /// Content held in memory.
  public init(_ bytes: some Sequence<UInt8>) {
    let bytes = Bytes(bytes)
    self.init(size: bytes.count, source: bytes)
  }

  /// Passes the content to `consume` piece by piece, so that size costs no memory.
  public func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws { try source.stream(to: consume) }

  /// The whole content in memory.
  public func bytes() throws -> [UInt8] { try source.read() }

  package func digest() throws -> Digest {
    if let knownDigest { return knownDigest }
    var builder = Digest.Builder()
    try stream { builder.add($0) }
    return builder.finish()
  }

  /// The first `count` bytes, or all if there are fewer.
  package func prefix(_ count: Int) throws -> Bytes { try read(count, at: 0) }

  /// Up to `count` bytes from `offset` on, and fewer only at the end.
  package func read(_ count: Int, at offset: Int) throws -> Bytes {
    guard count > 0, (0..<size).contains(offset) else { return [] }
    return try source.read(offset..<offset + min(count, size - offset))
  }

  package func isEqual(to other: FileContent) throws -> Bool {
    guard size == other.size else { return false }
    if let left = source as? Bytes, let right = other.source as? Bytes { return left == right }
    return try digest() == other.digest()
  }
}
