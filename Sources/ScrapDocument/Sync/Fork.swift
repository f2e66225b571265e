/// Finds the text from which a file and its conflict copy both descend.
///
/// Too old a base at worst brings back a line that one side deleted, while too new a one loses lines. Steps may be
/// missing, and one version taking another's place looks like an outside edit, so every doubt is settled for the older.
struct Fork {
  /// One of the two versions, with the events that led to it, newest first.
  private struct Side {
    let text: Bytes
    let line: [Int]
  }

  private let path: TreePath
  private let history: StoredHistory
  private let timeline: Timeline
  private let own: Side
  private let rival: Side
  private let isHistoryWhole: Bool
  private let resolutions: (merged: [(row: Int, value: Timeline.Value)], undoings: Set<Int>)
  private var events: [Timeline.Event] { timeline.events }

  /// Fails if the versions are not texts.
  init?(of ours: PlacedEntry, and theirs: PlacedEntry, in history: StoredHistory, isWhole: Bool) throws {
    guard let ownText = try ours.text(), let rivalText = try theirs.text() else { return nil }
    (path, self.history, isHistoryWhole) = (ours.path, history, isWhole)
    timeline = try Timeline(of: ours.path, in: history.index.database)
    resolutions = try history.index.resolutions(at: ours.path)
    let values: [Timeline.Value] = try [ours, theirs].map { try FileVersion($0).value }
    own = Side(text: ownText, line: timeline.line(to: values[0]) { !$0.isOutside || $0.before != values[1] })
    // A step that resolved this very copy, and was undone, may have left the same text. It did not make it.
    let consumers: [Int] = try history.index.database.all(
      "SELECT step FROM versions WHERE value = ? AND NOT side AND +path != ? AND moved_to IS NULL", values[1], path
    ) { $0.int(0) }
    let line: [Int] = timeline.line(to: values[1]) {
      $0.isOutside ? $0.before != values[0] : !consumers.contains($0.row)
    }
    rival = Side(text: rivalText, line: line)
  }

  /// Whether each version goes back to a creation of its own.
  var wereMadeApart: Bool {
    let births: [Int] = [own, rival].compactMap { $0.line.last { events[$0].before == nil } }
    return births.count == 2 && events[births[0]].after != events[births[1]].after
  }

  func base() throws -> Bytes {
    if let base = try recordedBase() {
      return base.lines(without: unexplained(own, since: base).union(unexplained(rival, since: base)))
    }
    // One side's steps have not arrived, so its text is compared with the other side's past.
    let (known, stranger): (Side, Side) = rival.line.count > own.line.count ? (rival, own) : (own, rival)
    guard let place = closest(to: stranger.text, along: known.line[...], skipping: 1),
      let guess = text(versions(along: known.line[...])[place])
    else { return own.text.lines(alsoIn: rival.text) }
    // A line that breaks off at a doubtful event begins with words that the other side may never have seen.
    let breaksOff: Bool =
      place == known.line.count && known.line.last.flatMap { timeline.source(of: events[$0].before, before: $0) } != nil
    let deleted: Set<Bytes> = breaksOff ? [] : deletions(from: guess, madeBy: known.line[place...], to: stranger.text)
    let doubtful: Set<Bytes> = unexplained(stranger, since: guess).subtracting(deleted)
    return guess.lines(without: doubtful.union(unexplained(known, since: guess)))
  }

  /// The latest version on both lines: by step, or else by content.
  private func recordedBase() throws -> Bytes? {
    let known: Set<Int> = timeline.ancestors(along: own.line, resolutions: resolutions.merged)
    let past: [Timeline.Value] = versions(along: rival.line[...])
    let ownPast: Set<Timeline.Value> = Set(versions(along: own.line[...]))
    guard let fork = rival.line.firstIndex(where: known.contains) ?? past.lastIndex(where: ownPast.contains) else {
      return nil
    }
    // An outside edit of that version may be the arrival of a third, which began further back.
    let starts: [Int] = (own.line + rival.line).filter { events[$0].isOutside && events[$0].before == past[fork] }
      .compactMap { text(events[$0].after).flatMap { closest(to: $0, along: rival.line[...], skipping: fork) } }
    return text(past[starts.max() ?? fork])
  }

  /// The words of the base that a side lacks, although nothing on its line is known to have deleted them.
  private func unexplained(_ side: Side, since base: Bytes) -> Set<Bytes> {
    var missing: Set<Bytes> = base.words.subtracting(side.text.words)
    for (place, event) in side.line.map({ events[$0] }).enumerated().prefix(LineProfile.mostCandidates)
    where !missing.isEmpty && !resolutions.undoings.contains(event.row) {
      // A file that was moved or removed may have come back as an older version, which deletes nothing.
      guard event.after != nil, let before = text(event.before), let after = text(event.after) else { continue }
      let gone: Set<Bytes> = missing.intersection(before.words).subtracting(after.words)
      guard !gone.isEmpty else { continue }
      missing.subtract(event.isOutside ? deletions(from: before, madeBy: side.line[(place + 1)...], to: after) : gone)
    }
    return missing
  }

  /// The words that another program can be trusted to have deleted from a text.
  private func deletions(from start: Bytes, madeBy line: ArraySlice<Int>, to result: Bytes) -> Set<Bytes> {
    guard isHistoryWhole else { return [] }
    guard let newest = line.first.map({ events[$0] }) else { return start.words.subtracting(result.words) }
    guard closest(to: result, along: line, skipping: 0) == 0 else { return [] }
    // What has only just come from outside may be a rival's, and never have been in the text that was edited.
    let settled: Set<Bytes> =
      newest.isOutside ? start.words.intersection(text(newest.before)?.words ?? []) : start.words
    return settled.subtracting(result.words)
  }

  /// What the events of a line left, and what the oldest began with.
  private func versions(along line: ArraySlice<Int>) -> [Timeline.Value] {
    line.map { events[$0].after } + line.suffix(1).map { events[$0].before }
  }

  /// The place, among the versions of a line, of the one that is most like a text. Of equals, the oldest wins.
  private func closest(to target: Bytes, along line: ArraySlice<Int>, skipping count: Int) -> Int? {
    let candidates: [(place: Int, text: Bytes)] = versions(along: line).enumerated().dropFirst(count)
      .prefix(LineProfile.mostCandidates).compactMap { place, value in text(value).map { (place, $0) } }.reversed()
    return LineProfile(target).closest(among: candidates.map(\.text)).map { candidates[$0].place }
  }

  private func text(_ value: Timeline.Value) -> Bytes? {
    guard case .file(let digest) = value else { return [] }
    return try? history.source(of: digest, at: path, for: nil).read()
  }
}
