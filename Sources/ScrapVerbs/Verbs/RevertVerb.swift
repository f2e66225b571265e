extension AnyParameter {
  fileprivate static let steps = Parameter<[String]?>(
    "STEP", .rest, key: "steps", summary: "Steps' labels as history shows them, or ranges such as 12-40.")
  fileprivate static let skipConflicts = Parameter<Bool>(
    option: "--skip-conflicts", summary: "Leave alone each file in which a later edit is in the way, and name it.")
}

extension Verb {
  static let revert = Verb(
    "revert", .steps, summary: "Take back any steps as one, and keep the later ones.",
    details: "It takes back what history lists with the same options. The open note does not narrow it.",
    options: [.by, .since, .until, .onlyNote, .skipConflicts, .force], example: "12", effect: .writes
  ) { input, context in
    if input[.force] && input[.skipConflicts] { throw UsageError.conflicting("--force", "--skip-conflicts") }
    let isFiltered: Bool = input.has(.by) || input.has(.since) || input.has(.until)
    guard input.has(.steps) || isFiltered else { throw UsageError("revert needs a STEP, --by, --since or --until") }
    let filter: StepFilter = try context.stepFilter(input)
    var steps: [Step] = try input[.steps]?.flatMap(context.steps(named:)) ?? []
    if filter != StepFilter() {
      let named: Set<Step.ID> = Set(steps.map(\.id))
      let listed: [Step] = try context.document.withTransaction { try $0.listing.steps(matching: filter) }
        .filter { named.isEmpty || named.contains($0.id) }
      // A named step may be about an earlier note of that name.
      steps = listed.isEmpty && !isFiltered ? steps.filter { filter.path.map($0.paths.contains) == true } : listed
    }
    guard let newest = steps.first else {
      throw ScrapError(.notFound, "no step matches, so there is nothing to revert", remedy: .listSteps)
    }
    let name: String = "Revert \(steps.count == 1 ? newest.label : steps.count.counting("step"))"
    func perform(_ body: (Transaction) throws -> Performed) throws -> ChangeResult {
      try context.perform(named: name, input) { transaction in
        let performed: Performed = try body(transaction)
        try context.notebook.warnOfLinks(brokenBy: performed.edits)
        return performed
      }
    }
    guard steps.count > 1 || filter != StepFilter() || input[.skipConflicts] else {
      return try perform { try $0.undoing.revert(newest.id, force: input[.force]) }
    }
    let policy: RevertPolicy = input[.force] ? .force : input[.skipConflicts] ? .skip : .refuse
    var skipped: [TreePath] = []
    var result: ChangeResult = try perform { transaction in
      let reverted: (performed: Performed, skipped: [TreePath]) = try transaction.reverting.revert(
        steps, only: filter.path, policy: policy)
      skipped = reverted.skipped
      return reverted.performed
    }
    if policy == .skip { result.skipped = skipped }
    return result
  }
}
