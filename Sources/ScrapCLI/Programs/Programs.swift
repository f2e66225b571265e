import CSystem

extension Program {
  static let pkg: Program = Program(
    name: "scrap-pkg", summary: "pack, check, convert and merge Scrap documents",
    usages: [("scrap-pkg COMMAND [WORD…]", "run one command")],
    groups: [
      ("Archives", Verb.archives), ("Inspection", Verb.inspection), ("Other apps", Verb.interchange),
      ("Copies", Verb.sync), ("Other", [Help.verb]),
    ])

  static let repl: Program = Program(
    name: "scrap-repl", summary: "edit the notes of a Scrap document, with undo",
    usages: [
      ("scrap-repl [DOC]", "a prompt; without DOC, the last one used"),
      ("scrap-repl DOC COMMAND [WORD…]", "one command"),
      ("scrap-repl DOC < SCRIPT", "a command a line, up to the first error"),
    ],
    groups: [
      ("Notes", Verb.notes), ("Checklists", Verb.checklists), ("Attachments", Verb.attachments),
      ("Finding", Verb.finding),
      ("Organising", Verb.organizing), ("History", Verb.history), ("Other", [Help.verb, quit]),
    ])

  private static let quit: Verb = Verb(
    "quit", summary: "Leave the prompt, or end a script. Every step is saved already."
  ) { _, shell in
    shell.state.hasQuit = true
    return Report(json: [:] as Fields)
  }

  /// Sets up the process, runs `body` on its arguments, and exits with the status that comes of it.
  func main(_ body: (inout [Word], Console) throws -> Int32) -> Never {
    let console: Console = Console(environment: ProcessInfo.processInfo.environment)
    var words: [Word] = CommandLine.arguments.dropFirst().map { Word(text: $0) }
    do { exit(try body(&words, console)) } catch { exit(console.fail(error)) }
  }

  /// Reads a command's name and arguments from a shell's words. Without a name, only the global options are allowed.
  func command(from words: inout [Word]) throws -> (verb: Verb?, arguments: Arguments) {
    let verb: Verb? = try takeOperand(from: &words).map(verb(named:))
    let bare: Verb = Verb(name, summary: summary) { _, _ in Report(json: [:] as Fields) }
    return (verb, try Arguments(words, for: verb ?? bare, extra: Option.global, isLine: false))
  }
}

/// The whole of `scrap-pkg`.
package func runScrapPkg() -> Never {
  Program.pkg.main { words, console in
    let (verb, arguments): (Verb?, Arguments) = try Program.pkg.command(from: &words)
    let shell: Shell = try Shell(.pkg, arguments, console: console)
    guard let report = try shell.answer(arguments, about: verb) ?? verb.map({ try shell.run($0, arguments) }) else {
      try console.errors.write(Help.report(on: nil, in: .pkg).lines(console.errors))
      return 2
    }
    try console.show(report, asJSON: shell.printsJSON)
    return 0
  }
}
