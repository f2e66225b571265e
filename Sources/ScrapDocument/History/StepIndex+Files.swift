// What the steps say about single paths and contents.
extension StepIndex {
  /// The change that has the last word on a path, if any step in effect tells of it. One that kept a file counts.
  func lastOutcome(at path: TreePath) throws -> LastOutcome? {
    // Only the number has an index. SQLite would set up a sorter for the rest, even where no step tells of the path.
    var last: (position: Position, outcome: LastOutcome)?
    try database.scan(
      """
      SELECT v.side, s.number, s.id, v.path, v.value, v.size, v.permissions, v.modified
      FROM versions v INDEXED BY versions_by_path CROSS JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND (v.is_outcome OR (v.side AND v.value IS NOT NULL)) AND NOT v.is_hidden AND s.merge_id IS NULL
      ORDER BY v.number DESC
      """, path
    ) { row in
      let position: Position = row.position
      guard position.number == last?.position.number ?? position.number else { return false }
      if last.map({ position > $0.position || (position == $0.position && row.bool("side")) }) != false {
        last = (position, LastOutcome(version: row.bool("side") ? try row.version() : nil, step: position.id))
      }
      return true
    }
    return last?.outcome
  }

  struct LastOutcome {
    /// `nil` if the step left nothing there.
    let version: FileVersion?
    let step: Step.ID
  }

  /// The change that last brought a file to a state, if the file had been in that state before.
  func latestReturn(to state: FileVersion) throws -> FileChange.ID? {
    let mentions: String = "SELECT count(*) FROM (SELECT 1 FROM versions WHERE path = ?1 AND value = ?2 LIMIT 2)"
    guard try database.first(mentions, state.path, state.value, read: { $0.int() }) == 2 else { return nil }
    return try database.first(
      """
      SELECT s.id, v.change FROM versions v INDEXED BY versions_by_value CROSS JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.value = ? AND v.side ORDER BY v.number DESC, s.id DESC LIMIT 1
      """, state.path, state.value
    ) { FileChange.ID(step: $0.id("id"), change: $0.int("change")) }
  }

  /// Whether any step has left this at a path.
  func has(_ outcome: FileChange.Outcome) throws -> Bool {
    let query: String =
      outcome.value == nil
      ? "SELECT 1 FROM versions INDEXED BY departures WHERE path = ?1 AND side = 0 AND is_outcome AND ?2 IS NULL"
      : "SELECT 1 FROM versions WHERE path = ?1 AND value = ?2 AND side = 1"
    return try database.first(query, outcome.path, outcome.value) { _ in true } ?? false
  }

  /// Whether a step has ever moved or removed a file from a path.
  func hasDeparture(from path: TreePath) throws -> Bool { try has(FileChange.Outcome(path: path, value: nil)) }

  /// Every path at which a step tells of a file.
  func paths() throws -> [TreePath] {
    try database.all("SELECT DISTINCT path FROM versions WHERE value IS NOT NULL") { $0.path() }
  }

  /// The paths at which a content occurs.
  func paths(holding value: FileVersion.Value) throws -> [TreePath] {
    try database.all("SELECT DISTINCT path FROM versions WHERE value = ?", value) { $0.path() }
  }

  /// Some of the steps in which a content occurs, newest first.
  func steps(mentioning value: FileVersion.Value) throws -> [Step.ID] {
    try database.all(
      "SELECT s.id FROM versions v JOIN steps s ON s.row = v.step WHERE v.value = ? ORDER BY v.step DESC LIMIT 64",
      value
    ) {
      $0.id()
    }
  }

  /// One side of a change.
  struct Side {
    let step: Position
    let isAfter: Bool
    let version: FileVersion
  }

  /// The changes at whose paths the files may differ from how they were at a moment, oldest first: those that had not
  /// happened, the moment's own, and for a moment on another machine those whose files may not have arrived.
  func sides(thatMayDifferFrom moment: Viewpoint) throws -> [Side] {
    var sides: [Side] = []
    try database.scan(
      """
      SELECT s.number, s.id, s.is_from_elsewhere, v.side, v.path, v.value, v.size, v.permissions, v.modified
      FROM steps s CROSS JOIN versions v ON v.step = s.row
      WHERE s.number >= ? AND s.merge_id IS NULL ORDER BY s.number, s.id
      """, moment.isElsewhere || !moment.unknown.isEmpty ? 0 : moment.position.number
    ) { row in
      let step: Position = row.position
      if !moment.includes(step) || step.id == moment.step || (moment.isElsewhere && row.bool("is_from_elsewhere")) {
        sides.append(Side(step: step, isAfter: row.bool("side"), version: try row.version()))
      }
      return true
    }
    return sides
  }
}
