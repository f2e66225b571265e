/// The steps of a document, in the cache, so that an edit or an undo reads only those that it needs.
struct StepIndex {
  /// `versions` has a row for each side of a change: 0 before, 1 after. `is_outcome` marks one that says what the
  /// change leaves at its path. `awaited` has the outcomes of other copies' steps that have not been seen on disk yet.
  static let schema: String = """
    CREATE TABLE steps (
      row INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER, id TEXT UNIQUE, kind TEXT, name TEXT, time, target TEXT,
      parents TEXT, merged TEXT, change_count, is_from_elsewhere, is_hidden DEFAULT 0, is_merged DEFAULT 0);
    CREATE INDEX steps_in_order ON steps (number, id);
    CREATE TABLE versions (
      step INTEGER, change INTEGER, side INTEGER, path TEXT, value BLOB, size, permissions, modified, is_outcome,
      moved_to TEXT, is_hidden DEFAULT 0, PRIMARY KEY (step, change, side)) WITHOUT ROWID;
    CREATE INDEX versions_by_path ON versions (path, value);
    CREATE INDEX versions_by_value ON versions (value);
    CREATE INDEX departures ON versions (path) WHERE side = 0 AND is_outcome;
    CREATE TABLE awaited (path TEXT, step INTEGER, value BLOB, PRIMARY KEY (path, step)) WITHOUT ROWID;
    """

  let database: Database

  /// A new step that follows every known one.
  func makeStep(_ kind: Step.Kind, name: String, time: Date, changes: [FileChange]) throws -> Step {
    let highest: Int = max(try last()?.number ?? 0, try database.setting("reserved").flatMap { Int($0) } ?? 0)
    guard highest < Step.highestNumber else { throw ScrapError.noNumbersLeft }
    let rounded: Date = Date(timeIntervalSince1970: (time.timeIntervalSince1970 * 1000).rounded(.down) / 1000)
    return Step(
      id: .random(), number: highest + 1, parents: try heads(), kind: kind, name: name, time: rounded, changes: changes)
  }

  func reserveNumbers(through number: Int) throws {
    let reserved: Int = try database.setting("reserved").flatMap { Int($0) } ?? 0
    try database.set("reserved", to: String(max(reserved, min(number, Step.highestNumber))))
  }

  /// Adds a step from ``makeStep(_:name:time:changes:)``.
  func addOwn(_ step: Step) throws {
    try add(step, isFromElsewhere: false)
    try setHeads([step.id])
  }

  /// Adds a step whose files may not have arrived. Call ``reconcile()`` after the last one.
  func addForeign(_ step: Step, isFromElsewhere: Bool) throws {
    let row: Int = try add(step, isFromElsewhere: isFromElsewhere)
    for outcome in step.changes.flatMap(\.outcomes) { try expect(outcome.value, at: outcome.path, for: row) }
  }

  @discardableResult
  func add(_ step: Step, isFromElsewhere: Bool, inRow row: Int? = nil) throws -> Int {
    let row: Int = try database.run(
      "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)", row, step.number, step.id,
      step.kind.description,
      step.name, step.time, step.target, Self.joined(step.parents), Self.joined(step.merged), step.changes.count,
      isFromElsewhere)
    for (index, change) in step.changes.enumerated() {
      for (side, version) in [change.before, change.after].enumerated() {
        guard let version else { continue }
        let isOutcome: Bool = change.isAboutFile && (side == 1 || change.after == nil || change.isMove)
        try database.run(
          "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", row, index, side, version.path,
          version.value,
          version.size, version.permissions.map(Int.init), version.modified, isOutcome,
          side == 0 && change.isMove ? change.after?.path : nil)
      }
    }
    return row
  }

  /// Removes a step, or puts what is left of it in the same row, so that observers do not take it for a new one.
  func replace(_ id: Step.ID, with remainder: Step?) throws {
    let found: (Int, Bool)? = try database.first("SELECT row, is_from_elsewhere FROM steps WHERE id = ?", id) {
      ($0.int(0), $0.bool(1))
    }
    guard let (row, isFromElsewhere) = found else { return }
    for table in ["versions", "awaited"] { try database.run("DELETE FROM \(table) WHERE step = ?", row) }
    try database.run("DELETE FROM steps WHERE row = ?", row)
    if let remainder {
      try add(remainder, isFromElsewhere: isFromElsewhere, inRow: row)
    } else {
      try database.run("DELETE FROM holdings WHERE step = ?", row)
    }
  }

  /// Removes the steps whose pieces are gone. Their files may go back with them, as in a checkout of an older commit.
  func removeUnheld() throws {
    for step in try load(where: "s.row NOT IN (SELECT step FROM holdings)", includesHidden: true).reversed() {
      try replace(step.id, with: nil)
      for outcome in step.changes.flatMap({ FileChange(before: $0.after, after: $0.before).outcomes }) {
        // Rows below 1 belong to no step, and last only until the path is next looked at.
        try expect(outcome.value, at: outcome.path, for: -step.number)
      }
    }
  }

  /// The steps that no other follows.
  func heads() throws -> [Step.ID] {
    try database.first("SELECT value FROM settings WHERE name = 'heads'") { $0.ids(0) } ?? []
  }

  func setHeads(_ heads: [Step.ID]) throws { try database.set("heads", to: Self.joined(heads)) }

  private func expect(_ value: FileVersion.Value?, at path: TreePath, for row: Int) throws {
    guard !path.isHidden else { return }
    // A step that moves one file away and another in leaves the second.
    try database.run("INSERT OR \(value == nil ? "IGNORE" : "REPLACE") INTO awaited VALUES (?, ?, ?)", path, row, value)
  }

  static func joined(_ ids: [Step.ID]) -> String { ids.map(\.description).joined(separator: " ") }
}
