import DeflateBridge

/// The checksum of zip entries. libdeflate's is several times as fast as zlib's.
enum CRC32 {
  static func of(_ bytes: Bytes) -> UInt32 { bytes.withUnsafeBytes { extend(0, with: $0) } }

  static func extend(_ checksum: UInt32, with bytes: UnsafeRawBufferPointer) -> UInt32 {
    scrap_crc32(checksum, bytes.baseAddress, bytes.count)
  }
}

/// Raw deflate in pieces, for content too large to hold in memory.
enum Zlib {
  /// How far back deflate can refer.
  static let windowSize: Int = 32 << 10

  /// Deflates one piece of a stream, given the bytes before it. The pieces join up, and ``finalBlock`` ends them.
  static func deflate(_ piece: Bytes, after history: Bytes, level: Int) throws -> Bytes {
    let capacity: Int = scrap_deflate_bound(piece.count)
    return try Bytes(unsafeUninitializedCapacity: capacity) { output, count in
      count = scrap_deflate_piece(
        Int32(min(level, 9)), history, history.count, piece, piece.count, output.baseAddress, capacity)
      guard count > 0 else { throw ScrapError.outOfMemory }
    }
  }

  /// An empty block that is marked as the last.
  static let finalBlock: Bytes = [3, 0]

  /// Expands `input`, and returns whether it was one whole deflate stream.
  static func inflate(_ input: FileRange, to consume: (UnsafeRawBufferPointer) throws -> Void) throws -> Bool {
    guard let inflater = scrap_inflater_new() else { throw ScrapError.outOfMemory }
    defer { scrap_inflater_free(inflater) }
    let output = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 20, alignment: 16)
    defer { output.deallocate() }
    var state: scrap_inflate_state = SCRAP_INFLATE_WANTS_INPUT
    try input.stream { chunk in
      guard state == SCRAP_INFLATE_WANTS_INPUT else { return }
      scrap_inflater_feed(inflater, chunk.baseAddress, chunk.count)
      repeat {
        var count: Int = 0
        state = scrap_inflate(inflater, output.baseAddress, output.count, &count)
        try consume(UnsafeRawBufferPointer(start: output.baseAddress, count: count))
      } while state == SCRAP_INFLATE_GOES_ON
    }
    return state == SCRAP_INFLATE_ENDED
  }
}
