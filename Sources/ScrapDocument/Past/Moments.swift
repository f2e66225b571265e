/// Finds the places in history that people name.
struct Moments: Operation {
  let transaction: Transaction

  func position(of moment: Moment) throws -> Position {
    switch moment {
    case .start: return .start
    case .date(let date): return try index.position(at: date)
    case .step(let id): return try step(id).position
    case .mark(let name): return try mark(named: name).position
    }
  }

  func step(_ id: Step.ID) throws -> Step {
    guard let step = try index.step(id) else { throw ScrapError.noSuchStep(id.description) }
    return step
  }

  /// The steps that had happened at a moment: for a step or a mark, those that its author knew of.
  func viewpoint(of moment: Moment) throws -> Viewpoint {
    var viewpoint = Viewpoint(position: try position(of: moment))
    let step: Step? = try index.step(viewpoint.position.id)
    if let step, let merge = try step.mergedBy.flatMap({ try index.step($0.id) }) {
      throw ScrapError.merged(step, by: merge)
    }
    switch moment {
    case .start: break
    case .date(let date):
      viewpoint.later = try index.outsideSteps(after: viewpoint.position, madeBy: date)
      if viewpoint.position == .start, let oldest = try index.first(), oldest.number > 1 {
        warn("history does not reach back that far, so this is its oldest state, from before \(oldest.title)")
      }
    case .step(let id):
      viewpoint.step = id
      viewpoint.isElsewhere = step?.isFromElsewhere == true
      viewpoint.unknown = try steps(unknownTo: [viewpoint.position])
    case .mark(let name):
      let heads: [Position] = try mark(named: name).parents?.compactMap { try index.step($0)?.position } ?? []
      viewpoint.unknown = try steps(unknownTo: heads + [viewpoint.position])
    }
    if viewpoint.position != .start, try index.latestGap() > viewpoint.position.number + 1 {
      warn("some later steps were trimmed or have yet to arrive, so what they changed may not be as it was then")
    }
    return viewpoint
  }

  func mark(_ name: String) throws {
    try transaction.workspace.requireNoGroup(to: "mark")
    try scanner.noticeAll()
    try recorder.append(
      Record(Mark(name: name, time: Date(), position: index.last() ?? .start, parents: index.heads())))
    recorder.mustSave = true
  }

  private func mark(named name: String) throws -> Mark {
    try recorder.seal()
    guard let mark = try recorder.history.marks().first(where: { $0.name == name }) else {
      throw ScrapError.noSuchMark(name)
    }
    return mark
  }

  /// The steps that come before the newest of some heads in the order, and that none of those follows.
  private func steps(unknownTo heads: [Position]) throws -> Set<Step.ID> {
    let nodes: [StepGraph.Node] = try index.contestedSteps()
    let graph = StepGraph(nodes)
    let newest: Position = heads.max() ?? .start
    let unknown: [Position] = nodes.map(\.position).filter { step in
      step < newest && !heads.contains { $0 == step || graph.follows($0, step) }
    }
    return Set(unknown.map(\.id))
  }
}
