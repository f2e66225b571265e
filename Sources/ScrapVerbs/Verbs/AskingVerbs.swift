extension AnyParameter {
  static let by = Parameter<String?>(
    option: "--by", value: "NAME", summary: "Only the steps of this author. An empty name stands for nobody.")
  static let since = Parameter<String?>(
    option: "--since", value: "WHEN", .moment, summary: "Only what came after this.")
  static let until = Parameter<String?>(
    option: "--until", value: "WHEN", .moment, summary: "Only what had happened by then.")
  static let onlyNote = Parameter<String?>(
    option: "--note", short: "-n", value: "NOTE", .note, summary: "Keep to this note.")
  package static let stat = Parameter<Bool>(
    option: "--stat", isForDisplay: true, summary: "Show only how many lines came and went in each file.")
  package static let words = Parameter<Bool>(
    option: "--words", isForDisplay: true, summary: "Break lines wherever the step changes, not only the author.")

  fileprivate static let find = Parameter<String?>(
    option: "--find", value: "TEXT", summary: "Only the steps that added or removed this phrase.")
  fileprivate static let last = Parameter<Int?>(
    option: "--last", value: "COUNT", summary: "Show only the newest steps.")
  fileprivate static let unfolded = Parameter<Bool>(option: "--all", summary: "Give each save a line of its own.")
  fileprivate static let from = Parameter<String?>(
    "FROM", .word, .moment, key: "step", summary: "Alone, a step or a range such as 12-40. With TO, any moment.")
  fileprivate static let to = Parameter<String?>("TO", .word, .moment, summary: "The moment to compare FROM with.")
}

extension Verb {
  static let listSteps = Verb(
    "history", .noteName, summary: "List every step, or those of one note, newest first.",
    details: "A run of saves to one note takes one line, with the words that came and went. Filters combine.",
    options: [.note, .by, .since, .until, .find, .last, .unfolded], example: "Packing"
  ) { input, context in
    let filter: StepFilter = try context.stepFilter(input)
    return try context.document.withTransaction { transaction in
      var search: PhraseSearch? = try input[.find].map { try PhraseSearch(for: $0, in: transaction) }
      let test: Listing.Test? = search == nil ? nil : { try search?.steps(among: $0) ?? [] }
      let history: History = try transaction.listing.history(matching: filter, limit: input[.last], where: test)
      var result = HistoryResult(history, isFiltered: filter != StepFilter() || search != nil)
      if context.wantsSummaries {
        result.summaries = try StepSummary.all(
          of: history, folding: !input[.unfolded], found: search?.found, in: transaction)
      }
      return result
    }
  }

  static let diff = Verb(
    "diff", .from, .to, summary: "Show what a step changed, or the net change between two moments.",
    details: "FROM alone is a STEP, and with TO each is a WHEN. Without TO, --since compares with the present.",
    options: [.since, .until, .onlyNote, .stat], example: "12"
  ) { input, context in
    let note: TreePath? = try context.optionalNote(input, mayBeDeleted: true)
    if input.has(.from), input.has(.since) || input.has(.until) {
      throw UsageError.conflicting("FROM", "--since and --until")
    }
    if let label = input[.from], !input.has(.to) {
      let steps: [Step] = try context.steps(named: label)
      let differences: [FileDifference] =
        try steps.count == 1 && note == nil
        ? context.document.differences(in: steps[0].id)
        : context.document.withTransaction { try $0.comparing.differences(in: steps, of: note) }
      return DiffResult(step: steps.count == 1 ? StepRecord(steps[0]) : nil, files: try differences.map(FileDiff.init))
    }
    guard let start = input[.from] ?? input[.since] else {
      throw UsageError("diff needs a STEP, FROM and TO, or --since WHEN")
    }
    let differences: [FileDifference] = try context.document.differences(
      from: context.moment(named: start), to: (input[.to] ?? input[.until]).map(context.moment(named:)), of: note)
    return DiffResult(step: nil, files: try context.options.files.parallelMap(differences, FileDiff.init))
  }

  static let blame = Verb(
    "blame", .noteName, summary: "Show which step, and whose, wrote each line and word of a note.",
    details: "Text keeps its step through renames, when its line moves, and when undo brings it back.",
    options: [.note, .words], example: "Packing", effect: .reads
  ) { input, context in
    BlameResult(try context.notebook.blame(context.note(input)))
  }
}
