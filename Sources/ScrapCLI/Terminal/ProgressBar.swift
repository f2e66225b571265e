import ScrapFiles
import Synchronization

/// One line that shows how far long work has come. Quick work, pipes and files never see it.
final class ProgressBar: Sendable {
  private struct State {
    /// When the bar may next be drawn, or `nil` before any progress.
    var due: ContinuousClock.Instant?
    var isShown: Bool = false
  }

  private let terminal: Terminal
  private let state = Mutex(State())

  init(_ terminal: Terminal) { self.terminal = terminal }

  /// Can be called from any thread, as often as there is news.
  func update(_ progress: WorkProgress, at now: ContinuousClock.Instant = .now) {
    guard terminal.canRedraw else { return }
    state.withLock { state in
      let due: ContinuousClock.Instant = state.due ?? now + .milliseconds(300)
      state.due = due
      guard now >= due else { return }
      state = State(due: now + .milliseconds(80), isShown: true)
      // Writing in the last column would make some terminals wrap.
      draw(terminal.render([Self.line(for: progress, width: terminal.columns - 1)]).dropLast())
    }
  }

  /// Erases the bar, as must be done before anything else is written. Later work waits again before it shows.
  func clear() {
    state.withLock { state in
      if state.isShown { draw([]) }
      state = State()
    }
  }

  /// A bar that cannot be drawn is no reason to stop the work.
  private func draw(_ line: Bytes) { try? terminal.write([0x0D] + line + "\u{1B}[K".utf8) }

  private static func line(for progress: WorkProgress, width: Int) -> StyledText {
    let activity = StyledText(progress.activity)
    guard progress.total > 0 else { return (activity + "…").truncated(to: width) }
    let share: Double = min(max(Double(progress.completed) / Double(progress.total), 0), 1)
    let length: Int = min(max(width - activity.width - 6, 0), 40)
    let filled = Int(share * Double(length))
    let bar: StyledText = .repeating("━", filled, .cyan) + .repeating("─", length - filled, .dim)
    let line: StyledText = "\(activity) \(bar) \(Int(share * 100))%"
    return line.truncated(to: width)
  }
}
