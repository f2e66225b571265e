extension AnyParameter {
  fileprivate static let when = Parameter<String>(
    "WHEN", .word, .moment, summary: "A step, a mark, a date or time, or an age such as 10m.")
  fileprivate static let markName = Parameter<String>("NAME", .rest, summary: "The mark's name.")
  fileprivate static let groupName = Parameter<String>("NAME", .rest, summary: "The name that the step will have.")
  fileprivate static let count = Parameter<Int?>("COUNT", summary: "How many commands. The default is 1.")
  static let force = Parameter<Bool>(
    option: "--force", summary: "Override a later edit that is in the way. It stays in history.")
}

extension Verb {
  static let history: [Verb] = [
    turn("undo", summary: "Take back the latest commands. Other programs' edits stay.") { try $0.undo($1, force: $2) },
    turn("redo", summary: "Repeat the commands that were undone last.") { try $0.redo($1, force: $2) },

    listSteps, diff, blame, revert,

    Verb(
      "restore", .when, .noteName,
      summary: "Bring the document, or one note, back to how it was.",
      details:
        "It reaches abandoned branches and deleted notes too, and can itself be undone. Step 0 is the state before the first step.",
      options: [.note, .force], example: "10m Packing", effect: .writes
    ) { input, context in
      let moment: Moment = try context.moment(named: input[.when])
      let note: TreePath? = try context.optionalNote(input, mayBeDeleted: true)
      return try context.perform(named: "Restore", input) { transaction in
        guard let note else { return try transaction.restoring.restore(moment, only: nil, force: input[.force]) }
        return try Notebook.restore(note, to: moment, force: input[.force], in: transaction)
      }
    },

    Verb(
      "mark", .markName, summary: "Name the present state, for restore and --at.", example: "draft", effect: .writes
    ) { input, context in
      let name: String = input[.markName]
      guard !name.isEmpty, !Context.isStepLabel(name) else {
        throw UsageError("a mark's name cannot be empty or a number, which names a step")
      }
      return try context.change(input) {
        try context.document.mark(name)
        return MarkResult(name: name)
      }
    },

    Verb(
      "begin", .groupName, summary: "Gather the next commands into one step. Nothing is saved until commit.",
      example: "Plan the weekend"
    ) { input, context in
      try context.document.beginGroup(input[.groupName])
      return GroupResult(name: input[.groupName], isOpen: true)
    },

    Verb("commit", summary: "Save the open group as one step.", effect: .writes) { input, context in
      let name: String = try context.document.openGroups.last ?? ""
      return try context.perform(named: name, input) { try $0.endGroup() }
    },

    Verb("cancel", summary: "Drop the open group and all its edits.") { _, context in
      let name: String = try context.document.openGroups.last ?? ""
      try context.document.cancelGroup()
      return GroupResult(name: name, isOpen: false)
    },

    forget, trim,

    Verb(
      "resolve", summary: "Merge the conflict copies that a sync tool has made, as one step.",
      details: "Where lines really clash, both texts are kept and shown.", effect: .writes
    ) { input, context in
      try context.change(input) { ChangeResult(merge: try context.document.resolveConflictCopies(), name: "Resolve") }
    },
  ]

  private static func turn(
    _ name: String, summary: String, _ body: @escaping @Sendable (Document, Int, Bool) throws -> [Step]
  ) -> Verb {
    Verb(name, .count, summary: summary, options: [.force], example: "3", effect: .writes) {
      input, context in
      let count: Int = try input[.count] ?? 1
      return try context.change(input) {
        let steps: [Step]
        do { steps = try body(context.document, count, input[.force]) } catch let error as ScrapError
          where error.code == .nothingToUndo && name == "undo"
        {
          guard let newest = try context.document.history(limit: 1).steps.first, newest.kind == .outside else {
            throw error
          }
          throw ScrapError(error.code, error.description, hint: UndoResult.advice(onOutsideStep: newest.label))
        }
        steps.forEach(context.follow)
        let turns: [UndoResult.Turn] = try steps.map { step in
          let command: Step? = try step.target.flatMap(context.document.step)
          return UndoResult.Turn(
            step: StepRecord(step), command: command.map(StepRecord.init), changedNothing: step.changes.isEmpty)
        }
        let passed: Step? = try steps.last.flatMap { step in
          try step.kind == .undo ? context.document.withTransaction { try $0.undoing.outsideStep(passedBy: step) } : nil
        }
        return UndoResult(isRedo: name == "redo", turns: turns, ranOut: steps.count < count, passedOver: passed?.label)
      }
    }
  }
}
