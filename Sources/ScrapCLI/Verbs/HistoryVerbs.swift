extension Option {
  fileprivate static let override: Option = Option(
    "--force", summary: "Override a later edit that is in the way. It stays in history.")
  fileprivate static let last: Option = Option("--last", value: "COUNT", summary: "Show only the newest steps.")
}

extension Verb {
  static let history: [Verb] = [
    turn("undo", summary: "Take back the latest commands. Other programs' edits stay.") { try $0.undo($1, force: $2) },
    turn("redo", summary: "Repeat the commands that were undone last.") { try $0.redo($1, force: $2) },

    Verb(
      "history", Operand.note.optional, summary: "List every step, or those of one note, newest first.",
      options: [.note, .last], example: "Packing"
    ) { arguments, shell in
      let history: History = try shell.document.history(of: shell.optionalNote(arguments, mayBeDeleted: true))
      return Report(history: history, limit: try arguments.number(arguments[.last], called: "COUNT"))
    },

    Verb("diff", .one("STEP"), summary: "Show what a step changed.", example: "12") { arguments, shell in
      let step: Step = try shell.document.step(labelled: arguments["STEP"])
      let heading: StyledText = "\("Step \(step.label)", .cyan) \(step.time.localTime, .dim) \(step.headline, .bold)"
      return try Report(differences: shell.document.differences(in: step.id), heading: heading, extra: step.fields)
    },

    Verb(
      "revert", .one("STEP"), summary: "Take back any one step, and keep the later ones.", options: [.override],
      example: "12", effect: .writes
    ) { arguments, shell in
      let step: Step = try shell.document.step(labelled: arguments["STEP"])
      return try shell.change(arguments) {
        let performed: Performed = try shell.document.withTransaction {
          try $0.undoing.revert(step.id, force: arguments.has(.override))
        }
        return try shell.report(performed.step, name: "Revert \(step.label)", edits: performed.edits)
      }
    },

    Verb(
      "restore", .one("WHEN", .moment), Operand.note.optional,
      summary: "Bring the document, or one note, back to how it was.",
      details:
        "It reaches abandoned branches and deleted notes too, and can itself be undone. Step 0 is the state before the first step.",
      options: [.note, .override], example: "10m Packing", effect: .writes
    ) { arguments, shell in
      let (moment, force): (Moment, Bool) = (try shell.moment(named: arguments["WHEN"]), arguments.has(.override))
      let note: TreePath? = try shell.optionalNote(arguments, mayBeDeleted: true)
      return try shell.change(arguments) {
        try shell.report(
          note.map { try shell.notebook.restore($0, to: moment, force: force) }
            ?? shell.document.restore(moment, force: force), name: "Restore")
      }
    },

    Verb(
      "mark", .text("NAME"), summary: "Name the present state, for restore and --at.", example: "draft", effect: .writes
    ) { arguments, shell in
      let name: String = arguments["NAME"]
      guard !name.isEmpty, !Shell.isStepLabel(name) else {
        throw UsageError("a mark's name cannot be empty or a number, which names a step")
      }
      return try shell.change(arguments) {
        try shell.document.mark(name)
        return Report(
          "Marked this state as \"\(name)\"", json: ["step": nil, "name": name, "paths": [String]()] as Fields)
      }
    },

    Verb(
      "begin", .text("NAME"), summary: "Gather the next commands into one step. Nothing is saved until commit.",
      example: "Plan the weekend"
    ) { arguments, shell in
      try shell.document.beginGroup(arguments["NAME"])
      return Report(json: ["group": arguments["NAME"]])
    },

    Verb("commit", summary: "Save the open group as one step.", effect: .writes) { arguments, shell in
      let name: String = try shell.document.openGroups.last ?? ""
      return try shell.change(arguments) {
        let performed: Performed = try shell.document.withTransaction { try $0.endGroup() }
        return try shell.report(performed.step, name: name, edits: performed.edits)
      }
    },

    Verb("cancel", summary: "Drop the open group and all its edits.") { _, shell in
      let name: String = try shell.document.openGroups.last ?? ""
      try shell.document.cancelGroup()
      return Report("Dropped the group \"\(name)\"", json: ["step": nil, "name": name, "paths": [String]()] as Fields)
    },

    forget, trim,

    Verb(
      "resolve", summary: "Merge the conflict copies that a sync tool has made, as one step.",
      details: "Where lines really clash, both texts are kept and shown.", effect: .writes
    ) { arguments, shell in
      try shell.change(arguments) { Report(merge: try shell.document.resolveConflictCopies(), name: "Resolve") }
    },
  ]

  private static func turn(
    _ name: String, summary: String, _ body: @escaping @Sendable (Document, Int, Bool) throws -> [Step]
  ) -> Verb {
    Verb(name, Operand.one("COUNT").optional, summary: summary, options: [.override], example: "3", effect: .writes) {
      arguments, shell in
      let count: Int = try arguments.number(arguments.optional("COUNT"), called: "COUNT") ?? 1
      return try shell.change(arguments) {
        let steps: [Step] = try body(shell.document, count, arguments.has(.override))
        steps.forEach(shell.follow)
        return Report(turns: try steps.map { ($0, try $0.target.flatMap(shell.document.step)) })
          .noting("There was no more to \(name).", if: steps.count < count)
      }
    }
  }
}
