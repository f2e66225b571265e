// The verbs that only make sense on a command line.
extension AnyParameter {
  fileprivate static let command = Parameter<String?>("COMMAND", .word, .verb, summary: "The command to explain.")
  fileprivate static let manualKind = Parameter<String>("KIND", .word, .choice(Manual.kinds), summary: "What to print.")
}

extension Verb {
  static let help = Verb(
    "help", .command, summary: "List the commands, or explain one.", example: "list", needs: .nothing
  ) { input, _ in HelpResult(command: input[.command]) }

  static let manual = Verb(
    "manual", .manualKind, summary: "Print the reference, a man page or shell completions.",
    details: "KIND is one of \(Manual.kinds.joined(separator: ", ")). A shell's script serves both programs.",
    example: "bash", needs: .nothing
  ) { input, _ in
    guard let text = Manual.text(of: input[.manualKind]) else {
      throw UsageError.noSuchChoice(input[.manualKind], for: "KIND", among: Manual.kinds)
    }
    return ManualResult(text: text)
  }

  static let quit = Verb(
    "quit", summary: "Leave the prompt, or end a script. Every step is saved already.", needs: .nothing
  ) { _, _ in QuitResult() }
}

private struct HelpResult: Reportable {
  let command: String?

  func report(_ request: Request) throws -> Report {
    Help.report(on: try command.map(request.program.verb(named:)), in: request.program)
  }
}

private struct ManualResult: Reportable {
  let text: String

  func report(_ request: Request) -> Report {
    var report = Report(json: ["text": text]) { _ in StyledText.lines(of: text) }
    report.content = FileContent((text + "\n").utf8)
    return report
  }
}

struct QuitResult: Reportable {
  func report(_ request: Request) -> Report { Report(json: [:] as Fields) }
}
