import CSystem
import ScrapFiles

// For `ioctl`, which only the overlay of the C library makes usable from Swift.
#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Whoever was reading the output has stopped, as `head` does. There is nothing to report.
struct ClosedPipe: Error {}

/// Standard output or standard error, which may be a terminal, a pipe or a file.
struct Terminal: Sendable {
  let descriptor: Int32
  let isInteractive: Bool
  let usesColor: Bool
  /// Whether a line can be erased and drawn again.
  let canRedraw: Bool
  private let environment: [String: String]

  init(descriptor: Int32, environment: [String: String]) {
    self.descriptor = descriptor
    self.environment = environment
    isInteractive = isatty(descriptor) == 1
    canRedraw = isInteractive && environment["TERM"] != "dumb"
    usesColor = canRedraw && environment["NO_COLOR", default: ""].isEmpty
  }

  /// The window's size at this moment.
  var columns: Int { size(\.ws_col, variable: "COLUMNS") ?? 80 }
  var rows: Int { size(\.ws_row, variable: "LINES") ?? 24 }

  /// The lines as they would be written, each with a line end.
  func render(_ lines: some Sequence<StyledText>) -> Bytes {
    var bytes: Bytes = []
    var escapes: [Style: (on: String, off: String)] = [:]
    for line in lines {
      if !usesColor { line.plain.withBytes { bytes += $0 } }
      for run in usesColor ? line.runs : [] {
        let pair: (on: String, off: String) = escapes[run.style] ?? run.style.escapes
        escapes[run.style] = pair
        bytes += (pair.on + run.text + pair.off).utf8
      }
      // Paper is padded only to be coloured.
      while !usesColor, line.lastStyle.isOnPaper, bytes.last == 0x20 { bytes.removeLast() }
      bytes.append(0x0A)
    }
    return bytes
  }

  /// Writes bytes as they are, control codes included.
  func write(_ bytes: Bytes) throws {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { CSystem.write(descriptor, $0.baseAddress, $0.count) }
      switch count < 0 ? scrap_errno() : 0 {
      case 0, EINTR:
        rest = rest.dropFirst(max(count, 0))
      case EAGAIN:
        // Another program has made the shared descriptor non-blocking.
        var wait = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&wait, 1, -1)
      case EPIPE: throw ClosedPipe()
      case let code: throw ScrapError.system("write", "the output", code: code)
      }
    }
  }

  func write(_ lines: [StyledText]) throws { try write(Generated(lines)) }

  func write(_ lines: Generated<StyledText>) throws {
    try FileOptions().pipeline(lines.stretches, transform: { render(lines[$0]) }, consume: { try write($1) })
  }

  /// Writes lines, through a pager if they would scroll out of the window.
  func page(_ lines: Generated<StyledText>) throws {
    guard canRedraw, descriptor == STDOUT_FILENO, !fitsWindow(lines), runPager(on: render(lines)) else {
      return try write(lines)
    }
  }

  private func fitsWindow(_ lines: Generated<StyledText>) -> Bool {
    let rows: Int = rows
    let columns: Int = columns
    return lines.prefix(rows).reduce(0) { $0 + 1 + max($1.width - 1, 0) / columns } < rows
  }

  /// Returns whether there was a pager to run.
  private func runPager(on bytes: Bytes) -> Bool {
    // By convention PAGER is a shell command, and an empty one turns paging off.
    let command: String = environment["PAGER"] ?? "command -v less >/dev/null || exit 127; exec less -R"
    guard !command.isEmpty else { return false }
    var pager = Subprocess("/bin/sh", ["-c", command])
    pager.environment = environment.merging(["LESS": "FRX", "LESSCHARSET": "utf-8"]) { own, _ in own }
    pager.input = .bytes(bytes)

    // Ctrl-C is the pager's while it runs.
    var previous = sigaction()
    sigaction(SIGINT, nil, &previous)
    signal(SIGINT) { _ in }
    defer { sigaction(SIGINT, &previous, nil) }
    // The shell's statuses for a program that it cannot run.
    return ![126, 127, nil].contains(try? pager.run().status)
  }

  private func size(_ dimension: KeyPath<winsize, UInt16>, variable: String) -> Int? {
    var window = winsize()
    if ioctl(descriptor, UInt(TIOCGWINSZ), &window) == 0, window[keyPath: dimension] > 0 {
      return Int(window[keyPath: dimension])
    }
    return environment[variable].flatMap { UInt16($0) }.flatMap { $0 > 0 ? Int($0) : nil }
  }
}
