import CSystem

extension Program {
  static let pkg = Program(
    name: "scrap-pkg", summary: "pack, check, convert and merge Scrap documents",
    details:
      "A Scrap document is a folder of Markdown notes with their undo history, or one zip archive of the same. Nothing that exists is overwritten without `--force`, and a failed command leaves no partial output.",
    usages: [("scrap-pkg COMMAND [WORD…]", "run one command")],
    groups: VerbGroup.documents + [VerbGroup("Other", [.manual, .help])])

  static let repl = Program(
    name: "scrap-repl", summary: "edit the notes of a Scrap document, with undo",
    details:
      "A command acts on the open note, which `new` and `open` set, on `-n NOTE`, or on every match of `--where QUERY` as a single step. One-command runs and scripts start with no note open. Each step is on disk before it is reported, so there is no need to save, and a command that changes nothing records no step. A missing DOC is made by the prompt, by a script, and by the commands that make notes.",
    usages: [
      ("scrap-repl [DOC]", "a prompt; without DOC, the last one used"),
      ("scrap-repl DOC COMMAND [WORD…]", "one command"),
      ("scrap-repl DOC < SCRIPT", "a command a line, up to the first error"),
    ],
    groups: VerbGroup.notebook + [
      VerbGroup("Other programs", [.serve, .watch, .run, .mcp]), VerbGroup("Other", [.help, .quit]),
    ],
    hasPrompt: true)

  /// Sets up the process, runs `body` on its arguments, and exits with the status that comes of it.
  func main(_ body: (inout [Word], Console) throws -> Int32) -> Never {
    let console = Console(environment: ProcessInfo.processInfo.environment)
    scrap_ignore_write_signals()
    Database.claimForProcess()
    console.expectInterruption()
    do {
      var words: [Word] = try Self.arguments()
      if words.first?.text == ShellCompletion.request {
        exit(try ShellCompletion.answer(words.dropFirst().map(\.text), for: self, console: console))
      }
      exit(try body(&words, console))
    } catch {
      exit(console.fail(error))
    }
  }

  /// Mending bytes that are not UTF-8 would store other text, or name another file, than the user meant.
  private static func arguments() throws -> [Word] {
    try zip(0..., CommandLine.arguments).dropFirst().map { index, text in
      guard CommandLine.unsafeArgv[index].flatMap({ String(validatingCString: $0) }) != nil else {
        throw UsageError.notUTF8(text)
      }
      return Word(text: text)
    }
  }

  /// Reads a command's name and arguments from a shell's words. Without a name, it takes the global options and an author.
  func command(from words: inout [Word]) throws -> (verb: Verb?, arguments: Arguments) {
    let verb: Verb? = try takeOperand(from: &words).map(verb(named:))
    let bare = Verb(name, summary: summary, options: hasPrompt ? [.author] : []) { _, _ in QuitResult() }
    return (verb, try Arguments(words, for: verb ?? bare, extra: AnyParameter.global, isLine: false))
  }
}

/// The whole of `scrap-pkg`.
package func runScrapPkg() -> Never {
  Program.pkg.main { words, console in
    let (verb, arguments): (Verb?, Arguments) = try Program.pkg.command(from: &words)
    let shell = try Shell(.pkg, arguments, console: console)
    guard let report = try shell.answer(arguments, about: verb) ?? verb.map({ try shell.run($0, arguments) }) else {
      try console.errors.write(Help.report(on: nil, in: .pkg).lines(console.errors))
      return 2
    }
    try console.show(report, asJSON: shell.printsJSON)
    return 0
  }
}
