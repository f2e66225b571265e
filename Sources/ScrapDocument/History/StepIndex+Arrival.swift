// Steps and files from another copy arrive apart, and in any order. This pairs them up.
extension StepIndex {
  /// Works out all that depends on the set of steps as a whole, after some came or went.
  func reconcile() throws {
    var graph: StepGraph = StepGraph()
    var merged: Set<Step.ID> = []
    try database.scan("SELECT number, id, parents, merged FROM steps ORDER BY number DESC, id DESC") { row in
      let id: Step.ID = Step.ID(row.text(1))
      graph.add(id, number: row.int(0), parents: row.ids(2))
      // A merge that was itself merged in happened to another copy's files.
      if !merged.contains(id) { merged.formUnion(row.ids(3)) }
      return true
    }
    try setHeads(graph.heads)
    try database.execute(
      """
      UPDATE steps SET is_merged = 0, is_hidden = 0 WHERE is_merged OR is_hidden;
      UPDATE versions SET is_hidden = 0 WHERE is_hidden AND step IN (SELECT row FROM steps WHERE kind = 'outside')
      """)
    for id in merged { try database.run("UPDATE steps SET is_merged = 1 WHERE id = ?", id) }
    try database.run("DELETE FROM awaited WHERE step IN (SELECT row FROM steps WHERE is_merged)")
    try Echoes.hide(in: self)
  }

  /// The paths at which a step's outcome has not been seen yet.
  func awaitedPaths() throws -> [TreePath] { try database.all("SELECT DISTINCT path FROM awaited") { $0.path(0) } }

  /// The awaited paths from which a file has moved to this one.
  func awaitedPaths(movedTo path: TreePath) throws -> [TreePath] {
    try database.all(
      "SELECT DISTINCT a.path FROM awaited a CROSS JOIN versions v ON v.path = a.path WHERE v.moved_to = ?", path
    ) { $0.path(0) }
  }

  func isAwaited(_ path: TreePath) throws -> Bool {
    try database.first("SELECT 1 FROM awaited WHERE path = ?", path) { _ in true } ?? false
  }

  /// The first path at which this step's outcome has not been seen yet.
  func awaitedPath(of step: Step) throws -> TreePath? {
    try step.changes.flatMap(\.outcomes).map(\.path).first { path in
      try database.first(
        "SELECT 1 FROM awaited a JOIN steps s ON s.row = a.step WHERE a.path = ? AND s.id = ?", path, step.id
      ) { _ in true } ?? false
    }
  }

  /// The steps up to a position with an outcome that has not been seen yet, oldest first.
  func awaitedSteps(through position: Position) throws -> [Step] {
    try load(where: "s.row IN (SELECT step FROM awaited)", includesHidden: false).filter { $0.position <= position }
  }

  /// Takes note of what is at a path, and returns whether that is a step's files arriving.
  func observe(_ value: FileVersion.Value?, at path: TreePath) throws -> Bool {
    let awaited: [(row: Int, value: FileVersion.Value?)] = try database.all(
      "SELECT step, value FROM awaited WHERE path = ?", path
    ) { ($0.int(0), try $0.value(1)) }
    guard !awaited.isEmpty else { return false }
    let isArrival: Bool = awaited.contains { $0.value == value }
    if awaited.allSatisfy({ $0.row < 1 || $0.value == value }) {
      try settle(path)
    } else {
      let timeline: Timeline = try Timeline(of: path, in: database)
      try database.run("DELETE FROM awaited WHERE path = ? AND (step < 1 OR value IS ?)", path, value)
      try settle(arrivals(shownBy: value, at: path, in: timeline), of: timeline, at: path)
    }
    return isArrival
  }

  /// Stops waiting at a path for some of its events.
  func settle(_ events: some Sequence<Int>, of timeline: Timeline, at path: TreePath) throws {
    for event in events.map({ timeline.events[$0] }) where event.isAwaited {
      try database.run("DELETE FROM awaited WHERE path = ? AND step = ?", path, event.row)
    }
  }

  /// The versions that `resolve` has merged into a file from its conflict copies, each with the row of that step;
  /// and the rows of the steps that undid such a merge, which set lines aside rather than delete them.
  func resolutions(at path: TreePath) throws -> (merged: [(row: Int, value: FileVersion.Value?)], undoings: Set<Int>) {
    let start: String = path.parent.appending(String(path.name.prefix { $0 != "." })).description
    var latest: [TreePath: (row: Int, value: FileVersion.Value?)] = [:]
    var undoings: Set<Int> = []
    // Undoing that step makes the copy again.
    try database.scan(
      """
      SELECT v.path, v.side, v.step, v.value FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path > ?1 AND v.path < ?1 || '~' AND v.path LIKE '%conflict%' AND v.is_outcome AND s.kind != 'outside'
        AND NOT s.is_merged ORDER BY s.number, s.id
      """, start
    ) { row in
      guard ConflictCopy.original(of: row.path(0)) == path else { return true }
      if row.bool(1) { undoings.insert(row.int(2)) }
      latest[row.path(0)] = row.bool(1) ? nil : (row.int(2), try row.value(3))
      return true
    }
    return (Array(latest.values), undoings)
  }

  /// The events that have had their effect on a file with this content.
  private func arrivals(shownBy value: FileVersion.Value?, at path: TreePath, in timeline: Timeline) throws -> Set<Int>
  {
    let events: [Timeline.Event] = timeline.events
    let line: [Int] = timeline.line(to: value)
    let resolved: [(row: Int, value: FileVersion.Value?)] = try resolutions(at: path).merged
    // A copy that added nothing to the file was resolved without an event here.
    let lines: [Int] = resolved.filter { timeline.index(ofRow: $0.row) == nil }.flatMap { timeline.line(to: $0.value) }
    var arrived: Set<Int> = timeline.ancestors(along: line + lines, resolutions: resolved)
    let ancestry: Ancestry = Ancestry(in: database)
    func add(allFollowedBy witness: Int, except rivals: Set<Int> = []) throws {
      for other in 0..<witness where events[other].isAwaited && !arrived.contains(other) && !rivals.contains(other) {
        if try ancestry.mayFollow(events[witness].position, events[other].position) { arrived.insert(other) }
      }
    }
    // A merge by git is an outside edit of one version that takes in the others.
    if let merge = line.first(where: { events[$0].isOutside && (events[$0].isAwaited || events[$0].isFromElsewhere) }) {
      try add(allFollowedBy: merge)
    }
    // The line also breaks off at an edit that nobody noticed, and at a step that is missing.
    if let oldest = line.last, events[oldest].isAwaited {
      try add(allFollowedBy: oldest, except: timeline.descendants(of: events[oldest].before))
    }
    // Steps that end with the content that they began with, as a command and its undo do, have nothing to send.
    var departures: [Timeline.Value: Int] = [:]
    for (place, event) in events.enumerated() where event.isAwaited && !arrived.contains(place) {
      if let start = departures[event.after], case let round = timeline.line(from: place, downTo: start),
        round.last == start, round.allSatisfy({ events[$0].isAwaited })
      {
        arrived.formUnion(round)
      }
      if event.before != nil { departures[event.before] = place }
    }
    return arrived.union(events.indices.filter { events[$0].cause != nil })
  }

  /// Stops waiting at a path for the steps up to a position, or for all.
  func settle(_ path: TreePath, through position: Position? = nil) throws {
    try database.run(
      """
      DELETE FROM awaited WHERE path = ?1
        AND (?2 IS NULL OR step < 1 OR (SELECT (number, id) <= (?2, ?3) FROM steps WHERE row = awaited.step))
      """, path, position?.number, position?.id)
  }

  /// What history last said of a path, and whether `value` is anything that it ever said.
  func lastOutcome(at path: TreePath, comparedWith value: FileVersion.Value?) throws -> (
    version: FileVersion?, step: Step.ID, isFamiliar: Bool
  )? {
    var last: (version: FileVersion?, step: Step.ID, isFamiliar: Bool)?
    try database.scan(
      """
      SELECT v.side, v.is_outcome, s.id, v.path, v.value, v.size, v.permissions, v.modified,
        EXISTS (SELECT 1 FROM versions b WHERE b.step = v.step AND b.change = v.change AND b.side = 0 AND b.path = v.path)
      FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.value IS NOT NULL AND NOT v.is_hidden AND NOT s.is_merged ORDER BY s.number DESC, s.id DESC, v.side DESC
      """, path
    ) { row in
      let version: FileVersion = try row.version(3)
      if last == nil && row.bool(1) { last = (row.bool(0) ? version : nil, Step.ID(row.text(2)), false) }
      if value == nil ? !row.bool(8) || (!row.bool(0) && row.bool(1)) : version.value == value {
        last?.isFamiliar = true
      }
      return last?.isFamiliar != true
    }
    return last
  }
}
