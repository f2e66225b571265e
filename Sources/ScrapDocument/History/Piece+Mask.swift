import Synchronization

extension Piece {
  /// Scrambles all that follows it, so that git never takes a bundle for a renamed copy of a piece that went into it.
  /// Two branches that both bundled would conflict over the new name.
  struct Mask: Sendable {
    static let size: Int = 4
    let key: Bytes

    /// Masks or unmasks bytes that lie at an offset in the piece.
    func apply(to bytes: inout Bytes, at offset: Int = 0) {
      let first: Int = min(max(Piece.magic.count + Self.size - offset, 0), bytes.count)
      let pattern = SIMD16<UInt8>((0..<16).lazy.map { key[(offset + first + $0) % Self.size] })
      bytes.withUnsafeMutableBytes { bytes in
        let rest: Int = bytes.count - (bytes.count - first) % 16
        for index in stride(from: first, to: rest, by: 16) {
          let masked: SIMD16<UInt8> = bytes.loadUnaligned(fromByteOffset: index, as: SIMD16<UInt8>.self) ^ pattern
          bytes.storeBytes(of: masked, toByteOffset: index, as: SIMD16<UInt8>.self)
        }
        for index in rest..<bytes.count { bytes[index] ^= pattern[index - rest] }
      }
    }
  }

  /// A piece's bytes, unmasked. Most deltas are a few bytes long, so they are read a block at a time.
  final class Contents: Sendable {
    private static let blockSize: Int = 8 << 10
    private static let mostBlocks: Int = 256

    private let content: FileContent
    private let mask: Mask
    private let blocks: Mutex<[Int: Bytes]> = Mutex([:])

    init(of content: FileContent, mask: Mask) {
      self.content = content
      self.mask = mask
    }

    var size: Int { content.size }

    /// The bytes in a range, which must lie within the piece.
    func read(_ range: Range<Int>) throws -> Bytes {
      let start: Int = range.lowerBound - range.lowerBound % Self.blockSize
      guard range.upperBound <= start + Self.blockSize else { return try fetch(range.count, at: range.lowerBound) }
      let block: Bytes = try blocks.withLock { blocks in
        if let block = blocks[start] { return block }
        if blocks.count == Self.mostBlocks { blocks = [:] }
        let block: Bytes = try fetch(Self.blockSize, at: start)
        blocks[start] = block
        return block
      }
      return Bytes(block.dropFirst(range.lowerBound - start).prefix(range.count))
    }

    private func fetch(_ count: Int, at offset: Int) throws -> Bytes {
      var bytes: Bytes = try content.read(count, at: offset)
      mask.apply(to: &bytes, at: offset)
      return bytes
    }
  }
}
