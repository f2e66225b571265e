import CSystem
import Synchronization

// For `fcntl` and `environ`, which only the overlay of the C library makes usable from Swift.
#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Another program, run without a shell, so that every argument stays one word.
///
/// ```swift
/// var git = Subprocess("git", ["rev-parse", "--show-toplevel"])
/// git.output = .captured(limit: 4096)
/// let folder = String(utf8: try git.run().output)
/// ```
package struct Subprocess: Sendable {
  /// Where standard input comes from.
  package enum Input: Sendable {
    case inherited
    case null
    /// The program is free to stop before it has read them all.
    case bytes(Bytes)
  }

  /// Where standard output or standard error goes.
  package enum Output: Sendable {
    case inherited
    case null
    case captured(limit: Int)
    case file(OpenFile)
  }

  /// What a program left.
  package struct Outcome: Sendable {
    /// The exit status or, as in a shell, 128 plus the signal that ended the program.
    package var status: Int32 = 0
    package var output: Bytes = []
    /// The start of standard error. What goes over the limit is dropped.
    package var errors: Bytes = []
    /// Whether standard output went over its limit, which ends the program.
    package var isTruncated: Bool = false
    /// Whether the time limit ended the program.
    package var isTimedOut: Bool = false
  }

  /// A path, or a name to look for on the PATH.
  package var program: String
  package var arguments: [String]
  /// The whole environment, or `nil` to inherit it.
  package var environment: [String: String]?
  package var input: Input = .inherited
  package var output: Output = .inherited
  package var errors: Output = .inherited
  package var timeLimit: Duration?
  /// Whether the program gets a process group, which ends with it. It then cannot read the terminal or see Ctrl-C.
  package var hasOwnGroup: Bool = false
  /// Is asked while the program runs for a signal to send it.
  package var nextSignal: (@Sendable () -> Int32?)?

  package init(_ program: String, _ arguments: [String] = []) {
    self.program = program
    self.arguments = arguments
  }

  /// Runs the program to its end. A missing one throws `notFound`.
  ///
  /// `checkCancellation` is called at least every 20 ms. If it throws, the program is ended first.
  @discardableResult
  package func run(checkCancellation: () throws -> Void = {}) throws -> Outcome {
    let start: ContinuousClock.Instant = .now
    let (child, pipes): (pid_t, [Pipe?]) = try Self.spawning.withLock { _ in try spawn() }
    var outcome = Outcome()
    do {
      var pause: Int32 = 1
      var isOver: Bool = false
      while !isOver {
        var waits: [pollfd] = pipes.compactMap { $0?.wait }
        pause = poll(&waits, nfds_t(waits.count), pause) > 0 ? 1 : min(pause * 2, 20)
        // Asking before reading means that all that an ended program wrote is read.
        let hasExited: Bool = Self.hasExited(child)
        for pipe in pipes { pipe?.transfer() }
        try checkCancellation()
        if let signal = nextSignal?() { kill(child, signal) }
        outcome.isTruncated = pipes[1]?.isOverLimit == true
        outcome.isTimedOut = !hasExited && timeLimit.map { start.duration(to: .now) >= $0 } == true
        isOver = hasExited || outcome.isTruncated || outcome.isTimedOut
      }
    } catch {
      _ = end(child)
      throw error
    }
    outcome.status = end(child)
    outcome.output = pipes[1]?.bytes ?? []
    outcome.errors = pipes[2]?.bytes ?? []
    return outcome
  }

  /// Held from making a pipe until it is marked close-on-exec, so that no other child inherits it.
  private static let spawning: Mutex<Void> = Mutex(())

  #if canImport(Darwin)
    private typealias Actions = posix_spawn_file_actions_t?
    private typealias Attributes = posix_spawnattr_t?
  #else
    private typealias Actions = posix_spawn_file_actions_t
    private typealias Attributes = posix_spawnattr_t
  #endif

  /// Starts the program, and returns its id and the pipe, if any, of each standard stream.
  private func spawn() throws -> (pid_t, [Pipe?]) {
    let words: [String] = [program] + arguments
    guard !words.contains(where: { $0.utf8.contains(0) }) else { throw ScrapError.system("run", program, code: EINVAL) }
    let actions: UnsafeMutablePointer<Actions> = .allocate(capacity: 1)
    let attributes: UnsafeMutablePointer<Attributes> = .allocate(capacity: 1)
    posix_spawn_file_actions_init(actions)
    posix_spawnattr_init(attributes)
    let argumentList: [UnsafeMutablePointer<CChar>?] = words.map { strdup($0) } + [nil]
    let variables: [UnsafeMutablePointer<CChar>?] = (environment ?? [:]).map { strdup("\($0)=\($1)") } + [nil]
    defer {
      posix_spawn_file_actions_destroy(actions)
      posix_spawnattr_destroy(attributes)
      actions.deallocate()
      attributes.deallocate()
      for string in argumentList + variables { free(string) }
    }

    var pipes: [Pipe?] = [nil, nil, nil]
    if case .null = input { posix_spawn_file_actions_addopen(actions, 0, "/dev/null", O_RDONLY, 0) }
    if case .bytes(let bytes) = input { pipes[0] = try Pipe(feeding: bytes, program: program) }
    for (number, stream) in [(1, output), (2, errors)] {
      if case .null = stream { posix_spawn_file_actions_addopen(actions, Int32(number), "/dev/null", O_WRONLY, 0) }
      if case .file(let file) = stream { posix_spawn_file_actions_adddup2(actions, file.descriptor, Int32(number)) }
      if case .captured(let limit) = stream { pipes[number] = try Pipe(limit: limit, program: program) }
    }
    for case (let number, let pipe?) in pipes.enumerated() {
      posix_spawn_file_actions_adddup2(actions, pipe.farEnd, Int32(number))
    }

    // Signals that this process ignores or blocks would stay so in the child.
    var signals: sigset_t = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(attributes, &signals)
    for signal in [SIGPIPE, SIGXFSZ, SIGINT, SIGQUIT] { sigaddset(&signals, signal) }
    posix_spawnattr_setsigdefault(attributes, &signals)
    let flags: Int32 = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (hasOwnGroup ? POSIX_SPAWN_SETPGROUP : 0)
    posix_spawnattr_setflags(attributes, Int16(flags))

    var child: pid_t = 0
    let code: Int32 =
      environment == nil
      ? posix_spawnp(&child, program, actions, attributes, argumentList, environ)
      : posix_spawnp(&child, program, actions, attributes, argumentList, variables)
    guard code != ENOENT else { throw ScrapError(.notFound, "cannot run \(program): it is not installed") }
    guard code == 0 else { throw ScrapError.system("run", program, code: code) }
    return (child, pipes)
  }

  /// Leaves the child unreaped, so that its id cannot pass to another process before ``end(_:)``.
  private static func hasExited(_ child: pid_t) -> Bool {
    var information: siginfo_t = siginfo_t()
    return waitid(P_PID, id_t(child), &information, WEXITED | WNOHANG | WNOWAIT) != 0 || information.si_signo != 0
  }

  /// Ends whatever still runs, and returns the child's status.
  private func end(_ child: pid_t) -> Int32 {
    if hasOwnGroup { kill(-child, SIGKILL) }
    if !Self.hasExited(child) { kill(child, SIGKILL) }
    var status: Int32 = 0
    while waitpid(child, &status, 0) < 0 && scrap_errno() == EINTR {}
    return status & 0x7F == 0 ? status >> 8 & 0xFF : 128 + status & 0x7F
  }
}

/// A pipe to or from a child, whose near end never blocks.
///
/// The far end stays open here too, so feeding a program that has gone raises no SIGPIPE.
private final class Pipe {
  let farEnd: Int32
  private var nearEnd: Int32?
  private let isFeeding: Bool
  private let limit: Int
  private var sent: Int = 0
  private(set) var bytes: Bytes
  private(set) var isOverLimit: Bool = false

  init(feeding input: Bytes? = nil, limit: Int = 0, program: String) throws {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw ScrapError.system("run", program) }
    if input != nil { ends.reverse() }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    _ = fcntl(ends[0], F_SETFL, O_NONBLOCK)
    nearEnd = ends[0]
    farEnd = ends[1]
    isFeeding = input != nil
    bytes = input ?? []
    self.limit = max(limit, 0)
  }

  deinit {
    close(farEnd)
    if let nearEnd { close(nearEnd) }
  }

  var wait: pollfd? { nearEnd.map { pollfd(fd: $0, events: Int16(isFeeding ? POLLOUT : POLLIN), revents: 0) } }

  /// Moves as much as the pipe takes or holds.
  func transfer() {
    guard let end = nearEnd else { return }
    if isFeeding {
      sent += max(0, bytes[sent...].withUnsafeBytes { write(end, $0.baseAddress, $0.count) })
      guard sent == bytes.count else { return }
      close(end)
      nearEnd = nil
    } else {
      // No pipe holds more than this, so one read empties it.
      withUnsafeTemporaryAllocation(byteCount: 1 << 20, alignment: 1) { buffer in
        let count: Int = max(0, read(end, buffer.baseAddress, buffer.count))
        if count > limit - bytes.count { isOverLimit = true }
        bytes.append(contentsOf: buffer.prefix(min(count, limit - bytes.count)))
      }
    }
  }
}
