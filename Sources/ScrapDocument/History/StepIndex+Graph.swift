// Loads the part of the version graph that a question needs, and stores what follows from all the steps together.
extension StepIndex {
  /// The changes at some paths, and at all the others that their files have had.
  struct Family {
    let paths: Set<TreePath>
    let changes: [RecordedChange]
  }

  func family(of start: some Sequence<TreePath>) throws -> Family {
    var paths: Set<TreePath> = []
    var values: Set<FileVersion.Value> = []
    var pending: [TreePath] = Array(start)
    var changes: [Int: [Int: FileChange]] = [:]
    while let path = pending.popLast() {
      guard paths.insert(path).inserted else { continue }
      try database.scan(
        """
        SELECT v.step, v.change, v.other_path, v.is_end, \(Database.Row.sideColumns)
        FROM versions v WHERE v.path = ? AND v.value IS NOT NULL
        """, path
      ) { row in
        try row.readSide(into: &changes[row.int("step"), default: [:]][row.int("change"), default: .forgotten])
        if !row.isNull("other_path") { pending.append(row.path("other_path")) }
        // A deleted file may come back under another name.
        guard row.bool("is_end"), case let version = try row.version(), version.size > 0, let value = version.value,
          values.insert(value).inserted
        else { return true }
        pending += try endPaths(of: value)
        return true
      }
    }
    let recorded: [RecordedChange] = try changes.flatMap { row, changes -> [RecordedChange] in
      let query: String = "SELECT \(Database.Row.stepColumns) FROM steps s WHERE s.row = ?"
      guard let step = try database.first(query, row, read: { $0.step }) else { throw CacheError.nonsense }
      return changes.map { RecordedChange(step: step, index: $0, change: $1) }
    }
    return Family(paths: paths, changes: recorded)
  }

  /// Which steps knew of which. Below the first number that two steps share, that needs no reading.
  func stepGraph() throws -> StepGraph { StepGraph(try contestedSteps()) }

  /// The steps from the first number that two of them share.
  func contestedSteps() throws -> [StepGraph.Node] {
    try database.setting("contested").flatMap { Int($0) }.map(nodes(from:)) ?? []
  }

  /// If any steps were made apart, the files that stand where one was moved from, or at one of two places it went to.
  func contestedPaths() throws -> [TreePath] {
    guard try database.setting("contested")?.isEmpty == false else { return [] }
    return try database.all(
      """
      SELECT DISTINCT v.path FROM versions v INDEXED BY departures CROSS JOIN files f ON f.path = v.path
      WHERE v.side = 0 AND v.is_outcome AND v.other_path IS NOT NULL
      UNION SELECT f.path FROM versions v INDEXED BY departures CROSS JOIN files f ON f.path = v.other_path
      WHERE v.side = 0 AND v.is_outcome AND v.size > 0 AND EXISTS (
        SELECT 1 FROM versions w WHERE w.path = v.path AND w.size > 0 AND w.side = 0 AND w.other_path != f.path)
      """
    ) { $0.path() }
  }

  /// Works out all that depends on the set of steps as a whole, after some came or went.
  func reconcile() throws {
    let nodes: [StepGraph.Node] = try nodes(from: 0)
    // A forgotten step from before all that is left would be named anew after every trim.
    let oldest: Int = try database.first("SELECT number FROM steps ORDER BY number") { $0.int("number") } ?? .max
    try setHeads(nodes.filter { $0.position.number >= oldest }.heads)
    let shared: Int? = zip(nodes, nodes.dropFirst()).first { $0.position.number == $1.position.number }?.0.position
      .number
    try database.set("contested", to: shared.map(String.init) ?? "")
    try database.execute(
      """
      UPDATE steps SET merge_number = NULL, merge_id = NULL, is_hidden = 0 WHERE merge_id IS NOT NULL OR is_hidden;
      UPDATE versions SET is_hidden = 0 WHERE is_hidden AND step IN (SELECT row FROM steps WHERE kind = 'outside')
      """)
    try markMergedSteps()
    try settleStandings()
    try hideEchoes()
    try findLatestGap(among: nodes)
  }

  /// The number of the newest step that follows one that was trimmed or has yet to arrive, or 0.
  func latestGap() throws -> Int { try database.setting("gap").flatMap { Int($0) } ?? 0 }

  private func findLatestGap(among nodes: [StepGraph.Node]) throws {
    let forgotten: [Step.ID] = try database.all("SELECT id FROM forgotten") { Step.ID($0.text()) }
    let known: Set<Step.ID> = Set(nodes.map(\.position.id) + forgotten)
    let merged: Set<Step.ID> = Set(
      try database.all("SELECT id FROM steps WHERE merge_id IS NOT NULL") { Step.ID($0.text()) })
    let gap: StepGraph.Node? = nodes.last { !known.isSuperset(of: $0.parents) && !merged.contains($0.position.id) }
    try database.set("gap", to: String(gap?.position.number ?? 0))
  }

  private func markMergedSteps() throws {
    var merges: [Step.ID: Position] = [:]
    try database.scan("SELECT number, id, merged FROM steps WHERE merged != '' ORDER BY +number DESC, id DESC") { row in
      let merge: Position = row.position
      // A merge that was itself merged in happened to another copy's files.
      for id in merges[merge.id] == nil ? row.ids("merged") : [] { merges[id] = merge }
      return true
    }
    for (id, merge) in merges {
      try database.run("UPDATE steps SET merge_number = ?, merge_id = ? WHERE id = ?", merge.number, merge.id, id)
    }
  }

  /// Hides each echo, and each step that has nothing else.
  private func hideEchoes() throws {
    // An echo repeats an outcome, which few changes do.
    let paths: [TreePath] = try database.all(
      """
      SELECT DISTINCT v.path FROM steps s CROSS JOIN versions v ON v.step = s.row
      WHERE s.kind = 'outside' AND s.merge_id IS NULL AND v.is_outcome AND iif(v.side,
        EXISTS (SELECT 1 FROM versions w WHERE w.value = v.value AND w.path = v.path AND w.side AND w.step != v.step),
        EXISTS (SELECT 1 FROM versions w WHERE w.path = v.path AND w.is_outcome AND w.side = 0 AND w.step != v.step))
      """
    ) { $0.path() }
    guard !paths.isEmpty else { return }
    let echoes: [RecordedChange] = try VersionGraph(family(of: paths).changes, steps: stepGraph()).echoes
    for echo in echoes {
      try database.run(
        "UPDATE versions SET is_hidden = 1 WHERE step = (SELECT row FROM steps WHERE id = ?) AND change = ?",
        echo.step.id, echo.index)
    }
    for id in Set(echoes.map(\.step.id)) {
      try database.run(
        """
        UPDATE steps SET is_hidden = 1
        WHERE id = ? AND NOT EXISTS (SELECT 1 FROM versions WHERE step = row AND is_outcome AND NOT is_hidden)
        """, id)
    }
  }

  /// The paths at which a content was created or deleted, if it was ever deleted.
  private func endPaths(of value: FileVersion.Value) throws -> [TreePath] {
    try database.all(
      """
      SELECT DISTINCT path FROM versions WHERE value = ?1 AND is_end
        AND EXISTS (SELECT 1 FROM versions WHERE value = ?1 AND is_end AND side = 0)
      """, value
    ) { $0.path() }
  }

  /// The steps from a number on, in order, with the forgotten ones whose place is known.
  func nodes(from number: Int) throws -> [StepGraph.Node] {
    try database.all(
      """
      SELECT number, id, parents, merge_id IS NOT NULL AS may_be_merged FROM steps WHERE number >= ?1
      UNION SELECT number, id, parents, 1 FROM forgotten f
      WHERE number >= ?1 AND NOT EXISTS (SELECT 1 FROM steps s WHERE s.id = f.id) ORDER BY number, id
      """, number
    ) { StepGraph.Node(position: $0.position, parents: $0.ids("parents"), mayBeMerged: $0.bool("may_be_merged")) }
  }
}
