/// A file that is written from start to end, and sent on to the disk as it grows.
///
/// It is written in whole blocks at round offsets, for which the system keeps its cache in large pages. On ext4 that
/// takes half the time of a copy inside the kernel to an odd offset.
final class ZipOutput {
  private static let blockSize: Int = 512 << 10
  private static let pageSize: Int = 4096
  /// How much is written before the disk is told to start on it, so that the last flush has little left to wait for.
  private static let stride: Int = 4 << 20

  private let file: OpenFile
  private let progress: ProgressMeter
  /// What is not yet written: first `filled` bytes of the block, then this part of another file.
  private let block: UnsafeMutableRawBufferPointer = .allocate(byteCount: blockSize, alignment: pageSize)
  private var filled: Int = 0
  private var run: FileRange?
  private var written: Int = 0
  private var sent: Int = 0

  init(_ file: OpenFile, progress: ProgressMeter) {
    self.file = file
    self.progress = progress
  }
  deinit { block.deallocate() }

  /// The length so far.
  var offset: Int { written + filled + (run?.range.count ?? 0) }

  func append(_ bytes: Bytes) throws { try bytes.withUnsafeBytes { try append($0) } }

  func append(_ bytes: UnsafeRawBufferPointer) throws {
    try finishRun()
    var rest: UnsafeRawBufferPointer = bytes
    while !rest.isEmpty {
      let isDirect: Bool = filled == 0 && rest.count >= Self.blockSize
      let part: UnsafeRawBufferPointer = rest.suffix(at: 0, count: Self.blockSize - filled)
      try isDirect ? write(part) : fill(part.count) { $0.copyMemory(from: part) }
      rest = rest.suffix(at: part.count)
    }
  }

  /// Appends part of the file that this one is to replace. Parts that follow each other there are copied as one.
  func append(_ part: FileRange) throws {
    if let last = run, last.file === part.file, last.range.upperBound == part.range.lowerBound {
      run?.range = last.range.lowerBound..<part.range.upperBound
    } else {
      try finishRun()
      run = part
    }
    if let run, run.range.count >= Self.stride { try finishRun() }
  }

  /// Replaces bytes that were appended earlier.
  func overwrite(_ bytes: Bytes, at offset: Int) throws {
    try finishRun()
    let split: Int = min(max(written - offset, 0), bytes.count)
    try bytes.withUnsafeBytes { try file.write($0.suffix(at: 0, count: split), at: offset) }
    for index in split..<bytes.count { block[offset + index - written] = bytes[index] }
  }

  /// Writes all that is still held back. Nothing may follow.
  func finish() throws {
    try finishRun()
    try write(UnsafeRawBufferPointer(rebasing: block.prefix(filled)))
    filled = 0
  }

  private func finishRun() throws {
    guard var rest = run else { return }
    run = nil
    // Where the pages of both files line up, the kernel copies as fast, and some volumes share them instead.
    var isAligned: Bool = (rest.range.lowerBound - offset) % Self.pageSize == 0
    if !isAligned && rest.range.count >= Self.blockSize { file.reserve(offset..<offset + rest.range.count) }
    while !rest.range.isEmpty {
      let part: Range<Int> = rest.range.prefix(Self.blockSize - filled)
      if isAligned && part.count == Self.blockSize, try file.copy(part, of: rest.file, to: written) == part.count {
        try advance(by: part.count)
      } else {
        isAligned = isAligned && part.count < Self.blockSize
        try fill(part.count) { try rest.read(into: $0) }
      }
      // The old file is about to go. Dropping it from the cache as it is copied lets the new one reuse that memory.
      let passed: Int = part.upperBound - part.upperBound % Self.stride
      if passed > part.lowerBound { rest.file.dropCache(passed - Self.stride..<passed) }
      rest.range = rest.range.dropFirst(part.count)
    }
  }

  private func fill(_ count: Int, with body: (UnsafeMutableRawBufferPointer) throws -> Void) throws {
    try body(UnsafeMutableRawBufferPointer(rebasing: block[filled..<filled + count]))
    filled += count
    guard filled == Self.blockSize else { return }
    try write(UnsafeRawBufferPointer(block))
    filled = 0
  }

  private func write(_ bytes: UnsafeRawBufferPointer) throws {
    try file.write(bytes, at: written)
    try advance(by: bytes.count)
  }

  private func advance(by count: Int) throws {
    written += count
    guard written - sent >= Self.stride else { return }
    file.startWriteback(sent..<written)
    sent = written
    try progress.advance(by: 0)
  }
}
