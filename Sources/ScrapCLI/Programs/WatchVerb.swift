import Synchronization

extension AnyParameter {
  fileprivate static let pause = Parameter<String?>(
    option: "--pause", value: "SECONDS", summary: "How long the files must be still. The default is 0.5.")
}

extension Verb {
  static let watch = Verb(
    "watch", summary: "Make a step of each save by another program, until Ctrl-C.",
    details:
      "Files are recorded once they have been still for the pause, and at the latest after 10 seconds. It prints a line for each new step, or with `--json` an object as in `history`. On SIGINT or SIGTERM it records what is pending, and exits with 0.",
    options: [.pause], example: "--pause 2", waits: true
  ) { input, context in
    let terminal: TerminalClient = try TerminalClient.of(context, for: "watch")
    let console: Console = terminal.console
    let document: Document = try context.document
    let pause: Duration = try input[.pause].map(duration(of:)) ?? .milliseconds(500)
    let bell = try Bell()
    let printed = PrintedSaves()
    let observation: Document.Observation = try document.observe { [asJSON = terminal.printsJSON] step in
      guard printed.isNews(step) else { return }
      do { try console.output.write(line(for: StepRecord(step), asJSON: asJSON, on: console.output)) } catch {
        if error is ClosedPipe { bell.ring() } else { console.warn("\(error)") }
      }
    }
    defer { observation.cancel() }
    try Signals.ringing(bell) {
      let watcher: Document.Watcher = try document.watch(pause: pause, onNotice: console.warnAgain)
      console.notice("Watching \(document.name)\(console.errors.isInteractive ? "; Ctrl-C stops" : "")")
      try console.warningAtOnce {
        while !bell.wait(for: .seconds(86_400)) {}
        // Nothing is pending in a document that has gone.
        do { try watcher.stop() } catch let error as ScrapError where error.code == .notFound {}
      }
    }
    return WatchResult()
  }

  private static func duration(of text: String) throws -> Duration {
    guard let seconds = Double(text), (0...3600).contains(seconds) else {
      throw UsageError("SECONDS must be a number from 0 to 3600, not \"\(text)\"")
    }
    return .seconds(seconds)
  }

  private static func line(for step: StepRecord, asJSON: Bool, on terminal: Terminal) throws -> Bytes {
    if asJSON { return try JSON.encode(step.fields + ["undone": false, "marks": [String]()]) + [10] }
    let remarks: [String?] = [step.by.map { "by \($0)" }, step.isFromElsewhere ? "made elsewhere" : nil]
    let remark = StyledText(remarks.compactMap { $0.map { " (\($0))" } }.joined(), .dim)
    return terminal.render(["\(StyledText(step.time.brief, .dim)) Step \(step.step): \(step.headline)\(remark)"])
  }
}

/// The latest outside steps that have had their line.
///
/// A file that arrives by sync ahead of its step is recorded here first. History then lists only one of the two.
private final class PrintedSaves: Sendable {
  private static let most: Int = 256
  private let saves = Mutex<[(number: Int, outcomes: Set<FileChange.Outcome>)]>([])

  /// A save that really is made again follows the first, and so has a higher number.
  func isNews(_ step: Step) -> Bool {
    guard step.kind == .outside else { return true }
    let outcomes = Set(step.changes.flatMap(\.outcomes))
    return saves.withLock { saves in
      if saves.contains(where: { $0.number >= step.number && $0.outcomes == outcomes }) { return false }
      // A large burst is not worth the memory.
      if outcomes.count <= Self.most { saves = saves.suffix(Self.most) + [(step.number, outcomes)] }
      return true
    }
  }
}

/// The result of a verb that has printed as it went.
struct WatchResult: Reportable {
  func report(_ request: Request) -> Report {
    var report = Report(json: [:] as Fields)
    report.isPrinted = true
    return report
  }
}

extension TerminalClient {
  /// The client of a verb that has the process's signals and outputs to itself.
  static func of(_ context: Context, for verb: String) throws -> TerminalClient {
    guard let terminal = context.client as? TerminalClient else { throw UsageError("\(verb) needs a command line") }
    return terminal
  }
}
