/// Part of an open file, as content. It keeps the file open.
struct FileRange: ContentSource {
  /// Small enough to stay in the processor's cache from reading to checksum to writing.
  private static let chunkSize: Int = 256 << 10
  let file: OpenFile
  var range: Range<Int>

  func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: min(range.count, Self.chunkSize), alignment: 16)
    defer { buffer.deallocate() }
    for offset in stride(from: range.lowerBound, to: range.upperBound, by: Self.chunkSize) {
      let chunk: UnsafeMutableRawBufferPointer = .init(rebasing: buffer.prefix(range.upperBound - offset))
      try read(into: chunk, at: offset - range.lowerBound)
      try consume(UnsafeRawBufferPointer(chunk))
    }
  }

  func read() throws -> Bytes { try read(0..<range.count) }

  func read(_ part: Range<Int>) throws -> Bytes {
    let bytes: Bytes = try file.read(part.count, at: range.lowerBound + part.lowerBound)
    guard bytes.count == part.count else { throw ScrapError.changedMeanwhile(file.path) }
    return bytes
  }

  /// Fills all of `buffer`.
  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int = 0) throws {
    guard try file.read(into: buffer, at: range.lowerBound + offset) == buffer.count else {
      throw ScrapError.changedMeanwhile(file.path)
    }
  }
}

extension FileContent {
  /// Part of an open file, which stays open for as long as the content is kept.
  package init(_ range: Range<Int>, of file: OpenFile) {
    self.init(size: range.count, source: FileRange(file: file, range: range))
  }
}
