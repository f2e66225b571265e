/// A merge or a resolve that took up a version which a sync had brought ahead of its step.
///
/// It could only guess what that version came from, and it may have undone the step or doubled its file. Nothing could tell
/// at the time, so people are told when both steps are here.
struct HastyMerge {
  let merge: Step.ID
  let missed: Step.ID
  let path: TreePath
}

extension StepIndex {
  /// Those of which either step is among some that have just arrived, one for each file.
  func hastyMerges(involving arrived: Set<Step.ID>) throws -> [HastyMerge] {
    // Every transaction asks, and usually nothing has arrived.
    guard !arrived.isEmpty else { return [] }
    let contested: [StepGraph.Node] = try contestedSteps()
    guard let first = contested.first else { return [] }
    func isMerge(_ step: String) -> String { "(\(step).merged != '' OR \(step).name GLOB 'Resolve *onflict*')" }
    let order = StepGraph(contested)
    var found: [TreePath: HastyMerge] = [:]
    try database.scan(
      """
      SELECT m.number, m.id, s.number AS missed_number, s.id AS missed, v.path
      FROM steps m CROSS JOIN versions w ON w.step = m.row
        CROSS JOIN versions v INDEXED BY versions_by_value ON v.value = w.value AND v.path = w.path AND v.number >= ?1
        CROSS JOIN steps s ON s.row = v.step
      WHERE m.number >= ?1 AND m.merge_id IS NULL AND \(isMerge("m"))
        AND v.side AND v.is_outcome AND s.merge_id IS NULL AND s.kind != 'outside' AND NOT \(isMerge("s"))
      """, first.position.number
    ) { row in
      let merge: Position = row.position
      let missed = Position(number: row.int("missed_number"), id: row.id("missed"))
      if !arrived.isDisjoint(with: [merge.id, missed.id]), !order.surelyFollows(merge, missed),
        !order.follows(missed, merge)
      {
        found[row.path("path")] = HastyMerge(merge: merge.id, missed: missed.id, path: row.path("path"))
      }
      return true
    }
    return found.values.sorted { $0.path < $1.path }
  }
}
