import CSystem
import Synchronization

private let bellToRing = Atomic<Int32>(-1)
private let lastCaught = Atomic<Int32>(0)

/// Catches the signals that would end the process, for a command that must finish its work first.
enum Signals {
  /// While `body` runs, SIGINT, SIGTERM and SIGHUP ring the bell. The second of one kind ends the process.
  static func ringing(_ bell: Bell, _ body: () throws -> Void) rethrows {
    bellToRing.store(bell.writeEnd, ordering: .relaxed)
    defer { withExtendedLifetime(bell) {} }
    try catching([SIGINT, SIGTERM, SIGHUP], onlyOnce: true, body) { _ in
      _ = write(bellToRing.load(ordering: .relaxed), "!", 1)
    }
  }

  /// While `body` runs, such signals are only noted, for ``take()``.
  static func noting(_ body: () throws -> Void) rethrows {
    lastCaught.store(0, ordering: .relaxed)
    try catching([SIGINT, SIGQUIT, SIGTERM, SIGHUP], onlyOnce: false, body) { lastCaught.store($0, ordering: .relaxed) }
  }

  /// The signal that was noted last, if it has not been taken yet.
  static func take() -> Int32? {
    let signal: Int32 = lastCaught.exchange(0, ordering: .relaxed)
    return signal == 0 ? nil : signal
  }

  private static func catching(
    _ signals: [Int32], onlyOnce: Bool, _ body: () throws -> Void,
    with handler: @escaping @convention(c) (Int32) -> Void
  ) rethrows {
    let previous: [sigaction] = signals.map { scrap_catch_signal($0, handler, onlyOnce) }
    defer { for (signal, var action) in zip(signals, previous) { sigaction(signal, &action, nil) } }
    try body()
  }
}
