import CSystem

extension AnyParameter {
  fileprivate static let program = Parameter<[String]>(
    "PROGRAM", .rest, .file, summary: "The program and its arguments.")
  fileprivate static let runner = Parameter<String?>(
    option: "--by", value: "NAME", summary: "The name for what it does. The default is the program's.")
}

/// Another program's failure, which that program has worded itself.
struct ProgramExit: Error {
  let status: Int32
}

extension Verb {
  static let run = Verb(
    "run", .program, summary: "Run a program, and record all that changes meanwhile under its name.",
    details:
      "Put `--` before PROGRAM, so that its options are not taken for Scrap's. It runs in the current folder, with no lock held and with SCRAP_BY set to NAME. `run` exits as the program did, and says how to take its changes back.",
    options: [.runner], example: "--by tidy -- prettier --write Trip.scrap", waits: true
  ) { input, context in
    let console: Console = try TerminalClient.of(context, for: "run").console
    let document: Document = try context.document
    let name: String = input[.program].first ?? ""
    let author: String = input[.runner] ?? Disk.split(name).name
    guard !author.isEmpty else { throw UsageError("NAME and PROGRAM cannot be empty") }
    var program = Subprocess(name, Array(input[.program].dropFirst()))
    program.environment = console.environment.merging(["SCRAP_BY": author]) { _, own in own }
    // A terminal sends its keys' signals to the program itself.
    let keys: [Int32] = console.errors.isInteractive || InputLines.isTerminal ? [SIGINT, SIGQUIT] : []
    program.nextSignal = { Signals.take().flatMap { keys.contains($0) ? nil : $0 } }
    var status: Int32 = 0
    let steps: [Step] = try document.recordOutsideEdits(by: author) {
      console.flushWarnings()
      try Signals.noting { status = try program.run().status }
    }
    let start: String =
      try steps.first.flatMap { try document.history(before: $0.id, limit: 1).steps.first?.label } ?? "0"
    steps.forEach(context.follow)
    return RunResult(
      document: document.name, by: author, status: status, start: start, steps: steps.map(StepRecord.init))
  }
}

private struct RunResult: Reportable {
  let document: String
  let by: String
  let status: Int32
  /// The label of the step before the first.
  let start: String
  let steps: [StepRecord]

  /// Standard output is the program's, so the words go to standard error.
  func report(_ request: Request) -> Report {
    let paths: [TreePath] = Set(steps.flatMap(\.paths)).sorted()
    var report = Report(json: ["by": by, "status": status, "steps": steps.map(\.step), "paths": paths] as Fields)
    report.steps = Set(steps.map(\.id))
    report.failure = status == 0 ? nil : ProgramExit(status: status)
    guard let first = steps.first, let last = steps.last else { return report.noting("\(by) changed nothing.") }
    let isOne: Bool = steps.count == 1
    let words: [String] = isOne ? [first.step] : ["--by", by, "--since", start, "--until", last.step]
    let command: String = (["scrap-repl", document, "revert"] + words).map(Self.quotedForShell).joined(separator: " ")
    let place: String = isOne ? "step \(first.step)" : "\(steps.count) steps"
    return report.noting("\(by) changed \(paths.count.counting("file")) in \(place). To take that back: \(command)")
  }

  private static func quotedForShell(_ word: String) -> String {
    if word.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isOne(of: "-_./+") }) { return word }
    return "'" + word.split(separator: "'", omittingEmptySubsequences: false).joined(separator: "'\\''") + "'"
  }
}
