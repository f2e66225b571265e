/// Undoes, redoes and reverts.
package struct Undoing: Operation {
  let transaction: Transaction

  /// The steps that the next `count` undos or redos take back, in that order. A run of commands counts as one.
  func next(_ wanted: UndoStack.Standing, count: Int) throws -> [Step] {
    try turns(wanted, count: count).flatMap(\.self)
  }

  /// The same steps, for each undo or redo.
  func turns(_ wanted: UndoStack.Standing, count: Int) throws -> [[Step]] {
    var turns: [[Step.ID]] = []
    var run: Step.Run?
    try index.read(wanted) { id, own in
      if run == nil || own != run { turns.append([]) }
      guard turns.count <= count else { return false }
      turns[turns.count - 1].append(id)
      run = own
      return turns.count < count || run != nil
    }
    return try turns.prefix(count).map { try $0.compactMap(index.step) }
  }

  /// The run for a new command: that of the latest command, if it has the same key and nothing was undone since.
  func run(for key: String) throws -> Step.Run {
    let new = Step.Run(key: key)
    return try index.latestRun().flatMap { $0.hasSameKey(as: new) ? $0 : nil } ?? new
  }

  /// Undoes or redoes up to `count` commands, a step each: all of them or none.
  func turnBack(_ kind: Step.Kind, count: Int, force: Bool) throws -> [Step] {
    try transaction.workspace.requireNoGroup(to: kind.description)
    guard count > 0 else { return [] }
    let steps: [Step] = try next(kind == .undo ? .undoable : .redoable, count: count)
    guard !steps.isEmpty else { throw ScrapError.nothingTo(kind) }
    // What is noticed stays recorded even if the undo fails, since the error names it.
    for step in steps { try noticeFiles(of: step) }
    try recorder.seal()
    return try transaction.atomically {
      try steps.enumerated().map { done, step in
        try transaction.options.files.report(kind == .undo ? "Undoing" : "Redoing", done, of: steps.count)
        let reversal = try Reversal(of: step, in: transaction)
        let edits: [FileEdit] = try edits(
          of: reversal, to: kind.description, step: index.step(step.command) ?? step, force: force)
        let joins: [TreePath: [FileChange.ID]] = Dictionary(reversal.keptPaths.map { ($0, []) }) { first, _ in first }
        return try transaction.record(
          kind, name: step.name, edits: edits, details: StepDetails(target: step.command, joins: joins, run: step.run))
      }
    }
  }

  /// The newest outside step that an undo left in place, though it came after what was undone.
  package func outsideStep(passedBy undo: Step) throws -> Step? { try index.outsideStep(passedBy: undo) }

  package func revert(_ id: Step.ID, force: Bool) throws -> Performed {
    let step: Step = try transaction.moments.step(id)
    try noticeFiles(of: step)
    let edits: [FileEdit] = try edits(of: Reversal(of: step, in: transaction), to: "revert", step: step, force: force)
    var work = FileTree(over: files, limits: transaction.limits)
    try work.apply(edits)
    return try transaction.perform(
      "Revert \(step.label): \(step.name)", edits: work.finish(), details: StepDetails(target: id))
  }

  /// Records outside edits to a step's files, under whatever names they have had since.
  private func noticeFiles(of step: Step) throws {
    try scanner.notice(step.paths)
    let moved: [TreePath] = try step.paths.filter { path in
      try step.mergedBy != nil || (index.hasDeparture(from: path) && index.lastOutcome(at: path)?.step != step.id)
    }
    if !moved.isEmpty { try scanner.notice(Array(index.family(of: moved).paths)) }
  }

  /// The edits of a reversal, unless it must be refused. Errors call it by `step`.
  private func edits(of reversal: Reversal, to action: String, step: Step, force: Bool) throws -> [FileEdit] {
    let replay: Replay = reversal.replay
    if !force {
      if let path = reversal.awaitedPath { throw ScrapError.notArrived(action, step, path: path) }
      if let first = replay.conflicts.first {
        throw ScrapError.conflict(action, step, replay.conflicts, obstacle: try reversal.obstacle(to: first))
      }
      if let lost = replay.edits.first(where: { $0.after?.entry.isMissingContent == true }) {
        throw ScrapError.notInHistory(lost.path).prefixed("cannot \(action) \(step.title)")
      }
    }
    for conflict in replay.conflicts {
      warn("\(conflict) since \(step.title); that is overridden, and stays in history")
    }
    for path in reversal.unchangedPaths { warn("\(path) does not show what \(step.title) did, so it is left as it is") }
    transaction.warnOfJoinedLines(in: replay)
    return force ? withoutUnreadable(replay.edits) : replay.edits
  }

  /// Leaves out, with a warning, each edit whose content history cannot supply.
  func withoutUnreadable(_ edits: [FileEdit]) -> [FileEdit] {
    edits.filter { edit in
      guard let source = edit.after?.entry.content?.source,
        source is MissingContent || source is MissizedContent || source is PieceText || source is StoredAttachment
      else { return true }
      do { try source.stream { _ in } } catch {
        warn("left out: \(error)")
        return false
      }
      return true
    }
  }
}
