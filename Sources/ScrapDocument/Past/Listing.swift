/// Lists steps, with where undo stands.
package struct Listing: Operation {
  /// Picks the steps to keep, given their changes to the files that are asked about, newest first.
  package typealias Test = ([RecordedChange]) throws -> Set<Step.ID>

  /// One end of a stretch of history.
  private enum Bound {
    case time(Date)
    case place(Viewpoint)

    func includes(_ entry: StepIndex.Entry) -> Bool {
      switch self {
      case .time(let date): entry.time <= date
      case .place(let viewpoint): viewpoint.includes(entry.position)
      }
    }

    /// No step with a lower number comes after it.
    var lowestNumber: Int {
      if case .place(let viewpoint) = self, viewpoint.unknown.isEmpty { viewpoint.position.number } else { 0 }
    }
  }

  /// Steps are tested this many at a time: fewer with a limit, so that it saves reading the rest.
  private static let batchSize: (limited: Int, whole: Int) = (1024, 8192)

  let transaction: Transaction

  /// Up to `limit` of the steps before one that a filter and a test keep, newest first.
  package func history(matching filter: StepFilter, before last: Step.ID? = nil, limit: Int?, where test: Test? = nil)
    throws -> History
  {
    if let limit, limit < 0 { throw ScrapError.negative("the limit", limit) }
    let steps: [Step] = try steps(matching: filter, before: last, limit: limit, where: transaction.confining(test))
    let marks: [Mark] = transaction.confinement == nil ? try recorder.history.marks() : []
    return History(
      steps: steps.compactMap(transaction.shown),
      nextUndo: try transaction.undoing.next(.undoable, count: 1).first.flatMap(transaction.shown),
      nextRedo: try transaction.undoing.next(.redoable, count: 1).first.flatMap(transaction.shown),
      undone: try index.undoneCommands(from: limit == nil ? 0 : steps.last?.number ?? .max),
      marks: Dictionary(grouping: marks, by: \.position.id).mapValues { $0.map(\.name) })
  }

  /// The steps of ``history(matching:before:limit:where:)``.
  package func steps(
    matching filter: StepFilter, before last: Step.ID? = nil, limit: Int? = nil, where test: Test? = nil
  )
    throws -> [Step]
  {
    try scanner.noticeAll()
    try recorder.seal()
    let end: Position = try last.map { try transaction.moments.step($0).position } ?? .end
    let since: Bound? = try filter.since.map(bound)
    let until: Bound? = try filter.until.map(bound)
    func admits(_ entry: StepIndex.Entry) -> Bool {
      filter.by.map { $0 == entry.by ?? "" } != false && since?.includes(entry) != true
        && until?.includes(entry) != false
    }
    let own: [RecordedChange]? = try filter.path.map(changes(to:))
    let most: Int = test == nil ? limit ?? .max : .max
    let positions: [Position] =
      try own.map { changes in
        Array(
          Set(changes.map { StepIndex.Entry($0.step) }.filter { $0.position < end && admits($0) }.map(\.position))
            .sorted(by: >).prefix(most))
      } ?? index.positions(before: end, from: since?.lowestNumber ?? 0, limit: most, where: admits)
    guard let test else { return try index.steps(at: positions[...]) }

    let ids: Set<FileChange.ID>? = own.map { Set($0.map(\.id)) }
    var kept: [Step] = []
    let batchSize: Int = limit == nil ? Self.batchSize.whole : Self.batchSize.limited
    for start in stride(from: 0, to: positions.count, by: batchSize) where kept.count < limit ?? .max {
      try transaction.options.files.report("Searching history", start, of: positions.count)
      let steps: [Step] = try index.steps(at: positions[start...].prefix(batchSize))
      let passed: Set<Step.ID> = try test(
        steps.flatMap(\.recordedChanges).filter { $0.change.isAboutFile && ids?.contains($0.id) != false })
      kept += steps.filter { passed.contains($0.id) }
    }
    return Array(kept.prefix(limit ?? .max))
  }

  /// Two steps and those that are listed between them, newest first.
  package func steps(from first: Step, through last: Step) throws -> [Step] {
    let positions: [Position] = try index.positions(before: last.position, from: first.number, limit: .max) {
      $0.position >= first.position
    }
    return try [last] + index.steps(at: positions[...]).compactMap(transaction.shown)
  }

  /// The commands from a step's number on that have been undone and not redone.
  package func undoneCommands(from number: Int) throws -> Set<Step.ID> { try index.undoneCommands(from: number) }

  /// Whether the whole history lists one step right after another.
  package func follows(_ newer: Step, directlyOn older: Step) throws -> Bool {
    try index.positions(before: newer.position, from: older.number, limit: 1) { _ in true } == [older.position]
  }

  private func bound(at moment: Moment) throws -> Bound {
    if case .date(let date) = moment { return .time(date) }
    // No state of the files belongs to a merged step, but it has its place in the list.
    let position: Position = try transaction.moments.position(of: moment)
    let isMerged: Bool = try index.step(position.id)?.mergedBy != nil
    return .place(isMerged ? Viewpoint(position: position) : try transaction.moments.viewpoint(of: moment))
  }

  /// The changes to the file at a path, or to the files that were there last.
  private func changes(to path: TreePath) throws -> [RecordedChange] {
    let past: PlacedGraph = try transaction.fileHistories.histories(of: [path])
    return past.present.files(goingBy: path, in: past.graph).flatMap(past.graph.versions(of:))
      .filter { past.graph[$0].cause == nil }.compactMap { past.graph[$0].record }.filter(\.change.isAboutFile)
  }
}
