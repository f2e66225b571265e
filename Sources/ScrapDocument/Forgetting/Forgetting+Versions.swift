// Forgets some versions of a file, and keeps the rest of its past.
extension Forgetting {
  /// What was taken out of history, and what could not be.
  package struct Excision {
    /// The steps that were removed, or that lost a part and their name.
    package let steps: [Step]
    /// The files that are still as a forgotten version was, or are otherwise unwanted.
    package let holders: [TreePath]
  }

  /// Removes each version whose path or content is unwanted, and each unwanted name of a step.
  ///
  /// A change goes with either of its sides. So the step that ends a stretch of unwanted versions gains a *bridge*: one
  /// change from the version before them to the one after, which keeps both, and the file's identity.
  package func forget(names isUnwantedName: (String) -> Bool, contents isUnwanted: (PlacedEntry) throws -> Bool) throws
    -> Excision
  {
    try prepare()
    let steps: [Step] = try index.allSteps()
    let past: PlacedGraph = try transaction.fileHistories.histories(of: index.paths())
    let unwanted: Set<FileVersion.Value> = try values(in: past, where: isUnwanted)
    func holds(_ version: FileVersion?) -> Bool {
      version.map { $0.value.map(unwanted.contains) == true || isUnwantedName($0.path.description) } ?? false
    }
    var positions: [Step.ID: [Int]] = [:]
    var versions: [FileVersion] = []
    for step in steps {
      let lost: [Int] = step.changes.indices.filter { step.changes[$0].versions.contains(where: holds) }
      if !lost.isEmpty || isUnwantedName(step.name) { positions[step.id] = lost }
      versions += lost.flatMap { step.changes[$0].versions }.filter(holds)
    }
    let present: Set<FileChange.Outcome> = Set(past.present.files.values.map(\.state.outcome))

    var bridges: [Step.ID: [Bridge]] = [:]
    let tips: Set<Version.ID> = Set(past.present.files.values.compactMap(\.tips.first))
    for end in past.graph.versions.indices {
      // A file that is still unwanted keeps its link to the past, but not its text.
      let staysUnwanted: Bool = holds(past.graph[end].state)
      guard !staysUnwanted || (tips.contains(end) && !isUnwantedName(past.graph[end].path.description)),
        let bridge = Bridge(endingAt: end, in: past.graph, over: holds)
      else { continue }
      bridges[bridge.last.step.id, default: []].append(bridge)
    }

    let parts: [Tombstone.Part] = Self.parts(of: steps, losing: positions, keeping: Set(bridges.keys))
    let affected: [Step] = try parts.compactMap { try index.step($0.step) }
    let holders: [TreePath] = try (scanner.seen.all().map(\.version.path) + hiddenFiles()).filter { path in
      try isUnwantedName(path.description) || scanner.presentFile(at: path).map(isUnwanted) == true
    }
    warnOfLosses(in: past, bridges: bridges.values.flatMap(\.self), where: holds)
    for mark in try recorder.history.marks() where isUnwantedName(mark.name) {
      warn("the name of a mark holds it too; only trimming past that mark removes it")
    }
    // Even if the steps have been trimmed, an index may still know the words.
    recorder.hasForgotten = true
    guard !parts.isEmpty else { return Excision(steps: [], holders: holders.sorted()) }

    let tombstone = Tombstone(
      number: try index.last()?.number ?? 0, parts: parts,
      versions: versions.filter { $0.size > 0 && !present.contains($0.outcome) })
    try transaction.atomically {
      let censor = Censor([tombstone])
      let amended: [(step: Step, edits: [FileEdit])] = try steps.compactMap { step in
        try bridges[step.id].map { try amend(step, with: $0, censor: censor, omitting: holds) }
      }
      for (step, edits) in amended {
        try recorder.keepContent(of: edits)
        try recorder.append(Record(step))
        try index.replace(step.id, with: step)
      }
      try recorder.append(Record(tombstone))
      try transaction.purge()
    }
    recorder.mustSave = true
    return Excision(steps: affected, holders: holders.sorted())
  }

  /// Those that no step follows, such as the trash and editors' swap files.
  private func hiddenFiles() throws -> [TreePath] {
    try files.walk { !Layout.versionControl.contains($0.path.name) }.filter {
      $0.path.isHidden && $0.entry.content != nil
    }
    .map(\.path)
  }

  /// Says what goes besides the text: the whole of a deleted file, or the record of who did what.
  private func warnOfLosses(in past: PlacedGraph, bridges: [Bridge], where holds: (FileVersion?) -> Bool) {
    for file in past.graph.files where past.present.places(of: file).isEmpty {
      let states: [FileVersion] = past.graph.versions(of: file).compactMap { past.graph[$0].state }
      guard let last = states.last, holds(last) else { continue }
      let loss: String = states.allSatisfy(holds) ? "no version of it remains" : "only an older version of it remains"
      warn(
        "\(last.path) was deleted with that text in it, so \(loss); to keep the rest, first bring it back and edit it")
    }
    for path in Set(bridges.filter(\.hasSeveralAuthors).compactMap(\.last.change.versions.last?.path)).sorted() {
      warn("what several authors did to \(path) while it held that text becomes one step of nobody's")
    }
  }

  /// The contents in history that are unwanted. Each file's are read newest first, as they are stored.
  private func values(in past: PlacedGraph, where isUnwanted: (PlacedEntry) throws -> Bool) throws -> Set<
    FileVersion.Value
  > {
    var known: Set<FileVersion.Value> = []
    var unwanted: Set<FileVersion.Value> = []
    let versions: [Version] = past.graph.files.flatMap { past.graph.versions(of: $0).reversed() }.map { past.graph[$0] }
    for (done, version) in versions.enumerated() {
      guard let state = version.state, let value = state.value, known.insert(value).inserted else { continue }
      try transaction.options.files.report("Searching history", done, of: versions.count)
      let file: PlacedEntry = try recorder.entry(for: state, in: version.record?.step.id)
      do {
        if try !file.entry.isMissingContent && isUnwanted(file) { unwanted.insert(value) }
      } catch let error as ScrapError where !Transaction.isWorthRetrying(error) {
        warn("a version of \(state.path) cannot be searched, and stays: \(error)")
      }
    }
    return unwanted
  }

  /// A step with its bridges after what the censor leaves, and the edits whose content its piece must hold.
  private func amend(_ step: Step, with bridges: [Bridge], censor: Censor, omitting holds: (FileVersion?) -> Bool)
    throws -> (step: Step, edits: [FileEdit])
  {
    var amended: Step = step
    amended.changes += bridges.map(\.change)
    amended = censor.apply(to: amended) ?? amended
    if bridges.contains(where: \.hasSeveralAuthors) { amended.by = nil }
    // Undo must not take back, in one command's name, what several steps did.
    if step.merged.isEmpty, !amended.changes.prefix(step.changes.count).contains(where: \.isAboutFile) {
      amended = amended.asOutsideStep
    }
    func entry(_ version: FileVersion?) throws -> PlacedEntry? {
      try version.map { version in
        holds(version)
          ? version.entry { _ in MissingContent(path: version.path) } : try recorder.entry(for: version, in: nil)
      }
    }
    let edits: [FileEdit] = try amended.changes.filter(\.isAboutFile).map {
      FileEdit(before: try entry($0.before), after: try entry($0.after))
    }
    return (amended, edits)
  }
}

/// The changes that lead into, through and out of some unwanted versions of a file.
private struct Bridge {
  private(set) var first: RecordedChange
  let last: RecordedChange
  private(set) var hasSeveralAuthors: Bool = false

  var change: FileChange { FileChange(before: first.change.before, after: last.change.after) }

  /// Fails where nothing is lost without a bridge: there is no such stretch, it leads back to its start, or it is
  /// older than history.
  init?(endingAt end: Version.ID, in graph: VersionGraph, over isUnwanted: (FileVersion?) -> Bool) {
    guard graph[end].cause == nil, let last = graph[end].record, last.change.versions.contains(where: isUnwanted) else {
      return nil
    }
    self.last = last
    first = last
    var version: Version.ID = end
    var passed: Set<Version.ID> = []
    while isUnwanted(first.change.before) {
      guard let parent = graph[version].predecessors.first, passed.insert(parent).inserted else { return nil }
      version = graph[parent].cause ?? parent
      guard let record = graph[version].record else { return nil }
      first = record
      if record.step.by != last.step.by { hasSeveralAuthors = true }
    }
    guard change.before?.outcome != change.after?.outcome, change.before != nil || !isUnwanted(change.after) else {
      return nil
    }
  }
}

extension Step {
  fileprivate var asOutsideStep: Step {
    var step = Step(id: id, number: number, parents: parents, kind: .outside, name: name, time: time, changes: changes)
    step.by = by
    step.isPresumed = isPresumed
    step.copy = copy
    return step
  }
}
