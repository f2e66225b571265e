extension Session {
  /// The steps that the next undos or redos take back, in that order.
  func next(_ wanted: UndoStack.Standing, count: Int) throws -> [Step] {
    var ids: [Step.ID] = []
    try index.readStandings { id, standing, stack in
      if standing == wanted { ids.append(id) }
      return ids.count < count && (wanted == .undoable || stack.allowsRedo)
    }
    return try ids.compactMap(index.step)
  }

  /// Undoes or redoes up to `count` commands, a step each: all of them or none.
  func turnBack(_ kind: Step.Kind, count: Int, force: Bool) throws -> [Step] {
    try requireNoGroup(to: kind.description)
    guard count > 0 else { return [] }
    let steps: [Step] = try next(kind == .undo ? .undoable : .redoable, count: count)
    guard !steps.isEmpty else { throw ScrapError.nothingTo(kind) }
    // What is noticed stays recorded even if the undo fails, since the error names it.
    for step in steps { try noticeFiles(of: step) }
    try seal()
    return try atomically {
      try steps.enumerated().map { done, step in
        try options.files.report(kind == .undo ? "Undoing" : "Redoing", done, of: steps.count)
        let reversal = try Reversal(of: step, in: self)
        let edits: [FileEdit] = try edits(
          of: reversal, to: kind.description, step: index.step(step.command) ?? step, force: force)
        let joins: [TreePath: [FileChange.ID]] = Dictionary(reversal.keptPaths.map { ($0, []) }) { first, _ in first }
        return try record(kind, name: step.name, edits: edits, details: StepDetails(target: step.command, joins: joins))
      }
    }
  }

  func revert(_ id: Step.ID, force: Bool) throws -> Step? {
    let step: Step = try step(id)
    try noticeFiles(of: step)
    let edits: [FileEdit] = try edits(of: Reversal(of: step, in: self), to: "revert", step: step, force: force)
    var work = FileTree(over: files, limits: limits)
    try work.apply(edits)
    return try perform("Revert \(step.label): \(step.name)", edits: work.finish(), details: StepDetails(target: id))
  }

  func requireNoGroup(to action: String) throws {
    if let group = state.groups.last { throw ScrapError.groupIsOpen(group.name, action: action) }
  }

  /// Records outside edits to a step's files, under whatever names they have had since.
  private func noticeFiles(of step: Step) throws {
    try notice(step.paths)
    let moved: [TreePath] = try step.paths.filter { path in
      try step.mergedBy != nil || (index.hasDeparture(from: path) && index.lastOutcome(at: path)?.step != step.id)
    }
    if !moved.isEmpty { try notice(Array(index.family(of: moved).paths)) }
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
    warnOfJoinedLines(in: replay)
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
