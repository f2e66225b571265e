/// What the steps in effect did at one path, oldest first.
///
/// Parents say which steps a copy knew of, but its files may have been ahead of those or behind them. Only content
/// tells which version came from which.
struct Timeline {
  /// What is at a path, with `nil` for nothing.
  typealias Value = FileVersion.Value?

  /// What one step did at the path.
  struct Event {
    let position: Position
    let row: Int
    let isOutside: Bool
    let isFromElsewhere: Bool
    let isAwaited: Bool
    var isMove: Bool = false
    var before: Value = nil
    var after: Value = nil
    /// For a hidden change, the row of the step whose files it only saw arrive.
    var cause: Int?
  }

  private(set) var events: [Event] = []
  private var eventsByRow: [Int: Int] = [:]
  private var producers: [Value: [Int]] = [:]

  init(of path: TreePath, in database: Database) throws {
    try database.scan(
      """
      SELECT s.number, s.id, s.row, s.kind = 'outside', s.is_from_elsewhere,
        EXISTS (SELECT 1 FROM awaited a WHERE a.path = v.path AND a.step = v.step), v.side, v.value, v.is_hidden,
        (SELECT moved_to IS NOT NULL FROM versions b WHERE b.step = v.step AND b.change = v.change AND b.side = 0)
      FROM versions v JOIN steps s ON s.row = v.step
      WHERE v.path = ? AND v.value IS NOT NULL AND NOT s.is_merged ORDER BY s.number, s.id, v.side
      """, path
    ) { row in
      var event: Event =
        (events.last?.row == row.int(2) ? events.popLast() : nil)
        ?? Event(
          position: row.position(0), row: row.int(2), isOutside: row.bool(3), isFromElsewhere: row.bool(4),
          isAwaited: row.bool(5))
      if row.bool(6) { event.after = try row.value(7) } else { event.before = try row.value(7) }
      (event.cause, event.isMove) = (row.bool(8) ? row.int(8) : nil, row.bool(9))
      events.append(event)
      return true
    }
    for (index, event) in events.enumerated() {
      eventsByRow[event.row] = index
      producers[event.after, default: []].append(index)
    }
  }

  func index(ofRow row: Int) -> Int? { eventsByRow[row] }

  mutating func hide(_ index: Int, cause: Int) { events[index].cause = cause }

  /// The events that left a value at the path: those before an index, and those from it on.
  func producers(of value: Value, around index: Int) -> (earlier: ArraySlice<Int>, later: ArraySlice<Int>) {
    let all: [Int] = producers[value] ?? []
    let middle: Int = all.partitionPoint { $0 >= index }
    return (all[..<middle], all[middle...])
  }

  /// The event that made a value, as of an index. A hidden one stands for its cause, which may have a higher number.
  func source(of value: Value, before index: Int, where isEligible: (Event) -> Bool = { _ in true }) -> Int? {
    var source: Int? = producers(of: value, around: index).earlier.last { isEligible(events[$0]) }
    var visited: Set<Int> = []
    while let found = source, let cause = events[found].cause, visited.insert(found).inserted {
      source = eventsByRow[cause]
    }
    return source
  }

  /// The events that led to a value, newest first.
  func line(to value: Value, where isEligible: (Event) -> Bool = { _ in true }) -> [Int] {
    line(from: source(of: value, before: events.count, where: isEligible), where: isEligible)
  }

  /// An event and those that led to it, newest first, as far back as an index.
  func line(from tip: Int?, downTo lowest: Int = 0, where isEligible: (Event) -> Bool = { _ in true }) -> [Int] {
    var (line, visited, next): ([Int], Set<Int>, Int?) = ([], [], tip)
    while let index = next, index >= lowest, visited.insert(index).inserted {
      line.append(index)
      next = source(of: events[index].before, before: index, where: isEligible)
    }
    return line
  }

  /// The events on a line, and those that led to the conflict copies that were resolved into it.
  func ancestors(along line: [Int], resolutions: [(row: Int, value: Value)]) -> Set<Int> {
    var found: Set<Int> = Set(line)
    let merges: [(event: Int, value: Value)] = resolutions.compactMap { row, value in
      eventsByRow[row].map { ($0, value) }
    }
    for merge in merges.sorted(by: { $0.event > $1.event }) where found.contains(merge.event) {
      found.formUnion(self.line(from: source(of: merge.value, before: merge.event) ?? producers[merge.value]?.first))
    }
    return found
  }

  /// Whether an event is on another branch than a later one. Where the line breaks off, it may be on the same.
  func isRival(_ earlier: Int, of later: Int) -> Bool {
    let line: [Int] = line(from: later, downTo: earlier)
    // Where both branches came to the same content, they are one from there on.
    guard let oldest = line.last, !line.contains(where: { events[$0].after == events[earlier].after }) else {
      return false
    }
    let start: Value = events[oldest].before
    return source(of: start, before: oldest) != nil || descendants(of: start).contains(earlier)
  }

  /// The events that a value leads to.
  func descendants(of value: Value) -> Set<Int> {
    var values: Set<Value> = [value]
    var found: Set<Int> = []
    for (index, event) in events.enumerated() where event.cause == nil && values.contains(event.before) {
      values.insert(event.after)
      found.insert(index)
    }
    return found
  }
}
