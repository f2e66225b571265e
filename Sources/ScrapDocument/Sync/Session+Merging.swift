extension Session {
  func merge(_ other: Copy, force: Bool) throws -> MergeResult {
    try requireNoGroup(to: "merge")
    guard other.manifest.id == manifest.id else { throw ScrapError.notACopy(other.name, of: name) }
    try noticeAll()
    try seal()
    let tombstones: [Tombstone] = try state.history.tombstones()
    let censor: Censor = Censor(tombstones)
    let steps: [Step] = try index.visibleSteps()
    let divergence: Divergence = Divergence(
      ours: steps, oursStored: try index.allSteps(), theirs: other, tombstones: tombstones)
    let comparison: Comparison = Comparison(of: other, with: self, steps: steps, divergence: divergence)
    let wanted: [FileEdit] = try comparison.edits().filter { edit in
      try edit.before != nil
        || !censor.covers(outside: FileChange(before: nil, after: edit.after.map(FileVersion.init)))
    }
    let replay: Replay = try Replay(wanted, on: files, policy: force ? .keepBoth : .refuse, follow: divergence.follow)
    guard force || replay.conflicts.isEmpty else { throw ScrapError.mergeConflicts(replay.conflicts, with: other.name) }

    var result: FileTree = FileTree(over: files, limits: limits)
    try result.apply(replay.edits)
    let edits: [FileEdit] = try result.finish()
    // Their merge of this copy's steps is no news.
    guard !edits.isEmpty || divergence.incoming.contains(where: \.merged.isEmpty) else {
      return MergeResult(step: nil, conflicts: replay.conflicts)
    }
    return try atomically {
      for step in divergence.incoming where try !index.contains(step.id) {
        try keepContent(
          of: step.changes.map { FileEdit(before: $0.before.map(other.entry), after: $0.after.map(other.entry)) })
        try append(Record(step))
        try index.add(step, isFromElsewhere: true)
      }
      try index.reconcile()
      var merged: [Step.ID] = divergence.incoming.map(\.id)
      // What no step of theirs tells gets one here, from which the next merge can start.
      let untold: [FileEdit] = try wanted.filter { edit in
        try edit.after.map { try divergence.outcomes[$0.path] != .some(FileVersion($0).value) } ?? false
      }
      if !untold.isEmpty {
        merged.append(try add(.outside, name: Self.name(for: untold), time: Date(), edits: untold).id)
      }
      let step: Step = try record(.command, name: "Merge \(Disk.split(other.name).name)", edits: edits, merged: merged)
      try index.reconcile()
      return MergeResult(step: step, conflicts: replay.conflicts)
    }
  }
}
