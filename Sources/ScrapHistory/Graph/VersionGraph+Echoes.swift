// An echo is an outside change that only saw another step's file arrive by sync. Which changes are echoes depends on
// nothing but the set of steps, so copies with the same steps list the same history.
extension VersionGraph {
  /// The changes that are echoes.
  package var echoes: [RecordedChange] { versions.filter { $0.cause != nil }.compactMap(\.record) }

  mutating func findEchoes(mayHaveSynced: (Position, Position) -> Bool) {
    for id in versions.indices where isSighting(id) {
      let outcomes: [FileChange.Outcome] = self[id].record?.change.outcomes ?? []
      let causes: [Version.ID] = outcomes.compactMap { cause(of: id, leaving: $0) }
      guard causes.count == outcomes.count, let cause = causes.last else { continue }
      guard mayBeOneEdit(id, cause) || mayHaveSynced(self[id].position, self[cause].position) else { continue }
      versions[id].cause = cause
      if !self[id].isDeletion { unite(id, cause) }
    }
  }

  /// Without a sync, two copies can still have noticed one edit, but not the removal of two different versions.
  private func mayBeOneEdit(_ echo: Version.ID, _ cause: Version.ID) -> Bool {
    guard isSighting(cause), self[echo].isDeletion else { return isSighting(cause) }
    return file(of: echo) == file(of: cause) && beganAlike(echo, cause)
  }

  /// Whether an outside change may be a sync's swap of one version for another, rather than somebody's edit of the first:
  /// it found no file there, or it came to just what another copy had made from something else.
  func mayBeSwap(_ id: Version.ID) -> Bool {
    guard self[id].record?.change.before != nil else { return true }
    guard let state = self[id].state, state.size > 0 else { return false }
    return (makers[state.outcome] ?? []).suffix(Self.mostTwins).contains { other in
      self[other].record != nil && self[other].cause != id && !beganAlike(other, id) && !surelyFollows(other, id)
        && !isBehind(other, [id])
    }
  }

  /// Whether the step that saw a content replaced also found it under a new name, as it does a conflict copy.
  func setsAside(_ id: Version.ID) -> Bool {
    self[id].record?.change.before?.value.flatMap { finders[$0] }?.contains(self[id].position.id) == true
  }

  private func beganAlike(_ one: Version.ID, _ other: Version.ID) -> Bool {
    self[one].record?.change.before?.value == self[other].record?.change.before?.value
  }

  private func isSighting(_ id: Version.ID) -> Bool {
    self[id].record.map { $0.step.kind == .outside && $0.step.mergedBy == nil } ?? false
  }

  /// Another version with the same outcome, unless the path has really left that outcome and come back to it.
  private func cause(of echo: Version.ID, leaving outcome: FileChange.Outcome) -> Version.ID? {
    let all: [Version.ID] = makers[outcome] ?? []
    let place: Int = all.partitionPoint { $0 >= echo }
    let isEligible: (Version.ID) -> Bool = { id in
      self[id].record.map { $0.step.mergedBy == nil && !$0.change.isKept } == true
        && self[id].position != self[echo].position
    }
    let earlier: [Version.ID] = all[..<place].reversed().filter(first: Self.mostTwins, isEligible)
    var passed: [Version.ID] = []
    for other in earlier {
      if hasPassed(other, onTheWayTo: echo, at: outcome.path) || passed.contains(where: { follows($0, other) }) {
        passed.append(other)
      }
    }
    // A change can be seen to arrive only once, so a cause must know of every earlier time that this copy saw it.
    let times: [Version.ID: [Version.ID]] = Dictionary(grouping: passed) { self[$0].cause ?? $0 }
    let isNews: (Version.ID) -> Bool = { other in
      !passed.contains(other)
        && times.allSatisfy { cause, sights in ([cause] + sights).contains { follows(other, $0) } }
    }
    let causes: [Version.ID] = earlier.filter { self[$0].cause == nil && isNews($0) }
    if let cause = causes.first(where: { beganAlike($0, echo) }) ?? causes.first { return cause }
    let later: [Version.ID] = all[place...].filter(first: Self.mostTwins, isEligible).filter {
      // The copy that made a change may record it only after another copy's sight of it has arrived.
      isNews($0) && (!follows($0, echo) || (isSighting($0) && !hasPassed(echo, onTheWayTo: $0, at: outcome.path)))
    }
    // Of a version and a return to it, the first is what arrives.
    return later.first { other in
      (!isSighting(other) || tellsMore(other, than: echo)) && !later.contains { $0 < other && isBehind($0, [other]) }
    }
  }

  /// Whether the path had been through a version before another one came to it.
  private func hasPassed(_ other: Version.ID, onTheWayTo id: Version.ID, at path: TreePath) -> Bool {
    // A move that arrives in halves is seen at each of its paths.
    let before: [Version.ID] = self[id].predecessors.filter { self[$0].cause != other || self[$0].path == path }
    if file(of: other) == file(of: id), isBehind(other, before) { return true }
    guard file(of: other) != file(of: id) || self[id].path != self[other].path || self[id].record?.change.isMove == true
    else { return false }
    // One file takes another's path, so there only the steps tell what came first.
    guard let visit = lastVisit(to: path, before: id), visit != other else { return false }
    return follows(visit, other) || self[visit].position == self[other].position
  }

  /// The change that left a path as a version found it. Steps arrive ahead of their files, so later ones may be known.
  private func lastVisit(to path: TreePath, before id: Version.ID) -> Version.ID? {
    let before: FileVersion? = self[id].record?.change.before
    let found: FileVersion.Value? = before?.path == path ? before?.value : nil
    let visits: [Version.ID] = visitors[path] ?? []
    let visit: Version.ID? = visits[..<visits.partitionPoint { $0 >= id }].last { visit in
      follows(id, visit)
        && self[visit].record?.change.outcomes.contains { $0.path == path && $0.value == found } == true
    }
    return visit.map { self[$0].cause ?? $0 }
  }

  /// Whether, of two copies that noticed one outcome, the first saw more: its author, a rename, or a version on the way.
  private func tellsMore(_ first: Version.ID, than second: Version.ID) -> Bool {
    guard let one = self[first].record?.change, let other = self[second].record?.change else { return false }
    let isNamed: Bool = self[first].record?.step.by != nil
    guard isNamed == (self[second].record?.step.by != nil) else { return isNamed }
    guard one.isMove == other.isMove else { return one.isMove }
    return one.before?.value != other.before?.value
      && self[first].predecessors.first.map { self[$0].position } ?? .start
        > self[second].predecessors.first.map { self[$0].position } ?? .start
  }
}
