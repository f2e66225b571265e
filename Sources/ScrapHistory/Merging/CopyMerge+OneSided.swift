// The files that only one copy has: whether each is new there, or was deleted in the other.
extension CopyMerge {
  /// Decides on a file that only they have.
  mutating func bring(_ file: WorkingCopy.File) {
    guard !isForgotten(file) else { return }
    let path: TreePath = file.state.path
    let deletions: [Version.ID] = deletions(of: file, in: ourFiles, knownTo: ours)
    let base: MergeBase? = deletions.isEmpty ? nil : base(ours: deletions, theirs: file.tips, at: path)
    if let base, base.areRelated, base.isProved, !mayBeArrivals(deletions, from: file) {
      guard base.ancestor.state?.outcome != file.state.outcome else { return }
      return pairs.append(Pair(ours: nil, theirs: file.state, base: base.ancestor, joins: file.tips))
    }
    if base?.areRelated == true || mayHaveHad(file, ours) || !counterparts(of: file).isEmpty {
      doubts.append(Doubt(path: path, kind: .brought))
    } else {
      doubtLines(of: file)
    }
    doubtOrigin(of: file, heldBy: theirs)
    pairs.append(Pair(ours: nil, theirs: file.state, base: nil, joins: file.tips))
  }

  /// Decides on a file that only this copy has.
  mutating func reconsider(_ file: WorkingCopy.File) {
    let path: TreePath = file.state.path
    let deletions: [Version.ID] = deletions(of: file, in: theirFiles, knownTo: theirs)
    let base: MergeBase? = deletions.isEmpty ? nil : base(ours: file.tips, theirs: deletions, at: path)
    if let base, base.areRelated, base.isProved, !mayBeArrivals(deletions, from: file) {
      pairs.append(Pair(ours: file.state, theirs: nil, base: base.ancestor, joins: deletions))
    } else if base?.areRelated == true || mayHaveHad(file, theirs) {
      doubts.append(Doubt(path: path, kind: .stays))
    } else {
      doubtOrigin(of: file, heldBy: ours)
    }
  }

  private mutating func doubtLines(of file: WorkingCopy.File) {
    let texts = VersionTexts(in: graph, isProse: file.state.path.isProse, read: read)
    let lines: [TextParts.Part] = file.tips.first.flatMap(texts.parts(of:))?.all ?? []
    guard let revival = Revival(among: lines, of: file.tips, maySync: circumstances.maySync, texts: texts) else {
      return
    }
    doubts.append(Doubt(path: file.state.path, kind: .revival(revival)))
  }

  /// Whether some deletions may only have seen a sync bring a file's own departure from their path, such as half a rename.
  private func mayBeArrivals(_ deletions: [Version.ID], from file: WorkingCopy.File) -> Bool {
    deletions.allSatisfy { deletion in
      let gone = FileChange.Outcome(path: graph[deletion].path, value: nil)
      let since: Set<Version.ID> = graph.past(of: file.tips).subtracting(graph.past(of: [deletion]))
      return graph[deletion].origin != .command
        && (gone.path != file.state.path || !since.isDisjoint(with: graph.makers[gone] ?? []))
    }
  }

  /// What the other side did to a file does not reach its successor, if that is on record as a creation.
  private mutating func doubtOrigin(of file: WorkingCopy.File, heldBy side: Knowledge) {
    guard let tip = file.tips.first else { return }
    let former: [TreePath] = graph.possibleForerunners(of: graph.file(of: tip), read: read) { version in
      version.record != nil && !side.holds(version.position)
    }
    doubts += former.map { Doubt(path: file.state.path, kind: .renamed(from: $0)) }
  }

  /// One side's deletions of a file that the other side has, other than those that either has since gone back on.
  func deletions(of file: WorkingCopy.File, in copy: WorkingCopy, knownTo side: Knowledge) -> [Version.ID] {
    guard let id = file.tips.first.map(graph.file(of:)) else { return [] }
    let all: [Version.ID] = graph.versions(of: id).filter {
      graph[$0].isDeletion && graph[$0].cause.map { cause in graph[cause].isDeletion } != false
        && side.holds(graph[$0].position)
    }
    guard !all.isEmpty else { return [] }
    let passed: Set<Version.ID> = graph.ancestors(of: file.tips).union(
      graph.past(of: copy.places(of: id).flatMap(\.tips)))
    let originals: [Version.ID] = all.filter { graph[$0].record?.step.merged.isEmpty == true }
    return all.filter { deletion in
      guard !passed.contains(deletion) else { return false }
      guard !originals.contains(deletion) else { return true }
      // A merge only passes deletions on, so its own is void once they are.
      let carried: [Version.ID] = originals.filter { graph.follows(deletion, $0) }
      return carried.isEmpty || !passed.isSuperset(of: carried)
    }
  }

  /// Whether a side that lacks a file may once have had it, with no step to say so.
  private func mayHaveHad(_ file: WorkingCopy.File, _ side: Knowledge) -> Bool {
    let past: Set<Version.ID> = graph.ancestors(of: file.tips)
    // A first look cannot tell a new file from one whose deletion has yet to arrive.
    let found: [RecordedChange] = file.tips.compactMap { graph[$0].record }.filter { $0.change.before == nil }
    if found.contains(where: { $0.step.isPresumed && $0.step.copy == nil }) { return true }
    guard let id = file.tips.first.map(graph.file(of:)) else { return false }
    let all: [Version.ID] = graph.versions(of: id)
    // The side's own last word on the file must be a deletion, and the file must have come back after that.
    if let last = all.last(where: { side.holdsUnmerged(graph[$0].position) && graph[$0].origin != .merge }),
      !graph[last].isDeletion || !past.contains(graph[last].cause ?? last)
    {
      return true
    }
    let gone: Version.ID? = past.filter { graph[$0].isDeletion && side.holds(graph[$0].position) }.max()
    if past.contains(where: { $0 > gone ?? -1 && side.mayHaveHad(graph[$0]) }) { return true }
    return gone == nil && hasUnknownOrigin(id, versions: all, for: side)
  }

  /// Whether a file may be older than its steps, or may be another one that a side knows.
  private func hasUnknownOrigin(_ file: VersionGraph.FileID, versions: [Version.ID], for side: Knowledge) -> Bool {
    let first: Version = graph[file.first]
    return first.origin == .merge || versions.contains { graph[$0].record == nil }
      || (first.origin != .command && first.state?.value.map(sharedContents.contains) == true)
      || graph.hasPossibleDouble(file, read: read) { side.holds($0.position) }
  }
}
