/// How two copies of a document came apart, as far as their steps tell.
struct Divergence {
  /// Their steps that this copy never had, less what it has forgotten.
  let incoming: [Step]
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

    let stepsByID: [Step.ID: Step] = Dictionary(zip(ours.map(\.id), ours)) { first, _ in first }
    for step in ours.flatMap(\.merged).compactMap({ stepsByID[$0] }) {
      let isUnknownToThem: Bool = step.kind == .outside && !shared.contains(step.id)
      for change in step.changes {
        for (path, value) in change.outcomes {
          received[path] = isUnknownToThem ? .some(value == nil ? nil : change.after) : nil
        }
      }
    }
    for step in theirs.steps {
      let all: [(path: TreePath, value: FileVersion.Value?)] = step.changes.flatMap(\.outcomes)
      for (path, value) in all { outcomes[path] = .some(value) }
      if step.kind == .outside, all.allSatisfy({ [received] in received[$0.path].map(\.?.value) == .some($0.value) }) {
        shared.insert(step.id)
      }
    }
    let theirOwn: [Step] = theirs.steps.filter { !shared.contains($0.id) }.compactMap(censor.apply)
    let wanted: Set<Step.ID> = Set(theirOwn.map(\.id))
    incoming = theirs.storedSteps.filter { wanted.contains($0.id) }.compactMap(censor.apply)

    for step in (ours + theirs.steps).filter({ shared.contains($0.id) }).sorted(by: { $0.position < $1.position }) {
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
