/// The command reference and the man pages, from the verb table and the ``Guide``.
enum Manual {
  /// A part of a manual, in no format yet. In prose, backticks mark what is typed.
  enum Block {
    case heading(String, level: Int = 1)
    case paragraph(String)
    /// Names, each with what it means.
    case definitions([(name: String, meaning: String)], titles: (String, String))
    case command(Verb, example: String)
  }

  private static let texts: [(name: String, text: @Sendable () -> String)] = [
    ("reference", { reference.map(\.markdown).joined(separator: "\n\n") }), ("scrap-pkg.1", { manPage(of: .pkg) }),
    ("scrap-repl.1", { manPage(of: .repl) }), ("bash", { ShellCompletion.bash }), ("zsh", { ShellCompletion.zsh }),
  ]

  static var kinds: [String] { texts.map(\.name) }

  static func text(of kind: String) -> String? { texts.first { $0.name == kind }?.text() }

  private static var reference: [Block] {
    let programs: [Block] = [Program.repl, .pkg].flatMap { program in
      [.heading(program.name), usage(of: program), .paragraph(program.details)] + commands(of: program)
        + prompt(of: program, level: 2) + json(of: program, title: "JSON of \(program.name)", level: 2)
    }
    return [
      .heading("Commands", level: 0),
      .paragraph(
        "Use `scrap-repl` to \(Program.repl.summary), and `scrap-pkg` to \(Program.pkg.summary). `make reference` generates this page from their table of commands."
      ),
    ] + grammar + programs + process
  }

  private static func manPage(of program: Program) -> String {
    let other: Program = program.hasPrompt ? .pkg : .repl
    let parts: [[Block]] = [
      [.heading("Synopsis"), usage(of: program), .heading("Description"), .paragraph(program.details)], grammar,
      [.heading("Commands")], commands(of: program), prompt(of: program, level: 1),
      json(of: program, title: "JSON", level: 1), process, [.heading("See also"), .paragraph("`\(other.name)`(1)")],
    ]
    let head: [String] = [
      ".TH \(program.name.uppercased()) 1 \"\" \"Scrap \(Program.version)\" \"User Commands\"", ".nh", ".ad l",
      ".SH NAME",
      "\(program.name) \\- \(program.summary)",
    ]
    return (head + parts.joined().map(\.roff)).joined(separator: "\n")
  }

  private static var grammar: [Block] {
    [.heading("Grammar")] + Guide.grammar.map(Block.paragraph) + [
      .definitions(Guide.terms, titles: ("Term", "Stands for")), .heading("Options for every command"),
      .definitions(AnyParameter.global.map { ($0.synopsis, $0.summary) }, titles: ("Option", "Meaning")),
    ]
  }

  private static var process: [Block] {
    [
      .heading("Exit status"), .definitions(Guide.statuses, titles: ("Status", "Meaning")),
      .heading("Environment"), .definitions(Guide.variables, titles: ("Variable", "Meaning")),
    ]
  }

  private static func usage(of program: Program) -> Block {
    .definitions(program.usages.map { ($0.call, $0.meaning) }, titles: ("Usage", "Meaning"))
  }

  private static func commands(of program: Program) -> [Block] {
    program.groups.flatMap { group in
      [.heading(group.title, level: 2)] + group.verbs.map { .command($0, example: program.example(of: $0)) }
    }
  }

  private static func prompt(of program: Program, level: Int) -> [Block] {
    guard program.hasPrompt else { return [] }
    return [
      .heading("The prompt", level: level), .paragraph(Guide.prompt), .definitions(Guide.keys, titles: ("Key", "Does")),
    ]
  }

  private static func json(of program: Program, title: String, level: Int) -> [Block] {
    let rows: [(name: String, meaning: String)] = Guide.shapes(of: program).map { shape in
      let keys: String = "\(shape.isArray ? "an array of " : "")`{\(shape.keys.joined(separator: ", "))}`"
      return (
        shape.commands.joined(separator: ", "),
        [keys, shape.remark].compactMap(\.self).joined(separator: "; ")
      )
    }
    return [.heading(title, level: level), .paragraph(Guide.json), .definitions(rows, titles: ("Command", "Prints"))]
  }
}
