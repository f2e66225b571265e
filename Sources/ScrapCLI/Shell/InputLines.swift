import CSystem

/// Standard input, when it is a script or text rather than a person at the prompt.
final class InputLines {
  private let console: Console
  private var buffer: Bytes = []
  private var start: Int = 0
  private var hasEnded: Bool = false
  /// The number of the line that was read last.
  private(set) var number: Int = 0

  init(console: Console) { self.console = console }

  static var isTerminal: Bool { isatty(0) == 1 }

  /// Whether standard input can be read without waiting, or waiting no longer than this.
  static func isReady(milliseconds: Int32 = 0) -> Bool {
    var request = pollfd(fd: 0, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }

  /// Whether ``next()`` would return at once.
  func hasWaitingLine() throws -> Bool {
    while !hasEnded && buffer.firstOffset(of: [10], from: start) == nil {
      guard Self.isReady() else { return false }
      try fill()
    }
    return true
  }

  /// The next line, whether it ends in LF, CRLF or CR.
  func next() throws -> String? {
    var searched: Int = 0
    while !hasEnded && buffer.firstOffset(of: [10], from: start + searched) == nil {
      searched = buffer.count - start
      try fill()
    }
    guard start < buffer.count else { return nil }
    var line: ArraySlice<UInt8> = buffer[start...].prefix { $0 != 10 && $0 != 13 }
    let end: Int = line.endIndex + (buffer[line.endIndex...].starts(with: [13, 10]) ? 1 : 0)
    if number == 0 && line.starts(with: [0xEF, 0xBB, 0xBF]) { line.removeFirst(3) }
    start = min(end + 1, buffer.count)
    number += 1
    return String(validating: line, as: UTF8.self) ?? TextEncoding.text(of: Bytes(line))
  }

  /// All that is left, as text.
  func rest() throws -> String {
    while !hasEnded { try fill() }
    defer { start = buffer.count }
    return TextEncoding.text(of: Bytes(buffer[start...]))
  }

  /// Passes on all that is left, as it is.
  func streamRest(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    while !hasEnded || start < buffer.count {
      try buffer[start...].withUnsafeBytes(consume)
      start = buffer.count
      if !hasEnded { try fill() }
    }
  }

  private func fill() throws {
    buffer.removeFirst(exchange(&start, with: 0))
    var chunk = Bytes(repeating: 0, count: 1 << 16)
    let count: Int = read(0, &chunk, chunk.count)
    guard count >= 0 || scrap_errno() == EINTR else { throw ScrapError.system("read", "standard input") }
    try console.checkInterruption()
    buffer += chunk.prefix(max(count, 0))
    hasEnded = count == 0
  }
}
