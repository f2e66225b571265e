/// A file that is written from start to end, in few calls, and sent on to the disk as it grows.
struct ZipOutput {
  private static let bufferSize: Int = 256 << 10
  /// How much is written before the disk is told to start on it, so that the last flush has little left to wait for.
  private static let stride: Int = 4 << 20

  private let file: OpenFile
  /// What is not yet written: first these bytes, then this part of another file.
  private var buffer: Bytes = []
  private var run: FileRange?
  private var written: Int = 0
  private var sent: Int = 0

  init(_ file: OpenFile) { self.file = file }

  /// The length so far.
  var offset: Int { written + buffer.count + (run?.range.count ?? 0) }

  mutating func append(_ bytes: Bytes) throws { try bytes.withUnsafeBytes { try append($0) } }

  mutating func append(_ bytes: UnsafeRawBufferPointer) throws {
    try finishRun()
    if buffer.count + bytes.count > Self.bufferSize { try writeBuffer() }
    guard bytes.count >= Self.bufferSize else { return buffer.append(contentsOf: bytes) }
    try file.write(bytes, at: written)
    advance(by: bytes.count)
  }

  /// Appends part of another file. Parts that follow each other there are copied as one.
  mutating func append(_ part: FileRange, progress: ProgressMeter) throws {
    if let last = run, last.file === part.file, last.range.upperBound == part.range.lowerBound {
      run?.range = last.range.lowerBound..<part.range.upperBound
    } else {
      try finishRun()
      run = part
    }
    while let whole = run, whole.range.count > Self.stride {
      run?.range = whole.range.prefix(Self.stride)
      try finishRun()
      run = FileRange(file: whole.file, range: whole.range.dropFirst(Self.stride))
      try progress.advance(by: 0)
    }
  }

  /// Replaces bytes that were appended earlier.
  mutating func overwrite(_ bytes: Bytes, at offset: Int) throws {
    try finish()
    try bytes.withUnsafeBytes { try file.write($0, at: offset) }
  }

  /// Writes all that is still held back.
  mutating func finish() throws {
    try finishRun()
    try writeBuffer()
  }

  private mutating func finishRun() throws {
    guard let part = run else { return }
    run = nil
    guard part.range.count >= Self.bufferSize else { return try append(part.read()) }
    try writeBuffer()
    let copied: Int = try file.copy(part.range, of: part.file, to: written)
    advance(by: copied)
    try FileRange(file: part.file, range: part.range.dropFirst(copied)).stream { try append($0) }
  }

  private mutating func writeBuffer() throws {
    try buffer.withUnsafeBytes { try file.write($0, at: written) }
    advance(by: buffer.count)
    buffer.removeAll(keepingCapacity: true)
  }

  private mutating func advance(by count: Int) {
    written += count
    // Stopping at a round number keeps the page that is still being filled off the disk.
    let end: Int = written - written % Self.stride
    guard end > sent else { return }
    file.startWriteback(sent..<end)
    sent = end
  }
}
