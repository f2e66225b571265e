/// Hides outside changes that only show another step's files arriving ahead of it.
///
/// The result depends on nothing but the set of steps, so copies with the same steps list the same history.
struct Echoes {
  /// A value that recurs without end is compared with only this many of its neighbours on each side.
  private static let mostCandidates: Int = 8

  private let index: StepIndex
  private let ancestry: Ancestry
  private var timelines: [TreePath: Timeline] = [:]

  /// Hides the echoes in one new step, or in all steps.
  static func hide(in index: StepIndex, only step: Step.ID? = nil) throws {
    var echoes: Echoes = Echoes(index: index, ancestry: Ancestry(in: index.database))
    // An echo repeats an outcome, which few changes do.
    let paths: [TreePath] = try index.database.all(
      """
      SELECT DISTINCT v.path FROM steps s CROSS JOIN versions v ON v.step = s.row
      WHERE \(step == nil ? "?1 IS NULL" : "s.id = ?1") AND s.kind = 'outside' AND NOT s.is_merged AND v.is_outcome
        AND iif(v.side,
          EXISTS (SELECT 1 FROM versions w WHERE w.value = v.value AND w.path = v.path AND w.side AND w.step != v.step),
          EXISTS (SELECT 1 FROM versions w WHERE w.path = v.path AND w.is_outcome AND NOT w.side AND w.step != v.step))
      """, step
    ) { $0.path(0) }
    var rows: [Position: Int] = [:]
    for path in paths {
      let timeline: Timeline = try Timeline(of: path, in: index.database)
      echoes.timelines[path] = timeline
      for event in timeline.events where event.isOutside && event.position.id == step ?? event.position.id {
        rows[event.position] = event.row
      }
    }
    for (_, row) in rows.sorted(by: { $0.key < $1.key }) { try echoes.hide(inRow: row) }
  }

  /// Hides each change whose outcomes all have a cause, and the whole step if that is all of its changes.
  private mutating func hide(inRow row: Int) throws {
    var isAllHidden: Bool = true
    let changes: [FileChange] = try index.load(where: "s.row = ?1", row, includesHidden: true).flatMap(\.changes)
    for (place, change) in changes.enumerated() where change.isAboutFile {
      let causes: [(path: TreePath, event: Int, row: Int)] = try change.outcomes.compactMap { path, _ in
        guard let timeline = timelines[path], let event = timeline.index(ofRow: row) else { return nil }
        return try cause(of: event, in: timeline).map { (path, event, timeline.events[$0].row) }
      }
      guard causes.count == change.outcomes.count else {
        isAllHidden = false
        continue
      }
      for cause in causes {
        timelines[cause.path]?.hide(cause.event, cause: cause.row)
        try index.database.run(
          "UPDATE versions SET is_hidden = ? WHERE step = ? AND change = ? AND +path = ?", cause.row, row, place,
          cause.path)
      }
    }
    if isAllHidden { try index.database.run("UPDATE steps SET is_hidden = 1 WHERE row = ?", row) }
  }

  /// An event with the same outcome, unless the path has really left that outcome and come back to it in between.
  private func cause(of place: Int, in timeline: Timeline) throws -> Int? {
    let events: [Timeline.Event] = timeline.events
    let echo: Timeline.Event = events[place]
    let (earlier, later): (ArraySlice<Int>, ArraySlice<Int>) = timeline.producers(of: echo.after, around: place)
    let start: Int? = timeline.source(of: echo.before, before: place)

    for other in earlier.reversed().lazy.filter({ events[$0].cause == nil }).prefix(Self.mostCandidates) {
      let position: Position = events[other].position
      guard let start, try ancestry.mayFollow(events[start].position, position),
        try ancestry.mayFollow(echo.position, position), !timeline.isRival(other, of: start)
      else { return other }
    }
    for other in later.dropFirst().prefix(Self.mostCandidates)
    where !events[other].isOutside || tellsMore(other, than: place, in: timeline) {
      let isReturn: Bool = timeline.line(from: other, downTo: place + 1).contains { events[$0].before == echo.after }
      if try !isReturn || !ancestry.mayFollow(events[other].position, echo.position) { return other }
    }
    return nil
  }

  /// Whether, of two copies that noticed one outcome, the first saw more: a rename, or a version on the way there.
  private func tellsMore(_ first: Int, than second: Int, in timeline: Timeline) -> Bool {
    let (one, other): (Timeline.Event, Timeline.Event) = (timeline.events[first], timeline.events[second])
    guard one.isMove == other.isMove else { return one.isMove }
    return one.before != other.before
      && timeline.source(of: one.before, before: first) ?? -1 > timeline.source(of: other.before, before: second) ?? -1
  }
}
