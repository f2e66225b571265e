extension StepIndex {
  /// The steps that have shaped this copy's files. The effect of a merged step is in the merge.
  private static let isInEffect: String = "NOT s.is_hidden AND s.merge_id IS NULL"

  func contains(_ id: Step.ID) throws -> Bool {
    try database.first("SELECT 1 FROM steps WHERE id = ?", id) { _ in true } ?? false
  }

  func last() throws -> Position? {
    try database.first("SELECT number, id FROM steps ORDER BY number DESC, id DESC LIMIT 1") { $0.position }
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

  /// The place just before the first step that was made after `date`.
  func position(at date: Date) throws -> Position {
    var position: Position = .start
    try database.scan("SELECT number, id, time FROM steps s WHERE \(Self.isInEffect) ORDER BY number, id") { row in
      guard row.date("time") ?? date <= date else { return false }
      position = row.position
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
      ) { $0.id() })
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
    let extent: Extent? = try database.first(
      "SELECT (SELECT max(row) FROM steps) AS row, (SELECT count(*) FROM steps) AS count"
    ) {
      Extent(generation: generation, row: $0.int("row"), position: position, count: $0.int("count"))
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
        iif(ifnull((SELECT value FROM settings WHERE name = 'contested'), '') = '', NULL,
          (SELECT group_concat(id, ' ') FROM steps t WHERE t.number = s.number AND t.row != s.row AND NOT t.is_hidden))
          AS twins,
        \(Database.Row.stepColumns)
      FROM steps s WHERE (\(condition)) AND ?3 IS ?3 ORDER BY s.number, s.id
      """, value, includesHidden, other
    ) { row in
      guard (0...100_000_000).contains(row.int("change_count")) else { throw CacheError.nonsense }
      var step: Step = row.step
      step.changes = Array(repeating: .forgotten, count: row.int("change_count"))
      if !row.isNull("twins") { step.label += "." + Self.suffix(of: step.id, among: row.ids("twins")) }
      places[row.int("row")] = steps.count
      steps.append(step)
      return true
    }
    try database.scan(
      """
      SELECT v.step, v.change, \(Database.Row.sideColumns)
      FROM steps s CROSS JOIN versions v ON v.step = s.row WHERE (\(condition)) AND ?3 IS ?3 AND (?2 OR NOT v.is_hidden)
      """, value, includesHidden, other
    ) { row in
      guard let place = places[row.int("step")], steps[place].changes.indices.contains(row.int("change")) else {
        throw CacheError.nonsense
      }
      try row.readSide(into: &steps[place].changes[row.int("change")])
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
