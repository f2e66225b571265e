extension StepIndex {
  /// The steps that have shaped this copy's files. The effect of a merged step is in the merge.
  private static let isInEffect: String = "NOT s.is_hidden AND NOT s.is_merged"

  func contains(_ id: Step.ID) throws -> Bool {
    try database.first("SELECT 1 FROM steps WHERE id = ?", id) { _ in true } ?? false
  }

  func last() throws -> Position? {
    try database.first("SELECT number, id FROM steps ORDER BY number DESC, id DESC LIMIT 1") { $0.position(0) }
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

  /// The steps that were indexed after the one in `row`, oldest first.
  func steps(afterRow row: Int) throws -> [Step] {
    try load(where: "s.row > ?1 AND NOT s.is_hidden", row, includesHidden: false)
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

  /// The paths that steps made apart from others have touched, up to a position.
  func contestedPaths(through position: Position) throws -> [TreePath] {
    try database.all(
      """
      SELECT DISTINCT v.path FROM steps s CROSS JOIN versions v ON v.step = s.row
      WHERE \(Self.isInEffect) AND v.value IS NOT NULL AND s.number IN
        (SELECT number FROM steps s WHERE \(Self.isInEffect) AND number <= ? GROUP BY number HAVING count(*) > 1)
      """, position.number
    ) { $0.path(0) }
  }

  /// The merge through which a step came from another copy, if it did.
  func merge(thatBrought id: Step.ID) throws -> Step? {
    guard try database.first("SELECT is_merged FROM steps WHERE id = ?", id, read: { $0.bool(0) }) == true else {
      return nil
    }
    return try load(where: "NOT s.is_merged AND instr(s.merged, ?1)", id, includesHidden: false).last
  }

  /// The path that a step's file has now, given the one that the step left it at, or `nil` if it was removed for good.
  ///
  /// A merged step's file is where the merge put it or, if that left the path alone, where it went since the copies parted.
  func follower(of step: Step) throws -> (TreePath) throws -> TreePath? {
    guard let merge = try merge(thatBrought: step.id) else { return { try follow($0, after: step.position) } }
    let placed: Set<TreePath> = Set(merge.changes.compactMap(\.after?.path))
    let oldest: Int = try merge.merged.first.flatMap(self.step)?.number ?? step.number
    return {
      try follow($0, after: placed.contains($0) ? merge.position : Position(number: oldest, id: Position.start.id))
    }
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

  /// Reads steps newest first, with what each is to undo and redo, for as long as `visit` returns true.
  func readStandings(while visit: (Step.ID, UndoStack.Standing, UndoStack) -> Bool) throws {
    var stack: UndoStack = UndoStack()
    try database.scan("SELECT id, kind, target FROM steps WHERE NOT is_merged ORDER BY number DESC, id DESC") { row in
      let id: Step.ID = Step.ID(row.text(0))
      return visit(id, stack.read(id, kind: Step.Kind(row.text(1)), target: row.id(2)), stack)
    }
  }

  /// The path that a file has now, given the one that it had at a position, or `nil` if it was removed for good.
  func follow(_ path: TreePath, after position: Position) throws -> TreePath? {
    let fate: (path: TreePath, removal: Step.ID?) = try fate(of: path, after: position)
    return fate.removal == nil ? fate.path : nil
  }

  /// The last path of a file, and the step that removed it if it has not come back.
  func fate(of path: TreePath, after position: Position) throws -> (path: TreePath, removal: Step.ID?) {
    var (path, position): (TreePath, Position) = (path, position)
    while let departure = try database.first(
      """
      SELECT s.number, s.id, v.moved_to, v.value FROM versions v INDEXED BY departures JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.side = 0 AND v.is_outcome AND NOT v.is_hidden AND NOT s.is_merged
        AND (s.number, s.id) > (?, ?) AND NOT EXISTS (SELECT 1 FROM awaited a WHERE a.path = v.path AND a.step = v.step)
      ORDER BY s.number, s.id LIMIT 1
      """, path, position.number, position.id,
      read: { (position: $0.position(0), destination: $0.isNull(2) ? nil : $0.path(2), value: try $0.value(3)) })
    {
      if let destination = departure.destination {
        (path, position) = (destination, departure.position)
      } else {
        guard let comeback = try creation(of: path, after: departure.position, like: departure.value) else {
          return (path, departure.position.id)
        }
        position = comeback
      }
    }
    return (path, nil)
  }

  /// The step that makes a removed file again: the first with its content, or else the first in which another program
  /// made it or an older version came back, also by way of a merge. What a command makes afresh only has the name.
  private func creation(of path: TreePath, after position: Position, like value: FileVersion.Value?) throws -> Position?
  {
    try database.first(
      """
      SELECT s.number, s.id FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.side = 1 AND v.is_outcome AND NOT v.is_hidden AND NOT s.is_merged
        AND (s.number, s.id) > (?, ?)
        AND NOT EXISTS (SELECT 1 FROM versions b WHERE b.step = v.step AND b.change = v.change AND b.side = 0)
        AND (s.kind = 'outside' OR EXISTS (SELECT 1 FROM versions w JOIN steps t ON t.row = w.step
          WHERE w.path = v.path AND NOT t.is_merged AND (t.number, t.id) <= (?2, ?3) AND (w.value = v.value
            OR s.merged != '' AND EXISTS (SELECT 1 FROM versions m JOIN steps u ON u.row = m.step
              WHERE m.path = w.path AND m.value = w.value AND u.is_merged))))
      ORDER BY v.value IS ?4 DESC, s.number, s.id LIMIT 1
      """, path, position.number, position.id, value
    ) { $0.position(0) }
  }

  /// Loads the steps that meet a condition on `s`, in which `?1` stands for `value`.
  func load(where condition: String, _ value: any SQLValue = 0, includesHidden: Bool) throws -> [Step] {
    var steps: [Step] = []
    var places: [Int: Int] = [:]
    try database.scan(
      """
      SELECT s.row, s.number, s.id, s.kind, s.name, s.time, s.target, s.parents, s.merged, s.change_count, s.is_from_elsewhere,
        (SELECT group_concat(id, ' ') FROM steps t WHERE t.number = s.number AND t.row != s.row AND NOT t.is_hidden)
      FROM steps s WHERE (\(condition)) AND ?1 IS ?1 ORDER BY s.number, s.id
      """, value
    ) { row in
      guard (0...100_000_000).contains(row.int(9)) else { throw CacheError.nonsense }
      var step: Step = Step(
        id: Step.ID(row.text(2)), number: row.int(1), parents: row.ids(7), kind: Step.Kind(row.text(3)),
        name: row.text(4),
        time: row.date(5) ?? .distantPast,
        changes: Array(repeating: FileChange(before: nil, after: nil), count: row.int(9)))
      (step.target, step.merged, step.isFromElsewhere) = (row.id(6), row.ids(8), row.bool(10))
      if !row.isNull(11) { step.label += "." + Self.suffix(of: step.id, among: row.ids(11)) }
      places[row.int(0)] = steps.count
      steps.append(step)
      return true
    }
    try database.scan(
      """
      SELECT v.step, v.change, v.side, v.path, v.value, v.size, v.permissions, v.modified
      FROM steps s CROSS JOIN versions v ON v.step = s.row WHERE (\(condition)) AND ?1 IS ?1 AND (?2 OR NOT v.is_hidden)
      """, value, includesHidden
    ) { row in
      guard let place = places[row.int(0)], steps[place].changes.indices.contains(row.int(1)) else {
        throw CacheError.nonsense
      }
      let side: WritableKeyPath<FileChange, FileVersion?> = row.bool(2) ? \.after : \.before
      steps[place].changes[row.int(1)][keyPath: side] = try row.version(3)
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
