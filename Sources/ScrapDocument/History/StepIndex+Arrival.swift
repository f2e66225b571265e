// Steps and files from another copy arrive apart, and in any order. This pairs them up.
extension StepIndex {
  /// Works out all that depends on the set of steps as a whole, after some came or went.
  func reconcile() throws {
    var graph: StepGraph = StepGraph()
    var merged: Set<Step.ID> = []
    try database.scan("SELECT number, id, parents, merged FROM steps ORDER BY number DESC, id DESC") { row in
      let id: Step.ID = Step.ID(row.text(1))
      graph.add(id, number: row.int(0), parents: row.ids(2))
      // A merge that was itself merged in happened to another copy's files.
      if !merged.contains(id) { merged.formUnion(row.ids(3)) }
      return true
    }
    try setHeads(graph.heads)
    try database.execute(
      """
      UPDATE steps SET is_merged = 0, is_hidden = 0 WHERE is_merged OR is_hidden;
      UPDATE versions SET is_hidden = 0 WHERE is_hidden AND step IN (SELECT row FROM steps WHERE kind = 'outside')
      """)
    for id in merged { try database.run("UPDATE steps SET is_merged = 1 WHERE id = ?", id) }
    try database.run("DELETE FROM awaited WHERE step IN (SELECT row FROM steps WHERE is_merged)")
    // Of two steps made apart, the one with the lower number always shares it.
    guard
      let lowest = try database.first(
        "SELECT number FROM steps GROUP BY number HAVING count(*) > 1 LIMIT 1", read: { $0.int(0) })
    else { return }
    for step in try load(
      where: "s.kind = 'outside' AND NOT s.is_merged AND s.number >= ?1", lowest, includesHidden: true)
    {
      try hideWhatIsExplained(in: step, graph: graph)
    }
  }

  /// Hides each change that only shows another copy's step arriving, and the whole step if that is all of them.
  private func hideWhatIsExplained(in step: Step, graph: StepGraph) throws {
    var isAllHidden: Bool = true
    for (index, change) in step.changes.enumerated() where change.isAboutFile {
      let causes: [Position] = try change.outcomes.compactMap { try cause(of: $0, in: change, of: step, graph: graph) }
      guard causes.count == change.outcomes.count else {
        isAllHidden = false
        continue
      }
      try database.run(
        "UPDATE versions SET is_hidden = 1 WHERE step = (SELECT row FROM steps WHERE id = ?) AND change = ?", step.id,
        index)
      for (outcome, cause) in zip(change.outcomes, causes) {
        try settle(outcome.path, through: max(cause, step.position))
      }
    }
    if isAllHidden { try database.run("UPDATE steps SET is_hidden = 1 WHERE id = ?", step.id) }
  }

  /// A step made apart from `step` with the same outcome. Of two that noticed one outside edit, the first stays.
  private func cause(
    of outcome: (path: TreePath, value: FileVersion.Value?), in change: FileChange, of step: Step, graph: StepGraph
  ) throws -> Position? {
    let candidates: [(position: Position, isOutside: Bool, before: FileVersion.Value?)] = try database.all(
      """
      SELECT s.number, s.id, s.kind = 'outside',
        (SELECT value FROM versions b WHERE b.step = v.step AND b.change = v.change AND b.side = 0)
      FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.is_outcome AND iif(v.side, v.value, NULL) IS ? AND s.id != ? AND NOT s.is_merged
        AND (SELECT count(*) FROM steps t WHERE t.number = min(s.number, ?)) > 1
      """, outcome.path, outcome.value, step.id, step.number
    ) { ($0.position(0), $0.bool(2), try $0.value(3)) }
    return candidates.first { candidate in
      (!candidate.isOutside || (candidate.position < step.position && candidate.before == change.before?.value))
        && graph.areConcurrent(candidate.position, step.position)
    }?.position
  }

  /// The paths at which a step's outcome has not been seen yet.
  func awaitedPaths() throws -> [TreePath] { try database.all("SELECT DISTINCT path FROM awaited") { $0.path(0) } }

  /// The first path at which this step's outcome has not been seen yet.
  func awaitedPath(of step: Step) throws -> TreePath? {
    try step.changes.flatMap(\.outcomes).map(\.path).first { path in
      try database.first(
        "SELECT 1 FROM awaited a JOIN steps s ON s.row = a.step WHERE a.path = ? AND s.id = ?", path, step.id
      ) { _ in true } ?? false
    }
  }

  /// The steps up to a position with an outcome that has not been seen yet, oldest first.
  func awaitedSteps(through position: Position) throws -> [Step] {
    try load(where: "s.row IN (SELECT step FROM awaited)", includesHidden: false).filter { $0.position <= position }
  }

  /// Takes note of what is at a path, and returns whether that is a step's files arriving.
  func observe(_ value: FileVersion.Value?, at path: TreePath) throws -> Bool {
    let match: Position? = try database.first(
      """
      SELECT ifnull(s.number, 0), s.id FROM awaited a LEFT JOIN steps s ON s.row = a.step
      WHERE a.path = ? AND a.value IS ? ORDER BY s.number DESC, s.id DESC LIMIT 1
      """, path, value
    ) { $0.position(0) }
    try settle(path, through: match ?? .start)
    return match != nil
  }

  /// Stops waiting at a path for the steps up to a position, or for all.
  func settle(_ path: TreePath, through position: Position? = nil) throws {
    try database.run(
      """
      DELETE FROM awaited WHERE path = ?1
        AND (?2 IS NULL OR step < 1 OR (SELECT (number, id) <= (?2, ?3) FROM steps WHERE row = awaited.step))
      """, path, position?.number, position?.id)
  }

  /// What history last said of a path, and whether `value` is anything that it ever said.
  func lastOutcome(at path: TreePath, comparedWith value: FileVersion.Value?) throws -> (
    version: FileVersion?, step: Step.ID, isFamiliar: Bool
  )? {
    var last: (version: FileVersion?, step: Step.ID, isFamiliar: Bool)?
    try database.scan(
      """
      SELECT v.side, v.is_outcome, s.id, v.path, v.value, v.size, v.permissions, v.modified,
        EXISTS (SELECT 1 FROM versions b WHERE b.step = v.step AND b.change = v.change AND b.side = 0 AND b.path = v.path)
      FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.value IS NOT NULL AND NOT v.is_hidden AND NOT s.is_merged ORDER BY s.number DESC, s.id DESC, v.side DESC
      """, path
    ) { row in
      let version: FileVersion = try row.version(3)
      if last == nil && row.bool(1) { last = (row.bool(0) ? version : nil, Step.ID(row.text(2)), false) }
      if value == nil ? !row.bool(8) || (!row.bool(0) && row.bool(1)) : version.value == value {
        last?.isFamiliar = true
      }
      return last?.isFamiliar != true
    }
    return last
  }
}
