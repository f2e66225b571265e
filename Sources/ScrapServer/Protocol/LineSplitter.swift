/// Cuts a stream into lines, and holds no more of one than a limit allows.
struct LineSplitter {
  enum Line {
    case bytes(Bytes)
    case tooLong
  }

  private let limit: Int
  private var pending: Line = .bytes([])

  init(limit: Int) { self.limit = limit }

  /// The lines that a chunk completes, without their ends.
  mutating func lines(endingIn chunk: Bytes) -> [Line] {
    var lines: [Line] = []
    var start: Int = 0
    while let end = chunk.firstOffset(of: [10], from: start) {
      append(chunk[start..<end])
      lines.append(exchange(&pending, with: .bytes([])))
      start = end + 1
    }
    append(chunk[start...])
    return lines
  }

  private mutating func append(_ part: ArraySlice<UInt8>) {
    guard case .bytes(var bytes) = exchange(&pending, with: .tooLong), bytes.count + part.count <= limit else { return }
    bytes += part
    pending = .bytes(bytes)
  }
}
