import Foundation
import ScrapFiles

/// A terminal whose keyboard and screen are the test.
///
/// ```swift
/// let terminal = try PseudoTerminal()
/// try terminal.spawn([program, "Trip.scrap"])
/// try terminal.wait(for: "Trip> ")
/// try terminal.send("\u{4}")
/// #expect(try terminal.exitStatus() == 0)
/// ```
package final class PseudoTerminal {
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
  }

  /// The program's end, for code under test that runs in this process.
  package private(set) var descriptor: Int32 = -1
  private var master: Int32 = -1
  private var child: pid_t?
  private var status: Int32?
  private var received: [UInt8] = []
  private var consumed = 0

  package init(columns: Int = 80, rows: Int = 24) throws {
    guard openpty(&master, &descriptor, nil, nil, nil) == 0 else { throw ScrapError.system("open", "a terminal") }
    for end in [master, descriptor] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    _ = fcntl(master, F_SETFL, O_NONBLOCK)
    resize(columns: columns, rows: rows)
  }

  deinit {
    if let child, status == nil {
      kill(child, SIGKILL)
      waitpid(child, nil, 0)
    }
    close(master)
    close(descriptor)
  }

  /// All that was written so far, escape sequences included, without carriage returns.
  package var transcript: String {
    receive(milliseconds: 0)
    return String(utf8: received)
  }

  /// Whether the terminal echoes and edits lines itself, as a shell expects to find it.
  package var isCooked: Bool {
    var modes = termios()
    return tcgetattr(descriptor, &modes) == 0 && ~modes.c_lflag & tcflag_t(ICANON | ECHO) == 0
  }

  /// Starts a program found on the PATH, with this as its controlling terminal. `environment` adds to a minimal one.
  package func spawn(_ words: [String], in folder: String = ".", environment: [String: String] = [:]) throws {
    #if canImport(Darwin)
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?) = (nil, nil)
      let newSession = POSIX_SPAWN_SETSID
    #else
      var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
      let newSession: Int32 = 0x80
    #endif
    var name = [CChar](repeating: 0, count: 256)
    ttyname_r(descriptor, &name, name.count)
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_addopen(&actions, 0, name, O_RDWR, 0)
    for stream: Int32 in [1, 2] { posix_spawn_file_actions_adddup2(&actions, 0, stream) }
    posix_spawnattr_init(&attributes)
    var signals = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    posix_spawnattr_setflags(&attributes, Int16(newSession | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

    let defaults = ["TERM": "xterm", "PATH": ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin:/bin"]
    let variables = defaults.merging(environment) { $1 }.map { strdup("\($0)=\($1)") } + [nil]
    let arguments = (["sh", "-c", #"cd "$0" && exec "$@""#, folder] + words).map { strdup($0) } + [nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for string in arguments + variables { free(string) }
    }
    var id: pid_t = 0
    let code = posix_spawn(&id, "/bin/sh", &actions, &attributes, arguments, variables)
    guard code == 0 else { throw ScrapError.system("run", words.joined(separator: " "), code: code) }
    (child, status) = (id, nil)
  }

  /// Types keys: "\r" is Return, "\t" Tab, "\u{3}" Ctrl-C, "\u{4}" Ctrl-D and "\u{12}" Ctrl-R.
  package func send(_ keys: String) throws {
    var rest = Array(keys.utf8)[...]
    try wait("the keys to be taken") {
      rest = rest.dropFirst(max(rest.withUnsafeBytes { write(master, $0.baseAddress, $0.count) }, 0))
      return rest.isEmpty
    }
  }

  /// Waits for text to appear after what the last wait found, and returns all up to its end.
  @discardableResult
  package func wait(for text: String) throws -> String {
    let (start, wanted) = (consumed, Array(text.utf8))
    try wait(text.debugDescription) {
      guard let offset = received.firstOffset(of: wanted, from: start) else { return false }
      consumed = offset + wanted.count
      return true
    }
    return String(utf8: received[start..<consumed])
  }

  /// Waits for the program to end. As in a shell, a signal gives 128 plus its number.
  package func exitStatus() throws -> Int32 {
    try wait("the program to end") {
      var raw: Int32 = 0
      if let child, status == nil, waitpid(child, &raw, WNOHANG) == child {
        status = raw & 0x7F == 0 ? raw >> 8 & 0xFF : 128 + raw & 0x7F
      }
      return status != nil
    }
    return status ?? -1
  }

  /// Sends the program a signal.
  package func signal(_ number: Int32) { if let child, status == nil { kill(child, number) } }

  package func resize(columns: Int, rows: Int = 24) {
    var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    _ = ioctl(master, UInt(TIOCSWINSZ), &size)
  }

  /// The deadline only keeps a broken program from hanging the tests.
  private func wait(_ goal: String, until isDone: () -> Bool) throws {
    let deadline = ContinuousClock.now + .seconds(60)
    while !isDone() {
      guard .now < deadline else { throw Failure(description: "gave up waiting for \(goal) in:\n\(transcript)") }
      receive(milliseconds: 10)
    }
  }

  private func receive(milliseconds: Int32) {
    var wait = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
    poll(&wait, 1, milliseconds)
    var buffer = [UInt8](repeating: 0, count: 4096)
    while case let count = read(master, &buffer, buffer.count), count > 0 {
      received += buffer.prefix(count).filter { $0 != 0x0D }
    }
  }
}
