extension Session {
  /// One version on the way to a file's present content, with the step that made it, if one did.
  private struct Ancestor {
    let step: Step.ID?
    let version: FileVersion
  }

  func conflictCopies() throws -> [TreePath] {
    try noticeAll()
    let candidates: Set<TreePath> = Set(try seen.conflictCopies() + files.touchedPaths)
    return try candidates.filter { try ConflictCopy.original(of: $0) != nil && files.entry(at: $0)?.content != nil }
      .sorted()
  }

  func resolve() throws -> MergeResult {
    let copies: [TreePath] = try conflictCopies()
    guard !copies.isEmpty else { return MergeResult(step: nil, conflicts: []) }
    try seal()
    let steps: [Step] = try index.visibleSteps()
    let outside: Set<Step.ID> = Set(steps.filter { $0.kind == .outside }.map(\.id))
    let lineages: [Lineage] = Lineage.all(in: steps)
    var conflicts: [Conflict] = []
    let name: String = copies.count == 1 ? "Resolve \(copies[0].name)" : "Resolve \(copies.count) conflict copies"
    let step: Step? = try perform(name) { files in
      for copy in copies {
        guard let path = ConflictCopy.original(of: copy), let theirs = try files.entry(at: copy) else { continue }
        guard let ours = try files.entry(at: path) else {
          try files.move(copy, to: path)
          continue
        }
        let (own, rival): (PlacedEntry, PlacedEntry) = (PlacedEntry(path, ours), PlacedEntry(path, theirs))
        let base: PlacedEntry = try base(of: own, and: rival, in: lineages.last { $0.path == path }, outside: outside)
        let replay: Replay = try Replay([FileEdit(before: base, after: rival)], on: files, policy: .keepBoth)
        conflicts += replay.conflicts
        try files.apply(replay.edits)
        try files.remove(copy)
      }
    }
    for path in copies.compactMap(ConflictCopy.original) { try index.settle(path) }
    return MergeResult(step: step, conflicts: conflicts)
  }

  /// The latest version from which both descend: by their steps, else by likeness, else the lines that they share.
  private func base(of ours: PlacedEntry, and theirs: PlacedEntry, in lineage: Lineage?, outside: Set<Step.ID>) throws
    -> PlacedEntry
  {
    func entry(_ ancestor: Ancestor) throws -> PlacedEntry {
      let version: FileVersion = ancestor.version
      var entry: FileEntry = try version.entry {
        try state.history.source(of: $0, at: version.path, for: ancestor.step)
      }.entry
      entry.permissions = nil
      return PlacedEntry(ours.path, entry)
    }
    let (own, rival): (FileVersion, FileVersion) = (try FileVersion(ours), try FileVersion(theirs))
    let ownLine: [Ancestor] = Self.ancestors(of: own, rival: rival, in: lineage, outside: outside)
    let rivalLine: [Ancestor] = Self.ancestors(of: rival, rival: own, in: lineage, outside: outside)
    let ownSteps: Set<Step.ID> = Set(ownLine.compactMap(\.step))
    let ownValues: Set<FileVersion.Value?> = Set(ownLine.map(\.version.value))
    let common: Ancestor? =
      rivalLine.first { $0.step.map(ownSteps.contains) == true }
      ?? rivalLine.last { ownValues.contains($0.version.value) }
    if let common, case let base = try entry(common), !base.entry.isMissingContent { return base }

    let (line, stranger): ([Ancestor], PlacedEntry) =
      rivalLine.count > ownLine.count ? (rivalLine, ours) : (ownLine, theirs)
    if let base = try closest(to: stranger, among: line.dropFirst().reversed().map(entry)) { return base }
    let kept: Set<ArraySlice<UInt8>> = Set(
      (try theirs.text() ?? []).split(separator: 10, omittingEmptySubsequences: false))
    let lines: [ArraySlice<UInt8>] = (try ours.text() ?? []).split(separator: 10, omittingEmptySubsequences: false)
    return PlacedEntry(ours.path, FileEntry(.file(FileContent(lines.filter(kept.contains).joined(separator: [10])))))
  }

  /// A version and those that led to it, newest first.
  ///
  /// A sync tool that put one rival in the other's place looks like an outside edit from one to the other. It is not.
  private static func ancestors(of tip: FileVersion, rival: FileVersion, in lineage: Lineage?, outside: Set<Step.ID>)
    -> [Ancestor]
  {
    var line: [Ancestor] = []
    var wanted: FileVersion? = tip
    for (step, _, change) in lineage?.changes.reversed() ?? [] {
      guard let after = change.after, after.value == wanted?.value,
        !(outside.contains(step) && change.before?.value == rival.value)
      else { continue }
      line.append(Ancestor(step: step, version: after))
      wanted = change.before
    }
    return line + (wanted.map { [Ancestor(step: nil, version: $0)] } ?? [])
  }
}
