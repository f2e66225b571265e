import CDeflate
import CSystem
import CZlib

/// The checksum of zip entries. libdeflate's is several times as fast as zlib's.
enum CRC32 {
  static func of(_ bytes: Bytes) -> UInt32 { bytes.withUnsafeBytes { extend(0, with: $0) } }

  static func extend(_ checksum: UInt32, with bytes: UnsafeRawBufferPointer) -> UInt32 {
    bytes.isEmpty ? checksum : libdeflate_crc32(checksum, bytes.baseAddress, bytes.count)
  }
}

/// Raw deflate in pieces, for content too large to hold in memory.
enum Zlib {
  /// How far back deflate can refer.
  static let windowSize: Int = 32 << 10
  private static let streamSize: Int32 = Int32(MemoryLayout<z_stream>.size)

  /// Deflates one piece of a stream, given the bytes before it. The pieces join up, and ``finalBlock`` ends them.
  static func deflate(_ piece: Bytes, after history: Bytes, level: Int) throws -> Bytes {
    try withStream { stream in
      guard deflateInit2_(stream, Int32(min(level, 9)), Z_DEFLATED, -15, 8, 0, ZLIB_VERSION, streamSize) == Z_OK else {
        throw ScrapError.outOfMemory
      }
      defer { deflateEnd(stream) }
      if !history.isEmpty { deflateSetDictionary(stream, history, UInt32(history.count)) }
      let capacity: Int = Int(deflateBound(stream, UInt(piece.count))) + 64
      return try Bytes(unsafeUninitializedCapacity: capacity) { output, count in
        (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(capacity))
        let result: Int32 = piece.withUnsafeBytes { input in
          feed(input, to: stream)
          return CZlib.deflate(stream, Z_SYNC_FLUSH)
        }
        guard result == Z_OK, stream.pointee.avail_out > 0 else { throw ScrapError.outOfMemory }
        count = capacity - Int(stream.pointee.avail_out)
      }
    }
  }

  /// An empty block that is marked as the last.
  static let finalBlock: Bytes = [3, 0]

  /// Expands `input`, and returns whether it was one whole deflate stream.
  static func inflate(_ input: FileRange, to consume: (UnsafeRawBufferPointer) throws -> Void) throws -> Bool {
    try withStream { stream in
      guard inflateInit2_(stream, -15, ZLIB_VERSION, streamSize) == Z_OK else { throw ScrapError.outOfMemory }
      defer { inflateEnd(stream) }
      let output: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: 1 << 20)
      defer { output.deallocate() }
      var result: Int32 = Z_OK
      try input.stream { chunk in
        feed(chunk, to: stream)
        while result == Z_OK {
          (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(output.count))
          result = CZlib.inflate(stream, Z_NO_FLUSH)
          try consume(
            UnsafeRawBufferPointer(start: output.baseAddress, count: output.count - Int(stream.pointee.avail_out)))
        }
        // This is how zlib asks for more input.
        if result == Z_BUF_ERROR { result = Z_OK }
      }
      return result == Z_STREAM_END
    }
  }

  /// zlib remembers the stream's address, so it must not move.
  private static func withStream<Result>(_ body: (UnsafeMutablePointer<z_stream>) throws -> Result) rethrows -> Result {
    var stream: z_stream = z_stream()
    return try withUnsafeMutablePointer(to: &stream, body)
  }

  private static func feed(_ input: UnsafeRawBufferPointer, to stream: UnsafeMutablePointer<z_stream>) {
    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress?.assumingMemoryBound(to: UInt8.self))
    stream.pointee.avail_in = UInt32(input.count)
  }
}
