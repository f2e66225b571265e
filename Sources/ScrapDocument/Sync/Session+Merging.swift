extension Session {
  func merge(_ other: Copy, force: Bool) throws -> MergeResult {
    try requireNoGroup(to: "merge")
    guard other.manifest.id == manifest.id else { throw ScrapError.notACopy(other.name, of: name) }
    try noticeAll()
    try seal()
    let censor: Censor = Censor(try state.history.tombstones())
    let steps: [Step] = try index.visibleSteps()
    let divergence: Divergence = Divergence(
      ours: steps, oursStored: try index.allSteps(), theirs: other, censor: censor)
    let wanted: [FileEdit] = try changes(in: other, divergence, ours: Lineage.all(in: steps)).filter { edit in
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
      for step in divergence.incoming {
        try keepContent(
          of: step.changes.map { FileEdit(before: $0.before.map(other.entry), after: $0.after.map(other.entry)) })
        try append(Record(step))
        try index.add(step, isFromElsewhere: true)
      }
      try index.reconcile()
      let step: Step = try record(
        .command, name: "Merge \(Disk.split(other.name).name)", edits: edits, merged: divergence.incoming.map(\.id))
      try index.reconcile()
      return MergeResult(step: step, conflicts: replay.conflicts)
    }
  }

  /// What the other copy did to each file since the two came apart.
  private func changes(in other: Copy, _ divergence: Divergence, ours lineages: [Lineage]) throws -> [FileEdit] {
    func entry(_ version: FileVersion) throws -> PlacedEntry {
      try version.entry { try other.source(of: $0) ?? state.history.source(of: $0, at: version.path, for: nil) }
    }
    var versions: [TreePath: [FileVersion]] = [:]
    for all in lineages.map({ $0.changes.flatMap(\.change.versions) }) {
      for path in Set(all.map(\.path)) { versions[path] = all }
    }
    let hidden: [PlacedEntry] = try divergence.knownPaths.filter(\.isHidden).compactMap { path in
      try other.files.entry(at: path).map { PlacedEntry(path, $0) }
    }

    var edits: [FileEdit] = try divergence.deleted.map { FileEdit(before: try entry($0), after: nil) }
    for file in try other.files.walk(where: { !$0.path.isHidden }) + hidden where !file.entry.isFolder {
      // A stamp means something only in its own copy.
      var theirs: PlacedEntry = file
      theirs.entry.stamp = nil
      let before: PlacedEntry?
      if let origin = divergence.origin(of: file.path) {
        before = try origin.map(entry)
      } else if let known = versions[file.path] {
        before = try closest(to: theirs, among: known.map(entry)).map { PlacedEntry(file.path, $0.entry) }
      } else if let own = try files.entry(at: file.path), !own.isFolder {
        guard file.path != Layout.manifest, try !own.hasSameContent(as: theirs.entry) else { continue }
        let isNewer: Bool =
          theirs.entry.modified ?? .distantPast >= own.modified.map { Date(unixSeconds: $0.unixSeconds) }
          ?? .distantPast
        warn(
          "no step tells how \(file.path) came to differ, so the newer one stands: \(isNewer ? "theirs" : "this copy's")"
        )
        guard isNewer else { continue }
        before = PlacedEntry(file.path, own)
      } else {
        before = nil
      }
      // Permissions often change on the way, so they count only for a new file.
      if before != nil { theirs.entry.permissions = nil }
      if try before?.path != theirs.path || before?.entry.hasSameContent(as: theirs.entry) != true {
        edits.append(FileEdit(before: before, after: theirs))
      }
    }
    return edits
  }

  /// The version, of some given oldest first, from which a file most likely descends, if any is like it at all.
  func closest(to file: PlacedEntry, among versions: [PlacedEntry]) throws -> PlacedEntry? {
    if let same = try versions.first(where: { try $0.entry.hasSameContent(as: file.entry) }) { return same }
    guard let profile = try file.text().map(LineProfile.init) else { return nil }
    var best: (version: PlacedEntry, distance: Int)?
    for version in versions.suffix(2000) {
      guard let other = (try? version.text()).map(LineProfile.init), other.likeness(to: profile) > 0 else { continue }
      if other.distance(to: profile) < best?.distance ?? .max { best = (version, other.distance(to: profile)) }
    }
    return best?.version
  }
}
