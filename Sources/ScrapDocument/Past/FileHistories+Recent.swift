extension FileHistories {
  /// The graph of only the steps from a number on, if that gives the same state at each of them as the whole one does.
  ///
  /// It does where no steps were made apart, and each change found what the one before it left. Outside edits must have
  /// been recorded.
  func recentHistories(from number: Int) throws -> PlacedGraph? {
    guard try !index.hasStepsMadeApart() else { return nil }
    let steps: [Step] = try index.load(where: "s.number >= ?1", number, includesHidden: true)
    guard steps.allSatisfy({ $0.mergedBy == nil }) else { return nil }
    var left: [TreePath: FileChange.Outcome] = [:]
    func isAsLeft(_ found: FileChange.Outcome) throws -> Bool {
      try (left[found.path] ?? index.outcome(at: found.path, before: number) ?? found) == found
    }
    for step in steps {
      let changes: [FileChange] = step.changes.filter(\.isAboutFile)
      let found: [TreePath: FileVersion.Value?] = Dictionary(
        changes.compactMap(\.before).map { ($0.path, $0.value) }
      ) { first, _ in first }
      let outcomes: [FileChange.Outcome] = changes.flatMap(\.outcomes)
      guard try outcomes.allSatisfy({ try isAsLeft(FileChange.Outcome(path: $0.path, value: found[$0.path] ?? nil)) })
      else { return nil }
      // A file may take a path that another one leaves in the same step.
      for outcome in outcomes.filter({ $0.value == nil }) + outcomes.filter({ $0.value != nil }) {
        left[outcome.path] = outcome
      }
    }
    var files: [FileVersion] = []
    for (path, outcome) in left {
      let file: FileVersion? = try scanner.presentFile(at: path).map(FileVersion.init)
      guard file?.value == outcome.value else { return nil }
      if let file { files.append(file) }
    }
    var graph = VersionGraph(steps.flatMap(\.recordedChanges), steps: StepGraph([]))
    let present = WorkingCopy(files, in: &graph)
    return PlacedGraph(graph: graph, present: present)
  }
}

extension StepIndex {
  fileprivate func hasStepsMadeApart() throws -> Bool { try database.setting("contested")?.isEmpty == false }

  /// What the last step below a number left at a path, if any tells of it.
  fileprivate func outcome(at path: TreePath, before number: Int) throws -> FileChange.Outcome? {
    try database.first(
      """
      SELECT \(Database.Row.sideColumns) FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.is_outcome AND s.number < ? ORDER BY s.number DESC, v.side DESC LIMIT 1
      """, path, number
    ) { FileChange.Outcome(path: path, value: $0.bool("side") ? try $0.version().value : nil) }
  }
}
