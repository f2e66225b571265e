// Where undo stands. The column `standing` keeps what the ``UndoStack`` says of each step that undo or redo can take
// back, so that neither has to read past those that have been.
extension StepIndex {
  /// Reads the steps that undo or redo would take back, in that order, for as long as `visit` returns true.
  func read(_ wanted: UndoStack.Standing, while visit: (Step.ID, Step.Run?) -> Bool) throws {
    try database.scan(
      "SELECT id, run FROM steps INDEXED BY standings WHERE standing = ? ORDER BY number DESC, id DESC", wanted.column
    ) { visit($0.id("id"), $0.run) }
  }

  /// The run of the newest step that is not an outside edit, if that is a command.
  func latestRun() throws -> Step.Run? {
    let query: String =
      "SELECT kind, run FROM steps WHERE kind != 'outside' AND merge_id IS NULL ORDER BY number DESC, id DESC LIMIT 1"
    return try database.all(query) { $0.kind == .command ? $0.run : nil }.compactMap(\.self).first
  }

  /// The column's value for a step that no other follows.
  static func standing(ofNewest step: Step) -> Int? {
    var stack = UndoStack()
    return stack.read(step.id, kind: step.kind, target: step.target).column
  }

  /// Takes the standing from the steps that a new one ends it for.
  func passStandings(to step: Step) throws {
    if step.kind == .command {
      try database.run("UPDATE steps SET standing = NULL WHERE standing = ?", UndoStack.Standing.redoable.column)
    } else if step.command != step.id {
      try database.run(
        """
        UPDATE steps SET standing = NULL
        WHERE +standing IS NOT NULL AND (id = ?1 AND kind = 'command' OR target = ?1 AND +kind IN ('undo', 'redo'))
        """, step.command)
    }
  }

  /// Works out every step's standing anew. Merged steps must be marked first.
  func settleStandings() throws {
    var stack = UndoStack()
    var corrections: [(row: Int, standing: Int?)] = []
    try database.scan("SELECT row, id, kind, target, merge_id, standing FROM steps ORDER BY number DESC, id DESC") {
      row in
      let standing: Int? =
        row.isNull("merge_id") ? stack.read(row.id("id"), kind: row.kind, target: row.target).column : nil
      if standing ?? 0 != row.int("standing") { corrections.append((row.int("row"), standing)) }
      return true
    }
    for (row, standing) in corrections {
      try database.run("UPDATE steps SET standing = ? WHERE row = ?", standing, row)
    }
  }
}

extension UndoStack.Standing {
  fileprivate var column: Int? {
    switch self {
    case .undoable: 1
    case .redoable: 2
    case .undone, .neither: nil
    }
  }
}
