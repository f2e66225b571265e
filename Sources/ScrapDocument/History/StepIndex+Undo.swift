// Where undo stands.
extension StepIndex {
  /// A step, and what it is to undo and redo.
  struct Standing {
    let position: Position
    let run: Step.Run?
    let standing: UndoStack.Standing
  }

  /// Reads steps newest first, for as long as `visit` returns true.
  func readStandings(while visit: (Standing, UndoStack) -> Bool) throws {
    var stack = UndoStack()
    let query: String =
      "SELECT number, id, kind, target, run FROM steps WHERE merge_id IS NULL ORDER BY number DESC, id DESC"
    try database.scan(query) { row in
      let position: Position = row.position
      let standing: UndoStack.Standing = stack.read(position.id, kind: row.kind, target: row.target)
      return visit(Standing(position: position, run: row.run, standing: standing), stack)
    }
  }

  /// The run of the newest step that is not an outside edit, if that is a command.
  func latestRun() throws -> Step.Run? {
    let query: String =
      "SELECT kind, run FROM steps WHERE kind != 'outside' AND merge_id IS NULL ORDER BY number DESC, id DESC LIMIT 1"
    return try database.all(query) { $0.kind == .command ? $0.run : nil }.compactMap(\.self).first
  }
}
