// Picks steps by what their own rows say, before their changes are loaded.
extension StepIndex {
  /// What a filter needs of a step.
  struct Entry {
    let position: Position
    let time: Date
    let by: String?
  }

  /// The newest visible steps that meet a condition, from a number up to a position, newest first.
  func positions(before end: Position, from lowest: Int, limit: Int, where admits: (Entry) -> Bool) throws -> [Position]
  {
    var found: [Position] = []
    try database.scan(
      """
      SELECT number, id, time, author FROM steps WHERE (number, id) < (?, ?) AND number >= ? AND NOT is_hidden
      ORDER BY number DESC, id DESC
      """, end.number, end.id, lowest
    ) { row in
      guard found.count < limit else { return false }
      let entry = Entry(
        position: row.position, time: row.date("time") ?? .distantPast,
        by: row.isNull("author") ? nil : row.text("author"))
      if admits(entry) { found.append(entry.position) }
      return true
    }
    return found
  }

  /// The steps at some positions, which are given and returned newest first.
  func steps(at positions: ArraySlice<Position>) throws -> [Step] {
    guard let highest = positions.first?.number, let lowest = positions.last?.number else { return [] }
    guard highest - lowest < 2 * positions.count else { return try positions.compactMap { try step($0.id) } }
    var steps: [Step] = try load(where: "s.number BETWEEN ?1 AND ?3", lowest, highest, includesHidden: false)
    if steps.count > positions.count {
      let wanted: Set<Position> = Set(positions)
      steps.removeAll { !wanted.contains($0.position) }
    }
    steps.reverse()
    return steps
  }

  /// The commands that are undone, of those from a number on.
  func undoneCommands(from lowest: Int) throws -> Set<Step.ID> {
    var undone: Set<Step.ID> = []
    try database.scan(
      """
      SELECT kind, target FROM steps INDEXED BY turns
      WHERE kind IN ('undo', 'redo') AND number >= ? AND merge_id IS NULL ORDER BY number, id
      """, lowest
    ) { row in
      guard let target = row.target else { return true }
      if row.kind == .undo { undone.insert(target) } else { undone.remove(target) }
      return true
    }
    return undone
  }

  /// The newest outside step that came after what an undo took back.
  func outsideStep(passedBy undo: Step) throws -> Step? {
    let applied: Position? = try database.all(
      """
      SELECT number, id FROM steps
      WHERE (id = ?1 OR target = ?1 AND +kind = 'redo') AND merge_id IS NULL AND +number < ?2
      """, undo.command, undo.number
    ) { $0.position }.max()
    let start: Position = applied ?? .start
    return try database.first(
      """
      SELECT id FROM steps INDEXED BY outside_steps
      WHERE kind = 'outside' AND (number, id) > (?, ?) AND (number, id) < (?, ?) AND merge_id IS NULL AND NOT is_hidden
      ORDER BY number DESC, id DESC LIMIT 1
      """, start.number, start.id, undo.number, undo.id
    ) { $0.id() }.flatMap(step)
  }

  /// How many changes a step has, forgotten ones included, or `nil` if the index lacks it.
  func changeCount(of id: Step.ID) throws -> Int? {
    try database.first("SELECT change_count FROM steps WHERE id = ?", id) { $0.int() }
  }

  /// The paths at which a step has deleted a file.
  func pathsOfDeletions() throws -> [TreePath] {
    try database.all(
      "SELECT DISTINCT path FROM versions INDEXED BY departures WHERE side = 0 AND is_outcome AND is_end"
    ) {
      $0.path()
    }
  }
}

extension StepIndex.Entry {
  init(_ step: Step) { self.init(position: step.position, time: step.time, by: step.by) }
}
