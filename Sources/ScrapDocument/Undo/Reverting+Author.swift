// Undo for one of several authors. History alone says what is left to take back, so it outlasts any process.
extension Reverting {
  /// Reverts the acting author's newest command that is still in effect, or with `wanted` that one.
  ///
  /// Reverts are not themselves taken back, so each call goes one command further.
  package func takeBackOwn(_ wanted: Step.ID?) throws -> (performed: Performed, step: Step) {
    let author: String = Document.actingAuthor ?? transaction.options.author ?? ""
    for step in try commandsInEffect(by: author) where wanted == nil || wanted == step.id {
      let performed: Performed = try revert([step], only: nil, policy: .refuse).performed
      if !performed.edits.isEmpty { return (performed, step) }
      transaction.warn("step \(step.label) is passed over: what it changed has been changed back", about: step.paths)
    }
    throw ScrapError(
      .nothingToUndo,
      wanted == nil ? "no step by \"\(author)\" is left to undo" : "that is no step by \"\(author)\" that is in effect",
      hint: "only your own steps can be undone; \"history\" shows who made each")
  }

  /// An author's commands that nobody has undone or reverted, newest first.
  private func commandsInEffect(by author: String) throws -> [Step] {
    try scanner.noticeAll()
    guard let oldest = try index.positions(before: .end, from: 0, limit: .max, where: { $0.by == author }).last else {
      return []
    }
    let undone: Set<Step.ID> = try index.undoneCommands(from: oldest.number)
    let since: [Position] = try index.positions(before: .end, from: oldest.number, limit: .max) { _ in true }
    var reverted: Set<Step.ID> = []
    var commands: [Step] = []
    for step in try index.steps(at: since[...]) where step.kind == .command {
      guard !undone.contains(step.id), !reverted.contains(step.id) else { continue }
      let targets: [Step.ID] = step.changes.flatMap(\.reverts) + [step.target].compactMap(\.self)
      reverted.formUnion(targets)
      if targets.isEmpty, step.by == author, transaction.confinement?.admits(step) != false { commands.append(step) }
    }
    return commands
  }
}
