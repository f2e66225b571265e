/// Help on the screen, from the verb table.
enum Help {
  static func report(on verb: Verb?, in program: Program) -> Report {
    let verbs: [Verb] = verb.map { [$0] } ?? program.verbs
    return Report(
      json: verbs.map {
        ["name": $0.name, "usage": $0.synopsis, "summary": $0.summary, "options": $0.options.map(\.name)] as Fields
      }
    ) { terminal in
      let width: Int = min(terminal.columns, 100)
      return verb.map { lines(on: $0, in: program, width: width) } ?? overview(of: program, width: width)
    }
  }

  /// The terms that a verb's operands and options use.
  static func terms(of verb: Verb) -> [(name: String, meaning: String)] {
    Guide.terms.filter { (verb.operands.map(\.name) + verb.options.compactMap(\.valueName)).contains($0.name) }
  }

  private static func overview(of program: Program, width: Int) -> [StyledText] {
    // A line for each verb if that fits one screen, and otherwise only their names.
    let commands: [(String, String)] =
      program.verbs.count <= 16
      ? program.verbs.map { ($0.name, $0.summary) }
      : program.groups.map { ($0.title, $0.verbs.map(\.name).joined(separator: " ")) }
    let footer: StyledText =
      "\"help COMMAND\" explains one. For any: \(AnyParameter.global.prefix(3).map(\.name).joined(separator: ", ")), --version."
    return ["\(program.name, .bold): \(program.summary)"] + columns(program.usages, width: width, style: .plain) + [""]
      + columns(commands, width: width) + [""] + footer.wrapped(to: width)
  }

  private static func lines(on verb: Verb, in program: Program, width: Int) -> [StyledText] {
    let parts: [[StyledText]] = [
      [StyledText(verb.synopsis, .bold)]
        + StyledText(verb.explanation.filter { $0 != "`" }).wrapped(to: width),
      columns(verb.options.map { ($0.synopsis, $0.summary) }, width: width),
      columns(terms(of: verb).map { ($0, $1.filter { $0 != "`" }) }, width: width, style: .plain),
      ["\("Example:", .dim) \(program.example(of: verb))"],
    ]
    return Array(parts.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  private static func columns(_ rows: [(String, String)], width: Int, style: Style = .bold) -> [StyledText] {
    var table = Table(
      [.init(), .init(minimumWidth: 20)], rows: rows.map { [StyledText($0, style), StyledText($1)] })
    table.wrapsCells = true
    return table.lines(width: width - 2).map { "  " + $0 }
  }
}

extension Program {
  /// A verb's example as it is typed: at the prompt for `scrap-repl`, and in a shell for `scrap-pkg`.
  func example(of verb: Verb) -> String {
    [hasPrompt ? "" : name, verb.name, verb.example].filter { !$0.isEmpty }.joined(separator: " ")
  }
}
