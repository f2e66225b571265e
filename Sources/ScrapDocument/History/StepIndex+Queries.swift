extension StepIndex {
  /// The steps that have shaped this copy's files. The effect of a merged step is in the merge.
  private static let isInEffect: String = "NOT s.is_hidden AND s.merge_id IS NULL"

  func contains(_ id: Step.ID) throws -> Bool {
    try database.first("SELECT 1 FROM steps WHERE id = ?", id) { _ in true } ?? false
  }

  func last() throws -> Position? {
    try database.first("SELECT number, id FROM steps ORDER BY number DESC, id DESC LIMIT 1") { $0.position(0) }
  }

  /// The oldest step in effect.
  func first() throws -> Step? {
    let oldest: String = "(SELECT min(number) FROM steps s WHERE \(Self.isInEffect))"
    return try load(where: "s.number = \(oldest) AND \(Self.isInEffect)", includesHidden: false).first
  }

  func step(_ id: Step.ID) throws -> Step? { try load(where: "s.id = ?1", id, includesHidden: false).first }

  /// The steps with a number, other than hidden ones.
  func steps(numbered number: Int) throws -> [Step] {
    try load(where: "s.number = ?1 AND NOT s.is_hidden", number, includesHidden: false)
  }

  /// Every step that people see, oldest first.
  func visibleSteps() throws -> [Step] { try load(where: "NOT s.is_hidden", includesHidden: false) }

  /// Every step as it is stored, oldest first.
  func allSteps() throws -> [Step] { try load(where: "1", includesHidden: true) }

  /// The newest of those before a position, oldest first.
  func visibleSteps(before end: Position, limit: Int?) throws -> [Step] {
    let numbers: [Int] = try database.all(
      "SELECT number FROM steps WHERE (number, id) < (?, ?) AND NOT is_hidden ORDER BY number DESC, id DESC LIMIT ?",
      end.number, end.id, limit ?? -1
    ) { $0.int(0) }
    guard let highest = numbers.first, let lowest = numbers.last else { return [] }
    let steps: [Step] = try load(
      where: "s.number BETWEEN ?1 AND ?3 AND NOT s.is_hidden", lowest, highest, includesHidden: false)
    return steps.filter { $0.position < end }.suffix(numbers.count)
  }

  /// The steps in effect that follow a position, oldest first.
  func steps(after position: Position) throws -> [Step] {
    try load(where: "s.number >= ?1 AND \(Self.isInEffect)", position.number, includesHidden: false).filter {
      $0.position > position
    }
  }

  /// The steps in effect that touch a path, oldest first.
  func steps(touching path: TreePath) throws -> [Step] {
    try load(
      where: "s.row IN (SELECT step FROM versions WHERE path = ?1) AND \(Self.isInEffect)", path, includesHidden: false)
  }

  /// The change that has the last word on a path, if any step in effect tells of it.
  func lastOutcome(at path: TreePath) throws -> LastOutcome? {
    try database.first(
      """
      SELECT v.side, s.id, v.path, v.value, v.size, v.permissions, v.modified
      FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.is_outcome AND NOT v.is_hidden AND s.merge_id IS NULL
      ORDER BY s.number DESC, s.id DESC, v.side DESC LIMIT 1
      """, path
    ) { LastOutcome(version: $0.bool(0) ? try $0.version(2) : nil, step: Step.ID($0.text(1))) }
  }

  struct LastOutcome {
    /// `nil` if the step left nothing there.
    let version: FileVersion?
    let step: Step.ID
  }

  /// The change that last brought a file to a state, if the file had been in that state before.
  func latestReturn(to state: FileVersion) throws -> FileChange.ID? {
    let mentions: String = "SELECT count(*) FROM (SELECT 1 FROM versions WHERE path = ?1 AND value = ?2 LIMIT 2)"
    guard try database.first(mentions, state.path, state.value, read: { $0.int(0) }) == 2 else { return nil }
    return try database.first(
      """
      SELECT s.id, v.change FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.value = ? AND v.side ORDER BY s.number DESC, s.id DESC LIMIT 1
      """, state.path, state.value
    ) { FileChange.ID(step: Step.ID($0.text(0)), change: $0.int(1)) }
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
    try database.all("SELECT DISTINCT path FROM versions WHERE value IS NOT NULL") { $0.path(0) }
  }

  /// The paths at which a content occurs.
  func paths(holding value: FileVersion.Value) throws -> [TreePath] {
    try database.all("SELECT DISTINCT path FROM versions WHERE value = ?", value) { $0.path(0) }
  }

  /// Some of the steps in which a content occurs, newest first.
  func steps(mentioning value: FileVersion.Value) throws -> [Step.ID] {
    try database.all(
      "SELECT s.id FROM versions v JOIN steps s ON s.row = v.step WHERE v.value = ? ORDER BY v.step DESC LIMIT 64",
      value
    ) {
      Step.ID($0.text(0))
    }
  }

  /// The place just before the first step that was made after `date`.
  func position(at date: Date) throws -> Position {
    var position: Position = .start
    try database.scan("SELECT number, id, time FROM steps s WHERE \(Self.isInEffect) ORDER BY number, id") { row in
      guard row.date(2) ?? date <= date else { return false }
      position = row.position(0)
      return true
    }
    return position
  }

  /// The outside steps that were recorded after a position, of edits that had been made by a time.
  func outsideSteps(after position: Position, madeBy date: Date) throws -> Set<Step.ID> {
    Set(
      try database.all(
        "SELECT id FROM steps WHERE (number, id) > (?, ?) AND kind = 'outside' AND time <= ? AND merge_id IS NULL",
        position.number, position.id, date
      ) { Step.ID($0.text(0)) })
  }

  /// One side of a change.
  struct Side {
    let step: Position
    let isAfter: Bool
    let version: FileVersion
  }

  /// The changes at whose paths the files may differ from how they were at a moment, oldest first: those that had not
  /// happened, the moment's own, and for a moment on another machine those whose files may not have arrived.
  func sides(unsettledAt moment: Viewpoint) throws -> [Side] {
    var sides: [Side] = []
    try database.scan(
      """
      SELECT s.number, s.id, s.is_from_elsewhere, v.side, v.path, v.value, v.size, v.permissions, v.modified
      FROM steps s CROSS JOIN versions v ON v.step = s.row
      WHERE s.number >= ? AND s.merge_id IS NULL ORDER BY s.number, s.id
      """, moment.isElsewhere || !moment.unknown.isEmpty ? 0 : moment.position.number
    ) { row in
      let step: Position = row.position(0)
      if !moment.includes(step) || step.id == moment.step || (moment.isElsewhere && row.bool(2)) {
        sides.append(Side(step: step, isAfter: row.bool(3), version: try row.version(4)))
      }
      return true
    }
    return sides
  }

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
      let position: Position = row.position(0)
      let standing: UndoStack.Standing = stack.read(position.id, kind: Step.Kind(row.text(2)), target: row.id(3))
      return visit(Standing(position: position, run: row.run(4), standing: standing), stack)
    }
  }

  /// The run of the newest step that is not an outside edit, if that is a command.
  func latestRun() throws -> Step.Run? {
    try database.first(
      """
      SELECT iif(kind = 'command', run, NULL) FROM steps WHERE kind != 'outside' AND merge_id IS NULL
      ORDER BY number DESC, id DESC LIMIT 1
      """
    ) { $0.run(0) } ?? nil
  }

  /// How far the index has come, by which a later look can tell what is new and whether steps have gone.
  struct Extent {
    /// Rows count up within one index. Once that is replaced, only the order of steps is left to go by.
    let generation: String?
    let row: Int
    let position: Position
    let count: Int
  }

  func extent() throws -> Extent {
    let generation: String? = try database.setting("generation")
    let position: Position = try last() ?? .start
    let extent: Extent? = try database.first("SELECT (SELECT max(row) FROM steps), (SELECT count(*) FROM steps)") {
      Extent(generation: generation, row: $0.int(0), position: position, count: $0.int(1))
    }
    guard let extent else { throw CacheError.nonsense }
    return extent
  }

  /// The steps that have been added since an earlier look, hidden ones included, oldest first.
  func steps(since old: Extent, in now: Extent) throws -> [Step] {
    guard now.generation == old.generation else { return try steps(after: old.position) }
    return try load(where: "s.row > ?1", old.row, includesHidden: false)
  }

  /// Loads the steps that meet a condition on `s`, in which `?1` and `?3` stand for the values.
  func load(where condition: String, _ value: any SQLValue = 0, _ other: any SQLValue = 0, includesHidden: Bool) throws
    -> [Step]
  {
    var steps: [Step] = []
    var places: [Int: Int] = [:]
    try database.scan(
      """
      SELECT s.row, s.change_count,
        (SELECT group_concat(id, ' ') FROM steps t WHERE t.number = s.number AND t.row != s.row AND NOT t.is_hidden),
        \(Database.Row.stepColumns)
      FROM steps s WHERE (\(condition)) AND ?3 IS ?3 ORDER BY s.number, s.id
      """, value, includesHidden, other
    ) { row in
      guard (0...100_000_000).contains(row.int(1)) else { throw CacheError.nonsense }
      var step: Step = row.step(3)
      step.changes = Array(repeating: .forgotten, count: row.int(1))
      if !row.isNull(2) { step.label += "." + Self.suffix(of: step.id, among: row.ids(2)) }
      places[row.int(0)] = steps.count
      steps.append(step)
      return true
    }
    try database.scan(
      """
      SELECT v.step, v.change, \(Database.Row.sideColumns)
      FROM steps s CROSS JOIN versions v ON v.step = s.row WHERE (\(condition)) AND ?3 IS ?3 AND (?2 OR NOT v.is_hidden)
      """, value, includesHidden, other
    ) { row in
      guard let place = places[row.int(0)], steps[place].changes.indices.contains(row.int(1)) else {
        throw CacheError.nonsense
      }
      try row.side(2, into: &steps[place].changes[row.int(1)])
      return true
    }
    return steps
  }

  /// The start of an id, long enough to tell it from the others.
  private static func suffix(of id: Step.ID, among others: [Step.ID]) -> String {
    let shared: Int = others.map { zip($0.description.utf8, id.description.utf8).prefix(while: ==).count }.max() ?? 0
    return String(id.description.prefix(max(3, shared + 1)))
  }
}
