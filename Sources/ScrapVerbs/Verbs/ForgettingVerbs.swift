extension AnyParameter {
  fileprivate static let before = Parameter<String?>(
    option: "--before", value: "WHEN", .moment, summary: "Drop the steps before this.")
  fileprivate static let keep = Parameter<Int?>(
    option: "--keep", value: "COUNT", range: 0...Int.max, summary: "Keep only enough steps to undo this many commands.")
  fileprivate static let phrase = Parameter<String?>(
    option: "--text", value: "PHRASE",
    summary: "Remove only the versions that hold this, in any file, and keep the rest.")
  fileprivate static let yes = Parameter<Bool>(option: "--yes", summary: "Do not ask first.")
}

extension Verb {
  static let forget = Verb(
    "forget", .noteName,
    summary: "Remove every trace of a note or a phrase from history and from this machine's cache.",
    details:
      "Delete the note, or take the phrase out, first: a note that is still there keeps its file and loses only its past. The prompt's own history is cleared too.",
    options: [.phrase, .yes], example: "Passwords --yes", effect: .writes, waits: true
  ) { input, context in
    guard input.has(.noteName) != input.has(.phrase) else {
      throw UsageError("forget needs either NOTE or --text PHRASE")
    }
    if let phrase = input[.phrase] {
      let plan = ErasureResult(note: nil, isOfText: true, missesCache: context.options.cacheFolder == nil)
      return try erase(plan, input, context) { try context.notebook.forget(text: phrase) }
    }
    let note: TreePath = try context.note(input, mayBeDeleted: true)
    let exists: Bool = try context.notebook.read { try $0.entry(at: note) != nil }
    let plan = ErasureResult(note: note, keepsFile: exists, missesCache: context.options.cacheFolder == nil)
    return try erase(plan, input, context) { try context.notebook.forget(note) }
  }

  static let trim = Verb(
    "trim", summary: "Drop old steps, by age or by count.", options: [.before, .keep, .yes],
    example: "--before 90d --yes", effect: .writes, waits: true
  ) { input, context in
    guard input.has(.before) != input.has(.keep) else {
      throw UsageError("trim needs either --before WHEN or --keep COUNT")
    }
    let moment: Moment? = try input[.before].map(context.moment(named:))
    let levels: Int = try input[.keep] ?? 0
    return try erase(ErasureResult(note: nil), input, context) {
      try moment.map(context.document.trim(before:)) ?? context.document.trim(keeping: levels)
    }
  }

  /// Tries an erasure out, tells the client what would go, and does it for good once the client agrees.
  private static func erase(_ plan: ErasureResult, _ input: Input, _ context: Context, _ body: () throws -> [Step])
    throws -> ErasureResult
  {
    var erasure: ErasureResult = plan
    if !input[.yes] || input[.dryRun] {
      _ = try context.document.preview { erasure.steps = try body().map(StepRecord.init) }
      // The prompt's own history may hold a phrase that no step does.
      guard !erasure.steps.isEmpty || erasure.isOfText, !input[.dryRun] else { return erasure }
      if !erasure.steps.isEmpty { try context.client.confirm(erasure) }
    }
    erasure.steps = try body().map(StepRecord.init)
    erasure.isDone = true
    return erasure
  }
}
