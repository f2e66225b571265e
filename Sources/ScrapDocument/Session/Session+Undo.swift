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
        let edits: [FileEdit] = try reversal(
          of: step, to: kind.description, shownAs: index.step(step.command) ?? step, force: force)
        return try record(kind, name: step.name, edits: edits, target: step.command)
      }
    }
  }

  func revert(_ id: Step.ID, force: Bool) throws -> Step? {
    guard let step = try index.step(id) else { throw ScrapError.noSuchStep(id.description) }
    try noticeFiles(of: step)
    let edits: [FileEdit] = try reversal(of: step, to: "revert", shownAs: step, force: force)
    var work: FileTree = FileTree(over: files, limits: limits)
    try work.apply(edits)
    return try perform("Revert \(step.label): \(step.name)", edits: work.finish(), target: id)
  }

  func requireNoGroup(to action: String) throws {
    if let group = state.groups.last { throw ScrapError.groupIsOpen(group.name, action: action) }
  }

  private func noticeFiles(of step: Step) throws {
    try notice(step.paths)
    try notice(step.changes.compactMap(\.after?.path).compactMap(index.follower(of: step)))
  }

  /// The edits that take a step back from the files as they are now.
  private func reversal(of step: Step, to action: String, shownAs shown: Step, force: Bool) throws -> [FileEdit] {
    if !force, let path = try index.awaitedPath(of: step) { throw ScrapError.notArrived(action, shown, path: path) }
    let inverse: [FileEdit] = try edits(of: step).map(\.inverse)
    let replay: Replay = try Replay(
      inverse, on: files, policy: force ? .override : .refuse, follow: index.follower(of: step))
    if !force, let conflict = replay.conflicts.first {
      throw ScrapError.conflict(action, shown, conflict, obstacle: try obstacle(conflict, to: step, inverse: inverse))
    }
    if force { return withoutUnreadable(replay.edits) }
    if let lost = replay.edits.first(where: { $0.after?.entry.isMissingContent == true }) {
      throw ScrapError.notInHistory(lost.path).prefixed("cannot \(action) \(shown.title)")
    }
    return replay.edits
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
