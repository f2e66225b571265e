/// Lists steps, with where undo stands.
struct Listing: Operation {
  let transaction: Transaction

  /// Up to `limit` of the steps before one, newest first: all steps, or those that changed one file.
  func history(of path: TreePath?, before last: Step.ID?, limit: Int?) throws -> History {
    try scanner.noticeAll()
    try recorder.seal()
    let end: Position = try last.map { try transaction.moments.step($0).position } ?? .end
    let steps: [Step] =
      try path.map { try self.steps(changing: $0, before: end, limit: limit) }
      ?? index.visibleSteps(before: end, limit: limit)
    var standings: [Step.ID: UndoStack.Standing] = [:]
    try index.readStandings { entry, _ in
      standings[entry.position.id] = entry.standing
      return limit == nil || entry.position > steps.first?.position ?? .end
    }
    return History(
      steps: steps.reversed(), nextUndo: try transaction.undoing.next(.undoable, count: 1).first,
      nextRedo: try transaction.undoing.next(.redoable, count: 1).first, standings: standings,
      marks: Dictionary(grouping: try recorder.history.marks(), by: \.position.id).mapValues { $0.map(\.name) })
  }

  /// The steps that changed the file at a path, or the files that were there last, oldest first.
  private func steps(changing path: TreePath, before end: Position, limit: Int?) throws -> [Step] {
    let past: PlacedGraph = try transaction.fileHistories.histories(of: [path])
    let versions: [Version] = past.present.files(goingBy: path, in: past.graph).flatMap(past.graph.versions(of:))
      .map { past.graph[$0] }.filter { $0.cause == nil && $0.record?.change.isAboutFile == true && $0.position < end }
    return try Set(versions.map(\.position)).sorted().suffix(limit ?? .max).compactMap { try index.step($0.id) }
  }
}
