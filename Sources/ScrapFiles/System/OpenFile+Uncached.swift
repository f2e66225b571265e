import CSystem

extension OpenFile {
  private static let blockSize: Int = 4096
  private static let uncachedChunkSize: Int = 1 << 20

  /// Writes large content from the start of the file, past the system's cache where the volume allows it.
  ///
  /// The file is flushed before anyone reads it, and filling the cache first can take longer than the disk does.
  func writeUncached(_ content: FileContent, didWrite: (UnsafeRawBufferPointer) throws -> Void) throws {
    let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: Self.uncachedChunkSize, alignment: Self.blockSize)
    defer { buffer.deallocate() }
    var offset: Int = 0
    var filled: Int = 0
    func send(_ range: Range<Int>) throws {
      let bytes = UnsafeRawBufferPointer(rebasing: buffer[range])
      do {
        try write(bytes, at: offset)
      } catch let error as ScrapError where error.systemCode == EINVAL {
        // The volume wants larger blocks.
        scrap_bypass_cache(descriptor, 0)
        try write(bytes, at: offset)
      }
      offset += range.count
      try didWrite(bytes)
    }

    reserve(0..<content.size)
    scrap_bypass_cache(descriptor, 1)
    try content.stream { chunk in
      var rest: Slice<UnsafeRawBufferPointer> = chunk[...]
      while case let part = rest.prefix(buffer.count - filled), !part.isEmpty {
        UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]).copyMemory(from: .init(rebasing: part))
        filled += part.count
        rest = rest.dropFirst(part.count)
        if filled == buffer.count { try send(0..<exchange(&filled, with: 0)) }
      }
    }
    let whole: Int = filled - filled % Self.blockSize
    try send(0..<whole)
    scrap_bypass_cache(descriptor, 0)
    try send(whole..<filled)
  }
}
