/// The steps of a document, in the cache, so that an edit or an undo reads only those that it needs.
struct StepIndex {
  /// `versions` has a row for each side of a change: 0 before, 1 after. `is_outcome` marks one that says what the
  /// change leaves at its path, `is_end` the only side of a creation or a deletion, and `other_path` a side of a move.
  /// `is_plain` marks the sides of a change that keeps a file's path and permissions, and `links` is the rest of the
  /// change, as JSON. `retracted` has the states that files had before steps that have since vanished.
  static let schema: String = """
    CREATE TABLE steps (
      row INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER, id TEXT UNIQUE, kind TEXT, name TEXT, time, target TEXT,
      parents TEXT, merged TEXT, change_count, is_from_elsewhere, is_presumed, copy BLOB, run TEXT, is_hidden DEFAULT 0,
      merge_number INTEGER, merge_id TEXT, author TEXT, standing INTEGER);
    CREATE INDEX steps_in_order ON steps (number, id);
    CREATE INDEX turns ON steps (number, id) WHERE kind IN ('undo', 'redo');
    CREATE INDEX outside_steps ON steps (number, id) WHERE kind = 'outside';
    CREATE INDEX steps_by_target ON steps (target) WHERE target IS NOT NULL;
    CREATE INDEX standings ON steps (standing, number, id) WHERE standing IS NOT NULL;
    CREATE TABLE versions (
      step INTEGER, change INTEGER, side INTEGER, path TEXT, value BLOB, size, permissions, modified, links BLOB,
      is_outcome, is_end, other_path TEXT, is_hidden DEFAULT 0, number INTEGER, is_plain,
      PRIMARY KEY (step, change, side)) WITHOUT ROWID;
    CREATE INDEX versions_by_path ON versions (path, number);
    CREATE INDEX versions_by_value ON versions (value, path, number);
    CREATE INDEX upheavals ON versions (path, number) WHERE NOT is_plain;
    CREATE INDEX departures ON versions (path) WHERE side = 0 AND is_outcome;
    CREATE TABLE retracted (path TEXT, value BLOB);
    CREATE INDEX retracted_by_path ON retracted (path);
    """

  let database: Database

  /// A new step that follows every known one.
  func makeStep(_ kind: Step.Kind, name: String, time: Date, changes: [FileChange]) throws -> Step {
    let highest: Int = max(try last()?.number ?? 0, try database.setting("reserved").flatMap { Int($0) } ?? 0)
    guard highest < Step.highestNumber else { throw ScrapError.noNumbersLeft }
    let rounded = Date(timeIntervalSince1970: (time.timeIntervalSince1970 * 1000).rounded(.down) / 1000)
    return Step(
      id: .random(), number: highest + 1, parents: try heads(), kind: kind, name: name, time: rounded, changes: changes)
  }

  func reserveNumbers(through number: Int) throws {
    let reserved: Int = try database.setting("reserved").flatMap { Int($0) } ?? 0
    try database.set("reserved", to: String(max(reserved, min(number, Step.highestNumber))))
  }

  /// Adds a step from ``makeStep(_:name:time:changes:)``.
  func addOwn(_ step: Step) throws {
    try passStandings(to: step)
    try add(step, isFromElsewhere: false)
    try setHeads([step.id])
  }

  /// Adds a step that was made earlier, or elsewhere. Call ``reconcile()`` after the last one.
  func add(_ step: Step, isFromElsewhere: Bool, inRow row: Int? = nil) throws {
    let row: Int = try database.run(
      "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, NULL, NULL, ?, ?)", row, step.number,
      step.id,
      step.kind.description, step.name, step.time, step.target, Self.joined(step.parents), Self.joined(step.merged),
      step.changes.count, isFromElsewhere, step.isPresumed, step.copy?.bytes, step.run?.description, step.by,
      Self.standing(ofNewest: step))
    for (index, change) in step.changes.enumerated() {
      var bare: FileChange = change
      bare.before = nil
      bare.after = nil
      let links: Bytes? = bare == .forgotten ? nil : try JSON.encode(bare)
      let isPlain: Bool =
        change.before?.path == change.after?.path && change.before?.permissions == change.after?.permissions
      let sides: [FileVersion?] = [change.before, change.after]
      for case (let side, let version?) in sides.enumerated() {
        let other: FileVersion? = sides[1 - side]
        try database.run(
          "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)", row, index, side, version.path,
          version.value, version.size, version.permissions.map(Int.init), version.modified,
          links,
          change.isAboutFile && (side == 1 || other?.path != version.path), other == nil,
          change.isMove ? other?.path : nil, step.number, isPlain)
      }
    }
  }

  /// Removes a step, or puts what is left of it in the same row, so that observers do not take it for a new one.
  func replace(_ id: Step.ID, with remainder: Step?) throws {
    let found: (row: Int, isFromElsewhere: Bool)? = try database.first(
      "SELECT row, is_from_elsewhere FROM steps WHERE id = ?", id
    ) {
      ($0.int("row"), $0.bool("is_from_elsewhere"))
    }
    guard let (row, isFromElsewhere) = found else { return }
    try database.run("DELETE FROM versions WHERE step = ?", row)
    try database.run("DELETE FROM steps WHERE row = ?", row)
    if let remainder { try add(remainder, isFromElsewhere: isFromElsewhere, inRow: row) }
  }

  func name(_ author: String, ifUnnamed id: Step.ID) throws {
    try database.run("UPDATE steps SET author = ? WHERE id = ? AND author IS NULL", author, id)
  }

  /// Removes steps whose pieces are gone. Their files may go back with them, as in a checkout of an older commit.
  func retract(_ steps: [Step]) throws {
    for step in steps {
      try replace(step.id, with: nil)
      for outcome in step.changes.flatMap({ FileChange(before: $0.after, after: $0.before).outcomes }) {
        try database.run("INSERT INTO retracted VALUES (?, ?)", outcome.path, outcome.value)
      }
    }
  }

  /// The states that a path had before steps that have vanished since it was last looked at.
  func retractedValues(at path: TreePath) throws -> [FileVersion.Value?] {
    try database.all("SELECT value FROM retracted WHERE path = ?", path) { try $0.value() }
  }

  /// Notes that some paths, or all, have been looked at.
  func clearRetracted(at paths: [TreePath]?) throws {
    guard try database.first("SELECT 1 FROM retracted", read: { _ in true }) == true else { return }
    guard let paths else { return try database.execute("DELETE FROM retracted") }
    for path in paths { try database.run("DELETE FROM retracted WHERE path = ?", path) }
  }

  /// The steps that no other follows.
  func heads() throws -> [Step.ID] {
    try database.first("SELECT value FROM settings WHERE name = 'heads'") { $0.ids() } ?? []
  }

  func setHeads(_ heads: [Step.ID]) throws { try database.set("heads", to: Self.joined(heads)) }

  static func joined(_ ids: [Step.ID]) -> String { ids.map(\.description).joined(separator: " ") }
}
