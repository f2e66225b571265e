extension Session {
  /// Removes from history every change to the files that have one of these paths, or had it last.
  package func forget(_ paths: [TreePath]) throws -> [Step] {
    try requireNoGroup(to: "forget")
    try noticeAll()
    if try !isHistoryWhole() {
      warn("some steps were trimmed or have yet to arrive; if a sync is under way, forget again when it has finished")
    }
    let steps: [Step] = try index.allSteps()
    // Editors keep backups under these names.
    let chosen: Set<TreePath> = Set(
      paths.flatMap { path in
        [path.name, "\(path.name)~", "#\(path.name)#", "\(path.name).bak", "\(path.name).orig"].map(
          path.parent.appending)
      })
    let lineages: [Lineage] = Lineage.all(in: steps).divided {
      chosen.contains($0) || ConflictCopy.original(of: $0).map(chosen.contains) == true
    }.chosen
    var positions: [Step.ID: [Int]] = [:]
    for change in lineages.flatMap(\.changes) { positions[change.step, default: []].append(change.index) }

    var parts: [Tombstone.Part] = []
    var emptied: Set<Step.ID> = []
    for step in steps {
      let isRelated: Bool = positions[step.id] != nil || step.target.map { positions[$0] != nil } == true
      guard isRelated else { continue }
      let forgotten: Set<Int> = Set(positions[step.id] ?? [])
      let hasMore: Bool = step.changes.indices.contains { step.changes[$0].isAboutFile && !forgotten.contains($0) }
      // An undo that changed nothing still has its command's name, and goes when that command does.
      let stays: Bool =
        hasMore || !step.merged.isEmpty || (forgotten.isEmpty && step.target.map(emptied.contains) == false)
      if !stays { emptied.insert(step.id) }
      parts.append(Tombstone.Part(step: step.id, changes: stays ? forgotten.sorted() : nil))
    }
    let affected: [Step] = try parts.compactMap { try index.step($0.step) }
    // Even if the steps have been trimmed, an index may still know the words.
    state.mustWipeCache = true
    guard !parts.isEmpty else { return [] }

    // A file that is still there stays, and so its later edits are recorded like any others.
    let versions: [FileVersion] = try lineages.flatMap { $0.changes.flatMap(\.change.versions) }.filter {
      try seen.file(at: $0.path)?.version.value != $0.value
    }
    try atomically {
      try append(Record(Tombstone(number: index.last()?.number ?? 0, parts: parts, versions: versions)))
      try purge()
    }
    state.mustSave = true
    return affected
  }

  /// Drops the steps before a position, and the marks that only those led back to.
  func trim(before end: Position) throws -> [Step] {
    try requireNoGroup(to: "trim")
    let dropped: [Step] = try index.visibleSteps().filter { $0.position < end }
    guard let newest = dropped.last else { return [] }
    try atomically {
      // An empty tombstone keeps the numbers of dropped steps from being given out again.
      if let last = try index.last(), last < end {
        try append(Record(Tombstone(number: last.number, parts: [], versions: [])))
      }
      try seal()
      try state.history.rewrite(droppingMarksBefore: newest.position) { $0.position < end ? nil : $0 }
    }
    state.mustSave = true
    return dropped
  }
}
