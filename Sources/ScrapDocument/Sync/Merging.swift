/// Brings in another copy of the document.
struct Merging: Operation {
  let transaction: Transaction

  func merge(_ other: Copy, force: Bool) throws -> MergeResult {
    try transaction.workspace.requireNoGroup(to: "merge")
    guard other.manifest.id == transaction.manifest.id else {
      throw ScrapError.notACopy(other.name, of: transaction.name)
    }
    let own: CopyMerge.Side = try side()
    let contents = VersionContents(transaction: transaction, own: own.files, other: other)
    let plan = CopyMerge(ours: own, theirs: other.side, theirCopy: other.place, read: contents.text(of:))
    // Each copy's manifest is its own, unless a step changed it.
    let pairs: [CopyMerge.Pair] = plan.pairs.filter { $0.isProved || $0.ours?.path != Layout.manifest }
    let replay = try Replay(pairs.map(contents.target(for:)), on: files, policy: .keepBoth)
    // With no proof of what they began from, nobody can say that the two sides changed the same words.
    let unproved: Set<TreePath?> = Set(zip(pairs, replay.destinations).filter { !$0.0.isProved }.map(\.1))
    let clashes: [Conflict] = replay.conflicts.filter { !unproved.contains($0.path) }
    guard force || clashes.isEmpty else { throw ScrapError.mergeConflicts(clashes, with: other.name) }
    for doubt in plan.doubts where doubt.path != Layout.manifest { warn(doubt.warning(about: other.name)) }
    transaction.warnOfJoinedLines(in: replay)

    let edits: [FileEdit] = try transaction.edits { try $0.apply(replay.edits) }
    try warnOfTwins(madeBy: edits, among: own.files, unless: other.side.files)
    let incoming = IncomingSteps(from: other, to: own, graph: plan.graph, pairs: pairs)
    // Their merge of this copy's steps is no news. A clash that was settled is, or it would come up at every merge.
    let hasSettled: Bool = !replay.conflicts.isEmpty && pairs.contains { !$0.joins.isEmpty }
    guard !edits.isEmpty || hasSettled || incoming.steps.contains(where: \.merged.isEmpty) else {
      return MergeResult(step: nil, conflicts: replay.conflicts)
    }
    for path in incoming.forgottenPaths {
      warn("\(path) was forgotten here, but \(other.name) has a newer version, which may hold the same text")
    }
    return try transaction.atomically {
      var details = StepDetails(merged: try take(incoming, from: other))
      let sightings: [Version.ID: FileChange.ID] = try recordSightings(of: other, in: pairs, plan.graph, contents)
      details.merged += Set(sightings.values.map(\.step)).sorted { $0.description < $1.description }
      for case (let pair, let path?) in zip(pairs, replay.destinations) where !pair.joins.isEmpty {
        details.joins[path, default: []] += pair.joins.compactMap { sightings[$0] ?? plan.graph[$0].record?.id }
      }
      let step: Step = try transaction.record(
        .command, name: "Merge \(Disk.split(other.name).name)", edits: edits, details: details)
      try index.reconcile()
      return MergeResult(step: step, conflicts: replay.conflicts)
    }
  }

  /// This copy's history, and its files: the visible ones, and the hidden ones that steps tell of.
  func side() throws -> CopyMerge.Side {
    try scanner.noticeAll()
    try recorder.seal()
    let unseen: Set<TreePath> = Set(try index.paths().filter(\.isHidden) + transaction.workspace.saved.touchedPaths)
    let files: [FileVersion] =
      try scanner.seen.all().map(\.version).filter { !unseen.contains($0.path) }
      + unseen.compactMap { try scanner.presentFile(at: $0).map(FileVersion.init) }
    return CopyMerge.Side(steps: try index.allSteps(), tombstones: try recorder.history.tombstones(), files: files)
  }

  /// Names each note that becomes the same as another, where the other copy does not have those two. It may be one note
  /// that was renamed in steps that are lost.
  private func warnOfTwins(madeBy edits: [FileEdit], among own: [FileVersion], unless theirs: [FileVersion]) throws {
    let touched: Set<TreePath> = Set(edits.flatMap(\.paths))
    let shared: Set<FileChange.Outcome> = Set(theirs.map(\.outcome))
    let others: [FileVersion] = own.filter { $0.size > 0 && !touched.contains($0.path) && !shared.contains($0.outcome) }
    let paths: [FileVersion.Value?: TreePath] = Dictionary(others.map { ($0.value, $0.path) }, uniquingKeysWith: min)
    for note in edits.compactMap(\.after) where note.path.isProse && !paths.isEmpty {
      guard let twin = paths[try FileVersion(note).value] else { continue }
      warn("\(note.path) is now the same as \(twin), so check whether they are one note")
    }
  }

  /// Adds their steps to history, and returns the ids.
  private func take(_ incoming: IncomingSteps, from other: Copy) throws -> [Step.ID] {
    for step in incoming.steps {
      try recorder.keepContent(
        of: step.changes.map { FileEdit(before: $0.before.map(other.entry), after: $0.after.map(other.entry)) })
      try recorder.append(Record(step))
      try index.add(step, isFromElsewhere: true)
    }
    if let tombstone = incoming.tombstone {
      try recorder.append(Record(tombstone))
      // The merge must come after the steps that it joins, even if they are forgotten at once.
      try recorder.seal()
    }
    try index.reconcile()
    return incoming.steps.map(\.id)
  }

  /// Gives a step here to each of their files that has none there, so that the next merge can start from it.
  private func recordSightings(
    of other: Copy, in pairs: [CopyMerge.Pair], _ graph: VersionGraph, _ contents: VersionContents
  ) throws -> [Version.ID: FileChange.ID] {
    let censor = Censor(try recorder.history.tombstones())
    var edits: [FileEdit] = []
    var versions: [Version.ID] = []
    var sighted: Set<Version.ID> = []
    for pair in pairs {
      let untold: [Version.ID] = pair.joins.filter {
        graph[$0].record.map { other.unsavedSteps.contains($0.step.id) } ?? true
      }
      guard let version = untold.first, sighted.insert(version).inserted else { continue }
      let before: FileVersion? = (graph[version].record?.change.before ?? pair.base?.state ?? pair.ours)
        .flatMap { censor.covers($0) ? nil : $0 }
      guard before?.outcome != pair.theirs?.outcome else { continue }
      edits.append(FileEdit(before: before.map(contents.stored), after: try pair.theirs.map(other.file)))
      versions.append(version)
    }
    guard !edits.isEmpty else { return [:] }
    let step: Step = try recorder.add(
      .outside, name: OutsideSteps.name(for: edits), time: Date(), edits: edits,
      details: StepDetails(isPresumed: true, copy: other.place))
    return Dictionary(uniqueKeysWithValues: zip(versions, step.recordedChanges.map(\.id)))
  }
}

extension CopyMerge.Doubt {
  fileprivate func warning(about other: String) -> String {
    switch kind {
    case .base: "no step proves which version of \(path) both copies began from, so check that it merged as you meant"
    case .brought: "no step tells whether \(path) is new in \(other) or was deleted here, so it is brought in"
    case .stays: "\(other) lacks \(path), but no step proves that this version was deleted there, so it stays"
    case .forgotten: "\(other) has a version of \(path) that was forgotten here, so it is left out"
    case .alsoAt(let place): "\(path) and \(place) began as one file, so check whether they now repeat each other"
    case .revival(let revival): revival.warning(about: path)
    case .renamed(let former):
      "\(path) may be \(former) under a new name; what the other copy did to \(former) is not merged into it"
    }
  }
}
