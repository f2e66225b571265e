/// The steps that a merge takes from the other copy: those that this one never had, less what it has forgotten.
struct IncomingSteps {
  /// Oldest first.
  private(set) var steps: [Step] = []
  /// Forgets what their steps add to the past of a forgotten file, in every copy that syncs with this one.
  private(set) var tombstone: Tombstone?
  /// The forgotten files of which the merge brings a newer version.
  private(set) var forgottenPaths: [TreePath] = []

  init(from other: Copy, to own: CopyMerge.Side, graph: VersionGraph, pairs: [CopyMerge.Pair]) {
    // Going by ancestry also counts the steps that this copy has trimmed.
    let nodes: [StepGraph.Node] = (own.steps + other.side.steps).map(\.node).including(forgottenBy: own.tombstones)
    let parents: [Step.ID: [Step.ID]] = Dictionary(nodes.map { ($0.position.id, $0.parents) }) { first, _ in first }
    var known: Set<Step.ID> = other.unsavedSteps
    var pending: [Step.ID] = own.steps.map(\.id)
    while let id = pending.popLast() {
      if known.insert(id).inserted { pending += parents[id] ?? [] }
    }
    let new: [Step] = other.side.steps.filter { !known.contains($0.id) }

    let censor = Censor(own.tombstones)
    let forgotten: Set<VersionGraph.FileID> = Set(
      graph.versions.indices.filter { graph[$0].state.map(censor.covers) == true }.map(graph.file(of:)))
    let brought: [Version.ID] = pairs.filter { $0.theirs != nil }.flatMap(\.joins)
      .filter { forgotten.contains(graph.file(of: $0)) }
    forgottenPaths = Set(brought.map { graph[$0].path }).sorted()
    let living: Set<VersionGraph.FileID> = Set(brought.map(graph.file(of:)))
    var parts: [Tombstone.Part] = new.compactMap { step in
      let places: [Int] = step.recordedChanges.filter { record in
        guard let file = graph.version(madeBy: record.id).map(graph.file(of:)), forgotten.contains(file),
          !censor.covers(record.change, at: record.id, of: step.kind)
        else { return false }
        return !living.contains(file) || record.change.versions.contains(where: censor.covers)
      }.map(\.index)
      return places.isEmpty ? nil : Tombstone.Part(of: step, changes: places)
    }
    parts += censor.parts(forUnnamed: new)
    if !parts.isEmpty { tombstone = Tombstone(number: new.last?.number ?? 0, parts: parts, versions: []) }
    steps = new.compactMap(Censor(own.tombstones + [tombstone].compactMap(\.self)).apply(to:))
  }
}
