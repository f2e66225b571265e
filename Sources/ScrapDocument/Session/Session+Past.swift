extension Session {
  func position(of moment: Moment) throws -> Position {
    switch moment {
    case .start: return .start
    case .date(let date): return try index.position(at: date)
    case .step(let id):
      guard let step = try index.step(id) else { throw ScrapError.noSuchStep(id.description) }
      return step.position
    case .mark(let name): return try mark(named: name).position
    }
  }

  private func mark(named name: String) throws -> Mark {
    try seal()
    guard let mark = try state.history.marks().first(where: { $0.name == name }) else {
      throw ScrapError.noSuchMark(name)
    }
    return mark
  }

  /// The newest steps that whoever made a step or a mark knew of. A date has no author.
  private func viewpoint(of moment: Moment) throws -> [Position] {
    var ids: [Step.ID] = []
    if case .step(let id) = moment { ids = [id] }
    if case .mark(let name) = moment, case let mark = try mark(named: name) { ids = mark.parents ?? [mark.position.id] }
    let positions: [Position] = try ids.compactMap { try index.step($0)?.position }
    return positions.count == ids.count ? positions : []
  }

  /// The files as they were, as a layer over the present ones: every later step is taken back, newest first.
  package func past(at moment: Moment) throws -> FileTree {
    try noticeAll()
    let position: Position = try position(of: moment)
    if let merge = try index.merge(thatBrought: position.id), let step = try index.step(position.id) {
      throw ScrapError.merged(step, by: merge)
    }
    var past: FileTree = FileTree(over: state.saved, limits: limits)
    func apply(_ edits: [FileEdit]) throws {
      let fitted: [FileEdit] = try Replay(edits, on: past, policy: .override).edits
      try past.apply(fitted)
    }
    let later: [Step] = try index.steps(after: position)
    if case .date = moment, position == .start, let oldest = later.first, oldest.number > 1 {
      warn("history does not reach back that far, so this is its oldest state, from before \(oldest.title)")
    }
    for (done, step) in later.reversed().enumerated() {
      try options.files.report("Going back", done, of: later.count)
      try apply(edits(of: step).map(\.inverse))
    }
    for step in try index.awaitedSteps(through: position) { try apply(edits(of: step)) }
    try apply(overwritten(in: past, seenFrom: viewpoint(of: moment)))
    return past
  }

  /// The edits that bring back what an author had, where another copy's file has since taken its place. Such a file is
  /// the arrival of its own step, so there is no later one to take back.
  private func overwritten(in past: FileTree, seenFrom heads: [Position]) throws -> [FileEdit] {
    guard let position = heads.max() else { return [] }
    let ancestry: Ancestry = Ancestry(in: database)
    return try index.contestedPaths(through: position).compactMap { path in
      let timeline: Timeline = try Timeline(of: path, in: database)
      let events: [Timeline.Event] = timeline.events
      func isKnown(_ event: Timeline.Event) throws -> Bool {
        try heads.contains { try $0 == event.position || ancestry.mayFollow($0, event.position) }
      }
      let found: PlacedEntry? = try past.entry(at: path).map { PlacedEntry(path, $0) }
      guard let newest = try events.lastIndex(where: isKnown), found?.entry.isFolder != true,
        case let value = try found.flatMap({ try FileVersion($0).value }), value != events[newest].after,
        let last = timeline.source(of: events[newest].after, before: newest + 1)
      else { return nil }
      let line: [Int] = timeline.line(to: value) { $0.position <= position }
      // A version that was made from the author's has lost nothing.
      let own: Timeline.Value = events[last].after
      if line.contains(where: { events[$0].after == own || (own != nil && events[$0].before == own) }) { return nil }
      // Of two that the author knew, either may have stood.
      if let tip = line.first, try isKnown(events[tip]), timeline.isRival(tip, of: last) { return nil }
      guard let step = try index.step(events[last].position.id) else { return nil }
      let wanted: PlacedEntry? = try edits(of: step).compactMap(\.after).first { $0.path == path }
      return wanted?.entry.isMissingContent == true ? nil : FileEdit(before: found, after: wanted)
    }
  }

  /// The paths that files had at a moment, by those that they have or had last. One that was not there is left out.
  package func paths(of files: [TreePath], at moment: Moment) throws -> [TreePath: TreePath] {
    try noticeAll()
    let (position, steps): (Position, [Step]) = (try position(of: moment), try index.steps(after: .start))
    let later: Set<Step.ID> = Set(steps.filter { $0.position > position }.map(\.id))
    let lineages: [TreePath: [Lineage]] = Dictionary(grouping: Lineage.all(in: steps).reversed(), by: \.path)
    var result: [TreePath: TreePath] = [:]
    for path in files {
      // The file that is there comes first, and then those that were deleted there.
      let namesakes: [Lineage]? = lineages[path].map { $0.filter(\.exists) + $0.filter { !$0.exists } }
      result[path] = namesakes.map { $0.compactMap { $0.path(before: later) }.first } ?? path
    }
    return result
  }

  /// The edits that bring back an earlier state of all files, or of some.
  private func edits(restoring moment: Moment, only chosen: [TreePath]?) throws -> [FileEdit] {
    let past: FileTree = try past(at: moment)
    guard let chosen else { return try past.finish() }
    let earlier: [TreePath: TreePath] = try paths(of: chosen, at: moment)
    func file(at path: TreePath?, in tree: FileTree) throws -> PlacedEntry? {
      try path.flatMap { path in try tree.entry(at: path).map { PlacedEntry(path, $0) } }
    }
    return try Set(chosen).sorted().map {
      FileEdit(before: try file(at: $0, in: files), after: try file(at: earlier[$0], in: past))
    }
  }

  /// Brings back an earlier state of all files, or of those that have one of `paths` or had it last.
  func restore(_ moment: Moment, only paths: [TreePath]?, force: Bool) throws -> Step? {
    try requireNoGroup(to: "restore")
    let edits: [FileEdit] = try edits(restoring: moment, only: paths)
    let position: Position = try position(of: moment)
    for step in try index.awaitedSteps(through: position) where !force {
      if let path = try index.awaitedPath(of: step), paths?.contains(path) ?? true {
        throw ScrapError.notArrived("restore", step, path: path)
      }
    }
    let when: String =
      if case .mark(let name) = moment { "\"\(name)\"" } else {
        try index.step(position.id).map { "step \($0.label)" } ?? "the start"
      }
    let subject: String = paths?.first.map { " \($0)" } ?? ""
    // A file that is restored alone may find its old name taken by one that stays.
    let fitted: [FileEdit] = try Replay(withoutUnreadable(edits), on: files, policy: .keepBoth).edits
    let step: Step? = try perform("Restore\(subject) to \(when)") { try $0.apply(fitted) }
    if force { for path in step?.paths ?? [] { try index.settle(path, through: position) } }
    return step
  }

  func mark(_ name: String) throws {
    try requireNoGroup(to: "mark")
    try noticeAll()
    try append(Record(Mark(name: name, time: Date(), position: index.last() ?? .start, parents: index.heads())))
    state.mustSave = true
  }

  /// Every file that history tells of.
  package func lineages() throws -> [Lineage] {
    try noticeAll()
    return Lineage.all(in: try index.visibleSteps())
  }

  /// A version that a step tells of, with its content from history.
  package func entry(for version: FileVersion, in step: Step.ID) throws -> PlacedEntry {
    try seal()
    return try state.history.entry(for: version, in: step)
  }

  func history(of path: TreePath?) throws -> History {
    try noticeAll()
    try seal()
    var steps: [Step] = try index.visibleSteps()
    if let path {
      let candidates: [Lineage] = Lineage.all(in: steps).filter { $0.path == path }
      let living: [Lineage] = candidates.filter(\.exists)
      let ids: Set<Step.ID> = Set((living.isEmpty ? candidates : living).flatMap { $0.changes.map(\.step) })
      steps = steps.filter { ids.contains($0.id) }
    }
    var standings: [Step.ID: UndoStack.Standing] = [:]
    try index.readStandings { id, standing, _ in
      standings[id] = standing
      return true
    }
    return History(
      steps: steps.reversed(), nextUndo: try next(.undoable, count: 1).first,
      nextRedo: try next(.redoable, count: 1).first,
      standings: standings,
      marks: Dictionary(grouping: try state.history.marks(), by: \.position.id).mapValues { $0.map(\.name) })
  }
}
