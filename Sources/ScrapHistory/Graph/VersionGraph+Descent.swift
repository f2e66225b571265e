// The rule that says which versions a change came from, and so which file it is about.
extension VersionGraph {
  /// A version that is about to be added.
  struct Draft {
    var version: Version
    /// Versions of the same file from which it does not descend.
    var sameFile: [Version.ID] = []

    init(_ version: Version) { self.version = version }

    /// Finds the file that a seemingly new one is, if it has been seen before.
    mutating func continueReturningFile(in graph: VersionGraph, knowing knows: Knows) {
      guard let state = version.state, let earlier = graph.earlierSighting(of: state, origin: version.origin, knows)
      else { return }
      sameFile = [earlier]
      guard let last = graph.newest(like: earlier, knowing: knows), graph[last].isDeletion else { return }
      version.predecessors = graph.deletions(like: last, knowing: knows)
      version.sources = version.predecessors
    }
  }

  /// Adds the version that the change found, if no step made that one. `left` has the paths that its step takes files from.
  mutating func draft(for record: RecordedChange, leaving left: Set<TreePath>) -> Draft? {
    let change: FileChange = record.change
    let step: Step = record.step
    guard let path = change.versions.last?.path else { return nil }
    let knows: Knows = { [steps] in steps.follows(step.position, $0) }
    let source: Position? = change.source.flatMap(version(madeBy:)).map { self[$0].position }
    let surelyKnows: Knows = { [steps] in $0 == source || steps.surelyFollows(step.position, $0) }
    let isMerge: Bool = !step.merged.isEmpty || !change.joins.isEmpty || step.isResolve
    var origin: Version.Origin =
      isMerge ? .merge : step.kind != .outside ? .command : step.isPresumed ? .presumed : .outside
    var draft = Draft(Version(record: record, state: change.after, path: path, origin: origin))
    let joined: [Version.ID] = change.joins.compactMap(version(madeBy:))
    if let before = change.before {
      draft.version.predecessors = identify(before, isHere: step.mergedBy == nil, knowing: knows)
      // To claim too late a version would be to claim another copy's changes.
      let sure: [Version.ID] = latest(before.outcome, knowing: surelyKnows)
      draft.version.sources = sure.isEmpty ? Array(makers[before.outcome]?.prefix(1) ?? []) : sure
      if !draft.version.sources.allSatisfy({ file(of: $0) == draft.version.predecessors.first.map(file(of:)) }) {
        draft.version.sources = draft.version.predecessors
      }
    } else if let other = joined.first {
      // A merge that brings a file back overrules every deletion that it knows of.
      draft.version.predecessors = versions(of: file(of: other)).reversed().filter(first: Self.mostTwins) {
        self[$0].isDeletion && knows(self[$0].position)
      }
      draft.version.sources = draft.version.predecessors
    } else {
      draft.continueReturningFile(in: self, knowing: knows)
      // A sync may bring a later version of a file before anybody has seen the one that the steps put there.
      if draft.sameFile.isEmpty, step.kind == .outside, !left.contains(path) {
        draft.sameFile = [resident(at: path, knowing: surelyKnows)].compactMap(\.self)
      }
      // A file that was only presumed gone was never seen in the place of what it had been.
      if origin == .outside, draft.version.predecessors.contains(where: { self[$0].origin == .presumed }) {
        origin = .presumed
        draft.version.origin = origin
      }
    }

    if change.isMove, let after = change.after { draft.sameFile += earlyArrivals(of: after, knowing: surelyKnows) }

    let own: FileID? = (draft.version.predecessors + draft.sameFile).first.map(file(of:))
    let merge: Version.ID? = own.flatMap { step.command == step.id ? nil : version(of: $0, mergedBy: step.command) }
    if let merge {
      draft.version.origin = .merge
      // Undoing a merge sets the other side's lines aside. It does not delete them.
      draft.version.parents = step.kind == .undo ? self[merge].sources : draft.version.sources + [merge]
      return draft
    }
    // No step says who had an unrecorded version, so only one on the way here counts.
    let again: [Version.ID] = (change.isKept ? [] : returns(to: change.after, of: own, knowing: surelyKnows)).filter {
      self[$0].record != nil || (origin == .presumed && isBehind($0, draft.version.predecessors))
    }
    draft.version.predecessors += again.filter { file(of: $0) != own }.map(newest(like:))
    // An older state at a first look may only be a sync that lags behind.
    draft.version.parents = origin == .presumed && !again.isEmpty ? again : draft.version.sources + joined + again
    return draft
  }

  /// The version that the known steps leave at a path, unless one of them also takes its file away.
  private func resident(at path: TreePath, knowing knows: Knows) -> Version.ID? {
    guard let last = visitors[path]?.last(where: { self[$0].record != nil && knows(self[$0].position) }),
      self[last].state?.path == path
    else { return nil }
    let elsewhere: [Version.ID] = versions(of: file(of: last)).filter {
      self[$0].state?.path != path && self[$0].record != nil && knows(self[$0].position)
    }
    return past(of: [last]).isSuperset(of: elsewhere) ? last : nil
  }

  /// The unrecorded version of a state, if another copy went on from it. A sync can have brought that copy a file
  /// before the step that moved it there.
  private func earlyArrivals(of state: FileVersion, knowing knows: Knows) -> [Version.ID] {
    guard state.size > 0, let first = makers[state.outcome]?.first, self[first].record == nil else { return [] }
    let next: Version.ID? = versions(of: file(of: first)).first { self[$0].record != nil }
    return next.map { knows(self[$0].position) } == false ? [first] : []
  }

  /// A deletion, and those of the same file at that path that were made apart from it.
  private func deletions(like last: Version.ID, knowing knows: Knows) -> [Version.ID] {
    let twins: [Version.ID] = latest(FileChange.Outcome(path: self[last].path, value: nil), knowing: knows)
    return [last] + twins.filter { $0 != last && self[$0].isDeletion && file(of: $0) == file(of: last) }
  }

  /// The versions to which a file goes back by taking on a state: its own, or those of a deleted namesake.
  private func returns(to state: FileVersion?, of file: FileID?, knowing knows: Knows) -> [Version.ID] {
    guard let state, let file else { return [] }
    return latest(state.outcome, knowing: knows).filter {
      self.file(of: $0) == file || (state.size > 0 && self[newest(like: $0)].isDeletion)
    }
  }

  /// A version of the file that a creation brings back. What a command makes afresh only has an old file's name.
  private func earlierSighting(of state: FileVersion, origin: Version.Origin, _ knows: Knows) -> Version.ID? {
    if let same = makers[state.outcome]?.last, case let last = self[newest(like: same)] {
      // Editors start every file empty and under one name, so that says nothing.
      if last.path == state.path || (state.size > 0 && (last.isDeletion || !knows(last.position))) { return same }
    }
    guard origin != .command, origin != .merge, state.size > 0, let deletion = state.value.flatMap(deletion(of:))
    else { return nil }
    let last: [Version.ID?] = [newest(like: deletion), newest(like: deletion, knowing: knows)]
    return last.contains { $0.map { self[$0].isDeletion } == true } ? deletion : nil
  }

  private func newest(like version: Version.ID, knowing knows: Knows) -> Version.ID? {
    versions(of: file(of: version)).last { knows(self[$0].position) }
  }
}

extension Step {
  /// The first release wrote no joins, and a conflict copy that no step tells of has none, so the name must tell.
  fileprivate var isResolve: Bool {
    kind == .command && name.utf8.starts(with: "Resolve ".utf8)
      && Bytes(name.utf8).firstOffset(of: Bytes("onflict".utf8)) != nil
  }
}
