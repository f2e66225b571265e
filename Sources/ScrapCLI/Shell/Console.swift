import CSystem
import Synchronization

private let isInterrupted = Atomic<Bool>(false)

/// The process's side of a program: its two outputs, its environment and its signals.
final class Console: Sendable {
  private struct Warnings {
    var waiting: [String] = []
    var known: Set<String> = []
    var areImmediate: Bool = false
  }

  let environment: [String: String]
  let output: Terminal
  let errors: Terminal
  let progress: ProgressBar
  private let warnings = Mutex(Warnings())

  init(environment: [String: String]) {
    self.environment = environment
    output = Terminal(descriptor: 1, environment: environment)
    errors = Terminal(descriptor: 2, environment: environment)
    progress = ProgressBar(errors)
  }

  /// From now on a first Ctrl-C stops the work in good order, and a second one ends the process.
  func expectInterruption() {
    isInterrupted.store(false, ordering: .relaxed)
    scrap_on_first_interrupt { _ in isInterrupted.store(true, ordering: .relaxed) }
  }

  func checkInterruption() throws { if isInterrupted.load(ordering: .relaxed) { throw Interruption() } }

  /// A variable's value, unless it is empty.
  func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }

  /// Says something on standard error.
  func notice(_ lines: StyledText...) {
    progress.clear()
    try? errors.write(lines)
  }

  /// Keeps a warning for the next report, unless it has been given before.
  func warn(_ message: String) {
    warnings.withLock { if $0.known.insert(message).inserted { $0.waiting.append(message) } }
    if warnings.withLock({ $0.areImmediate }) { flushWarnings() }
  }

  /// Keeps a warning about one command for its report.
  func warnAgain(_ message: String) {
    warnings.withLock { if !$0.waiting.contains(message) { $0.waiting.append(message) } }
    if warnings.withLock({ $0.areImmediate }) { flushWarnings() }
  }

  /// Gives warnings as they come while `body` runs, for a command whose report may be days away.
  func warningAtOnce(_ body: () throws -> Void) rethrows {
    warnings.withLock { $0.areImmediate = true }
    defer { warnings.withLock { $0.areImmediate = false } }
    flushWarnings()
    try body()
  }

  func flushWarnings() {
    progress.clear()
    for message in warnings.withLock({ exchange(&$0.waiting, with: []) }) {
      notice("\(StyledText("warning:", [.bold, .yellow])) \(message)")
    }
  }

  func show(_ report: Report, asJSON: Bool) throws {
    report.warnings.forEach(warn)
    flushWarnings()
    do {
      try print(report, asJSON: asJSON)
    } catch let error as ScrapError where report.isOfWrite {
      // The change is saved, and whoever saw a failure would make it a second time.
      tellUnprinted(report, cause: error.description)
    }
    for message in report.notices { notice(StyledText(message)) }
    if let failure = report.failure { throw failure }
  }

  /// Puts on standard error the report of a change that standard output did not get.
  func tellUnprinted(_ report: Report, cause: String) {
    warnAgain("\(cause); the command was carried out all the same")
    flushWarnings()
    for line in (try? report.lines(errors)) ?? Generated([]) { notice(line) }
  }

  private func print(_ report: Report, asJSON: Bool) throws {
    guard !report.isPrinted else { return }
    if report.isAside {
      try errors.write(asJSON ? JSON.encode(report.json()) + [10] : errors.render(report.lines(errors)))
    } else if asJSON {
      try output.write(JSON.encode(report.json()) + [10])
    } else if let content = report.content, !output.isInteractive {
      try content.stream { try output.write(Bytes($0)) }
    } else {
      try output.page(report.lines(output))
    }
  }

  /// Words an error, and returns the exit status for it.
  @discardableResult
  func fail(_ error: any Error, at place: String? = nil) -> Int32 {
    if error is ClosedPipe { return 0 }
    flushWarnings()
    if let exit = error as? ProgramExit { return exit.status }
    let message: String = VerbFailure(error).message
    notice("\(StyledText("error:", [.bold, .red])) \(place.map { $0 + ": " } ?? "")\(message)")
    if let hint = Hints.hint(for: error) { notice("\(StyledText("hint:", [.bold, .cyan])) \(hint)") }
    return error is UsageError ? 2 : error is Interruption ? 130 : 1
  }
}
