/// Deflates one long stream on all workers, a megabyte to each at a time.
///
/// Each chunk is primed with the end of the one before, so the result is no larger than one thread would make it.
struct ChunkDeflater {
  private struct Chunk: Sendable {
    var history: Bytes = []
    var bytes: Bytes = []
  }

  private static let chunkSize: Int = 1 << 20
  private let output: ZipOutput
  private let options: FileOptions
  private var full: [Chunk] = []
  private var current: Chunk = Chunk()

  init(output: ZipOutput, options: FileOptions) {
    self.output = output
    self.options = options
  }

  mutating func append(_ bytes: UnsafeRawBufferPointer) throws {
    var rest: UnsafeRawBufferPointer = bytes
    while !rest.isEmpty {
      let part: UnsafeRawBufferPointer = rest.suffix(at: 0, count: Self.chunkSize - current.bytes.count)
      current.bytes.reserveCapacity(Self.chunkSize)
      current.bytes.append(contentsOf: part)
      rest = rest.suffix(at: part.count)
      guard current.bytes.count == Self.chunkSize else { continue }
      full.append(current)
      current = Chunk(history: Bytes(current.bytes.suffix(Zlib.windowSize)))
      if full.count >= min(options.workerCount, 6) * 4 { try drain() }
    }
  }

  mutating func finish() throws {
    if !current.bytes.isEmpty { full.append(current) }
    try drain()
    try output.append(Zlib.finalBlock)
  }

  private mutating func drain() throws {
    let level: Int = options.compressionLevel
    try options.pipeline(full) {
      EntryCompressor(level: level)
    } transform: { chunk, judge in
      try Zlib.deflate(chunk.bytes, after: chunk.history, level: judge.level(for: chunk.bytes))
    } consume: {
      try output.append($0)
    }
    full = []
  }
}
