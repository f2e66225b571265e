extension Option {
  fileprivate static let before: Option = Option(
    "--before", value: "WHEN", .moment, summary: "Drop the steps before this.")
  fileprivate static let keep: Option = Option(
    "--keep", value: "COUNT", summary: "Keep only enough steps to undo this many commands.")
}

extension Verb {
  static let forget: Verb = Verb(
    "forget", .note, summary: "Remove every trace of a note from history and from this machine's cache.",
    details:
      "Delete the note first: one that is still there keeps its file and loses only its past. The prompt's own history is cleared too.",
    options: [.yes], example: "Passwords --yes", effect: .writes, waits: true
  ) { arguments, shell in
    let note: TreePath = try shell.note(arguments, mayBeDeleted: true)
    let exists: Bool = try shell.notebook.read { try $0.entry(at: note) != nil }
    return try erase(arguments, shell, name: "Forget", describe: { "\(note) from \($0.counting("step")) of history" }) {
      try shell.notebook.forget(note)
    }
    .noting("\(note) itself is still there. To leave no trace, \"delete\" it and forget it again.", if: exists)
    .noting(
      "A cache from earlier runs keeps the note until the next run without --no-cache.",
      if: shell.options.cacheFolder == nil)
  }

  static let trim: Verb = Verb(
    "trim", summary: "Drop old steps, by age or by count.", options: [.before, .keep, .yes],
    example: "--before 90d --yes", effect: .writes, waits: true
  ) { arguments, shell in
    guard arguments.has(.before) != arguments.has(.keep) else {
      throw UsageError("trim needs either --before WHEN or --keep COUNT")
    }
    let moment: Moment? = try arguments[.before].map(shell.moment(named:))
    let levels: Int = try arguments.number(arguments[.keep], called: "COUNT", in: 0...Int.max) ?? 0
    return try erase(arguments, shell, name: "Trim", describe: { "the oldest \($0.counting("step"))" }) {
      try moment.map(shell.document.trim(before:)) ?? shell.document.trim(keeping: levels)
    }
  }

  /// Tries an erasure out, says what would go, and does it for good once the user agrees.
  private static func erase(
    _ arguments: Arguments, _ shell: Shell, name: String, describe: (Int) -> String, _ body: () throws -> [Step]
  ) throws -> Report {
    func report(_ line: String, _ steps: [Step]) -> Report {
      Report("\(line)", json: ["step": nil, "name": name, "paths": [String](), "steps": steps.map(\.label)] as Fields)
    }
    if !arguments.has(.yes) || arguments.has(.dryRun) {
      var steps: [Step] = []
      _ = try shell.document.preview { steps = try body() }
      guard !steps.isEmpty else { return report("History holds nothing to remove.", []) }
      let table: Table = Table(
        [.init(alignment: .right), .init(alignment: .right), .init()],
        rows: steps.suffix(10).reversed().map { ["\($0.label)", "\($0.time.brief)", "\($0.headline)"] })
      let listing: [String] =
        table.lines(width: nil).map { "  " + $0.plain } + (steps.count > 10 ? ["  and \(steps.count - 10) older"] : [])
      if arguments.has(.dryRun) {
        return listing.reduce(report("This would remove \(describe(steps.count)):", steps)) { $0.noting($1) }
      }
      for line in listing { shell.console.notice(StyledText(line)) }
      try shell.confirm("this removes \(describe(steps.count)), and cannot be undone")
    }
    let steps: [Step] = try body()
    return report(steps.isEmpty ? "History holds nothing to remove." : "Removed \(describe(steps.count)).", steps)
  }
}
