/// How two copies of a document came apart, as far as their steps tell.
struct Divergence {
  /// Their steps that this copy never had or whose merge it undid, less what it has forgotten.
  let incoming: [Step]
  /// The steps that came here only through merges that were undone.
  let undone: Set<Step.ID>
  /// Each file as the steps that both have left it, with `nil` for one that they removed.
  private var base: [TreePath: FileVersion?] = [:]
  /// For each path that their own steps left a file at, the version that they began from, or `nil` if they made it.
  private var origins: [TreePath: FileVersion?] = [:]
  /// The versions that their own steps ended by deleting, by the path at which that happened.
  private var deletions: [TreePath: FileVersion] = [:]
  /// Where this copy's own steps have moved files.
  private var moves: [TreePath: TreePath] = [:]
  /// What earlier merges took from files that were edited by hand. Their copy has no step for that, or has another.
  private(set) var received: [TreePath: FileVersion?] = [:]
  /// What their steps last left at each path.
  private(set) var outcomes: [TreePath: FileVersion.Value?] = [:]
  /// Whether the way from the shared steps to this copy's, or to theirs, has been trimmed away.
  let isOursCutOff: Bool
  let isTheirsCutOff: Bool

  init(ours: [Step], oursStored: [Step], theirs: Copy, tombstones: [Tombstone]) {
    let censor: Censor = Censor(tombstones)
    var graph: StepGraph = StepGraph()
    for step in oursStored + theirs.storedSteps { graph.add(step.id, number: step.number, parents: step.parents) }
    // Going by ancestry also counts steps that one side has trimmed since.
    let (ownPast, theirPast): (Set<Step.ID>, Set<Step.ID>) = (
      graph.ancestry(of: oursStored.map(\.id)), graph.ancestry(of: theirs.storedSteps.map(\.id))
    )
    var shared: Set<Step.ID> = ownPast.intersection(theirPast)
    let held: Set<Step.ID> = Set((oursStored + theirs.storedSteps).map(\.id))
    isOursCutOff = !ownPast.subtracting(shared).isSubset(of: held) || tombstones.contains(where: \.parts.isEmpty)
    isTheirsCutOff = !theirPast.subtracting(shared).isSubset(of: held) || theirs.hasTrimmedAll
    undone = Self.unmerged(in: ours)
    let theirUndone: Set<Step.ID> = Self.unmerged(in: theirs.steps)
    shared.subtract(undone.union(theirUndone))

    let stepsByID: [Step.ID: Step] = Dictionary(zip(ours.map(\.id), ours)) { first, _ in first }
    for step in ours.flatMap(\.merged).compactMap({ stepsByID[$0] }) where !undone.contains(step.id) {
      let isUnknownToThem: Bool = step.kind == .outside && !shared.contains(step.id)
      for change in step.changes {
        for (path, value) in change.outcomes {
          received[path] = isUnknownToThem ? .some(value == nil ? nil : change.after) : nil
        }
      }
    }
    let theirSteps: [Step] = theirs.steps.filter { !theirUndone.contains($0.id) }
    let twins: [Step.ID: Step] = Self.twins(of: ours.filter { !shared.contains($0.id) }, among: theirSteps)
    for step in theirSteps {
      let all: [(path: TreePath, value: FileVersion.Value?)] = step.changes.flatMap(\.outcomes)
      for (path, value) in all { outcomes[path] = .some(value) }
      let isReceived: Bool = all.allSatisfy { [received] in received[$0.path].map(\.?.value) == .some($0.value) }
      if step.kind == .outside, isReceived || twins[step.id] == step { shared.insert(step.id) }
    }
    let theirOwn: [Step] = theirSteps.filter { !shared.contains($0.id) }.compactMap(censor.apply)
    let wanted: Set<Step.ID> = Set(theirOwn.map(\.id))
    incoming = theirs.storedSteps.filter { wanted.contains($0.id) }.compactMap(censor.apply)

    let common: [Step] = (ours + theirs.steps).compactMap { shared.contains($0.id) ? $0 : twins[$0.id] }
    for step in common.sorted(by: { $0.position < $1.position }) {
      let changes: [FileChange] = censor.apply(to: step)?.changes.filter(\.isAboutFile) ?? []
      for before in changes.compactMap(\.before) { base[before.path] = .some(nil) }
      for after in changes.compactMap(\.after) { base[after.path] = after }
    }
    for step in theirOwn { trace(step.changes.filter(\.isAboutFile)) }

    var firstPaths: [TreePath: TreePath] = [:]
    for step in ours where !shared.contains(step.id) {
      let moved: [(to: TreePath, first: TreePath)] = step.changes.compactMap { change in
        guard change.isMove, let before = change.before, let after = change.after else { return nil }
        return (after.path, firstPaths.removeValue(forKey: before.path) ?? before.path)
      }
      for move in moved { (firstPaths[move.to], moves[move.first]) = (move.first, move.to) }
    }
  }

  /// The version from which their file at a path descends: `.some(nil)` if it is new, and `nil` if no step tells.
  func origin(of path: TreePath) -> FileVersion?? {
    guard let traced = origins[path] else { return base[path] }
    return .some(traced ?? base[path] ?? nil)
  }

  /// The paths that steps tell of.
  var knownPaths: Set<TreePath> { Set(base.keys).union(origins.keys) }

  var deleted: [FileVersion] {
    let surviving: Set<TreePath> = Set(origins.keys.compactMap { origin(of: $0)??.path })
    return deletions.values.filter { !surviving.contains($0.path) && received[$0.path] != .some(nil) }
  }

  func follow(_ path: TreePath) -> TreePath { moves[path] ?? path }

  /// What their merges took from files that were edited here by hand, before this copy had steps of its own for that.
  /// Each such step comes with its other changes emptied, since tombstones go by position.
  private static func twins(of ours: [Step], among theirs: [Step]) -> [Step.ID: Step] {
    let byHand: [FileVersion] = ours.filter { $0.kind == .outside }.flatMap(\.changes).compactMap(\.after)
    let values: [TreePath: [FileVersion]] = Dictionary(grouping: byHand, by: \.path)
    let taken: Set<Step.ID> = Set(theirs.flatMap(\.merged))
    var twins: [Step.ID: Step] = [:]
    for var step in theirs where step.kind == .outside && taken.contains(step.id) {
      step.changes = step.changes.map { change in
        let isOurs: Bool? = change.after.flatMap { after in values[after.path]?.contains { $0.value == after.value } }
        return isOurs == true ? change : FileChange(before: nil, after: nil)
      }
      twins[step.id] = step
    }
    return twins
  }

  /// The steps that came to a copy only through merges that were then undone. It knows them, but lacks their effect.
  private static func unmerged(in steps: [Step]) -> Set<Step.ID> {
    var (brought, undone, standing): (Set<Step.ID>, Set<Step.ID>, Set<Step.ID>) = ([], [], [])
    var lastTurns: [Step.ID: Step.Kind] = [:]
    /// What later commands left, since a revert or a restore can bring a merge back as well as a redo can.
    var later: [TreePath: Set<FileVersion.Value?>] = [:]
    var reverted: Set<Step.ID> = []
    for step in steps.reversed() {
      // What no merge of this copy's brought is its own, although another copy's merge may list it.
      if !brought.contains(step.id) {
        brought.formUnion(step.merged)
        standing.insert(step.id)
      }
      guard standing.contains(step.id) else { continue }
      let results: [FileVersion] = step.changes.filter(\.isAboutFile).compactMap(\.after)
      if step.kind == .undo || step.kind == .redo {
        lastTurns[step.command] = lastTurns[step.command] ?? (reverted.contains(step.id) ? .redo : step.kind)
      } else if lastTurns[step.id] == .undo {
        let isBack: Bool = results.contains { later[$0.path]?.contains($0.value) == true }
        if isBack { standing.formUnion(step.merged) } else { undone.formUnion(step.merged) }
      } else if step.kind == .command && step.merged.isEmpty && !brought.contains(step.id) {
        if let target = step.target { reverted.insert(target) }
        for result in results { later[result.path, default: []].insert(result.value) }
      } else {
        standing.formUnion(step.merged)
      }
    }
    return undone.subtracting(standing)
  }

  private mutating func trace(_ changes: [FileChange]) {
    let sources: [FileVersion?] = changes.map { change in
      guard let before = change.before else { return change.after.flatMap { deletions.removeValue(forKey: $0.path) } }
      return origins.removeValue(forKey: before.path) ?? base[before.path] ?? before
    }
    for (change, source) in zip(changes, sources) {
      if let after = change.after {
        origins[after.path] = .some(source)
      } else if let before = change.before {
        deletions[before.path] = source
      }
    }
  }
}
