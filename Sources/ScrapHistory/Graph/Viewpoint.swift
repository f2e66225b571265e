/// A moment, as the steps that had happened by then.
package struct Viewpoint: Sendable {
  /// The place of the newest step that had happened, other than those in `later`.
  package let position: Position
  /// The step just after which the moment lies, if it was named by a step.
  package var step: Step.ID?
  /// Earlier steps of which the moment's author did not know.
  package var unknown: Set<Step.ID> = []
  /// Later steps that only record what had already happened.
  package var later: Set<Step.ID> = []
  /// Whether the moment lies on another machine, whose files this one has not seen.
  package var isElsewhere: Bool = false

  package init(position: Position) { self.position = position }

  package func includes(_ step: Position) -> Bool {
    step <= position ? !unknown.contains(step.id) : later.contains(step.id)
  }
}

extension VersionGraph {
  /// What one step found at a path, and what it left there.
  private struct Visit {
    let step: Step
    /// The version that ended at the path or, if there is none, the one that left it.
    var version: Version.ID
    var found: Version.ID?
    var left: Version.ID?
  }

  /// The version that stood at a path at a moment, or `nil` if no file did. Nothing is replayed or merged.
  ///
  /// `present` is the version that stands there now.
  package func version(at path: TreePath, seenFrom moment: Viewpoint, present: Version.ID?) -> Version.ID? {
    let all: [Visit] = visits(to: path)
    // A merged step happened to another copy's files, unless the merge was made there and came by sync.
    let earlier: [Visit] = all.filter { visit in
      moment.includes(visit.step.position)
        && visit.step.mergedBy.map { moment.includes($0) || steps.follows($0, moment.position) } != true
    }
    let later: [Visit] = all.filter { !moment.includes($0.step.position) && $0.step.mergedBy == nil }
    guard let newest = earlier.last else { return later.first.map(\.found) ?? present }
    if newest.step.id == moment.step { return newest.left }

    // The steps do not say which of two rivals stood, nor whether a file had arrived. What was found there next does.
    let next: Visit? = later.first { steps.follows($0.step.position, moment.position) }
    let witness: Version.ID? = next.map(\.found) ?? present
    func isWitnessed(_ version: Version.ID?) -> Bool {
      version.flatMap { self[$0].state?.value } == witness.flatMap { self[$0].state?.value }
    }
    if isWitnessed(newest.left) { return newest.left }
    let match: Int? = earlier.lastIndex { isWitnessed($0.left) }
    guard match != nil || isWitnessed(earlier[0].found) else { return newest.left }
    let overtaken: Bool = earlier[(match.map { $0 + 1 } ?? 0)...].contains { visit in
      let mayNotHaveArrived: Bool = visit.step.isPresumed || (visit.step.isFromElsewhere && !moment.isElsewhere)
      return !mayNotHaveArrived && match.map { succeeds(visit, earlier[$0]) } != false
    }
    return overtaken ? newest.left : match.map { earlier[$0].left } ?? earlier[0].found
  }

  private func succeeds(_ newer: Visit, _ older: Visit) -> Bool {
    guard file(of: newer.version) == file(of: older.version) else {
      return steps.follows(newer.step.position, older.step.position)
    }
    return isBehind(older.version, [newer.version])
  }

  private func visits(to path: TreePath) -> [Visit] {
    var visits: [Visit] = []
    for id in visitors[path] ?? [] {
      guard let record = self[id].record else { continue }
      var visit: Visit =
        (visits.last?.step.id == record.step.id ? visits.popLast() : nil) ?? Visit(step: record.step, version: id)
      if record.change.before?.path == path { visit.found = self[id].predecessors.first }
      if record.change.after?.path == path {
        visit.left = id
        visit.version = id
      }
      visits.append(visit)
    }
    return visits
  }
}
