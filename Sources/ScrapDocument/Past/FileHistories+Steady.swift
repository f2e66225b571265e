// A path is steady since a moment if one file has stood there all the while, and was only edited. Its state at that
// moment then follows from the changes just before and after, so the rest of its past need not be read.
extension FileHistories {
  /// As little of the graph as gives the same files at some paths and moments as the whole one does.
  func histories(of paths: some Sequence<TreePath>, at moments: [Viewpoint]) throws -> PlacedGraph {
    try scanner.noticeAll()
    let steps: StepGraph = try index.stepGraph()
    var steady: [TreePath: [RecordedChange]] = [:]
    var others: [TreePath] = []
    var files: [TreePath: FileVersion] = [:]
    for path in Set(paths) {
      files[path] = try presentVersion(at: path)
      steady[path] = try files[path].flatMap { try changes(around: moments, toSteady: $0, steps: steps) }
      if steady[path] == nil { others.append(path) }
    }
    let family: StepIndex.Family = try index.family(of: others)
    let abridged: [RecordedChange] = steady.filter { !family.paths.contains($0.key) }.flatMap(\.value)
    var graph = VersionGraph(family.changes + abridged, steps: steps)
    for path in family.paths where files[path] == nil { files[path] = try presentVersion(at: path) }
    let present = WorkingCopy(Array(files.values), in: &graph)
    return PlacedGraph(graph: graph, present: present)
  }

  /// Outside edits must have been recorded.
  func isSteady(_ path: TreePath, since moment: Viewpoint) throws -> Bool {
    try presentVersion(at: path).flatMap { try changes(around: [moment], toSteady: $0, steps: index.stepGraph()) }
      != nil
  }

  /// The edits next to each moment, or `nil` unless the path is steady and each found what the one before it left.
  private func changes(around moments: [Viewpoint], toSteady file: FileVersion, steps: StepGraph) throws
    -> [RecordedChange]?
  {
    let path: TreePath = file.path
    let areCuts: Bool = moments.allSatisfy { $0.unknown.isEmpty && $0.later.isEmpty }
    guard areCuts, let oldest = moments.map(\.position).min(), try !index.hasUpheaval(at: path, from: oldest.number),
      let present = file.value
    else { return nil }
    if let last = try index.lastOutcome(at: path), last.version?.value != present { return nil }
    var found: [FileChange.ID: RecordedChange] = [:]
    for moment in moments.map(\.position) {
      let earlier: RecordedChange? = try index.change(at: path, nextTo: moment, isLater: false)
      let later: RecordedChange? = try index.change(at: path, nextTo: moment, isLater: true)
      if let later, later.step.mergedBy != nil || !steps.follows(later.step.position, moment) { return nil }
      let foundNext: FileVersion.Value? = later.map(\.change.before?.value) ?? present
      if let earlier, earlier.step.mergedBy != nil || earlier.change.after?.value != foundNext { return nil }
      // What came before the oldest moment may have been a move, and the next edit tells as much as it does.
      for case let edit? in [earlier, later] where edit.step.position > oldest { found[edit.id] = edit }
    }
    return Array(found.values)
  }
}

extension StepIndex {
  /// Whether a step from a number on has made, removed or moved anything at a path, or changed its permissions.
  fileprivate func hasUpheaval(at path: TreePath, from number: Int) throws -> Bool {
    try database.first(
      "SELECT 1 FROM versions INDEXED BY upheavals WHERE path = ? AND number >= ? AND NOT is_plain", path, number
    ) { _ in true } ?? false
  }

  /// The last change at a path up to a position, or the first one after it. It has only its sides at that path.
  fileprivate func change(at path: TreePath, nextTo position: Position, isLater: Bool) throws -> RecordedChange? {
    let condition: String =
      isLater
      ? "v.number >= ?2 AND (s.number, s.id) > (?2, ?3) ORDER BY v.number, s.id"
      : "v.number <= ?2 AND (s.number, s.id) <= (?2, ?3) ORDER BY v.number DESC, s.id DESC, v.side DESC"
    let found: (step: Step, row: Int, index: Int)? = try database.first(
      """
      SELECT v.step, v.change, \(Database.Row.stepColumns)
      FROM versions v INDEXED BY versions_by_path CROSS JOIN steps s ON s.row = v.step
      WHERE v.path = ?1 AND v.value IS NOT NULL AND \(condition) LIMIT 1
      """, path, position.number, position.id
    ) { ($0.step, $0.int("step"), $0.int("change")) }
    guard let found else { return nil }
    var change: FileChange = .forgotten
    try database.scan(
      "SELECT \(Database.Row.sideColumns) FROM versions v WHERE v.step = ? AND v.change = ? AND +v.path = ?", found.row,
      found.index, path
    ) { row in
      try row.readSide(into: &change)
      return true
    }
    return RecordedChange(step: found.step, index: found.index, change: change)
  }
}
