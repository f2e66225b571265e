extension Session {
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
    var conflicts: [Conflict] = []
    let name: String = copies.count == 1 ? "Resolve \(copies[0].name)" : "Resolve \(copies.count) conflict copies"
    let start: FileTree = files
    let step: Step? = try perform(name) { files in
      for copy in copies {
        guard let path = ConflictCopy.original(of: copy), let theirs = try files.entry(at: copy) else { continue }
        guard let present = try files.entry(at: path) else {
          try files.move(copy, to: path)
          continue
        }
        // History does not know what an earlier copy of the same file has just been merged to.
        let ours: PlacedEntry = PlacedEntry(path, try start.entry(at: path) ?? present)
        let rival: PlacedEntry = PlacedEntry(path, theirs)
        let base: PlacedEntry? = try commonText(of: ours, and: rival).map {
          PlacedEntry(path, FileEntry(.file(FileContent($0))))
        }
        let replay: Replay = try Replay([FileEdit(before: base, after: rival)], on: files, policy: .keepBoth)
        conflicts += replay.conflicts
        try files.apply(replay.edits)
        try files.remove(copy)
      }
    }
    return MergeResult(step: step, conflicts: conflicts)
  }

  /// The latest text from which two versions descend, or `nil` if they are not texts.
  ///
  /// Too old a base at worst brings back a line that one side deleted, while too new a one loses lines. So every doubt
  /// is settled for the older.
  private func commonText(of ours: PlacedEntry, and theirs: PlacedEntry) throws -> Bytes? {
    guard let ownText = try ours.text(), let rivalText = try theirs.text() else { return nil }
    let timeline: Timeline = try Timeline(of: ours.path, in: database)
    let events: [Timeline.Event] = timeline.events
    let (own, rival): (Timeline.Value, Timeline.Value) = (try FileVersion(ours).value, try FileVersion(theirs).value)
    // A sync tool that put one rival in the other's place looks like an outside edit from one to the other. It is not.
    let ownLine: [Int] = timeline.line(to: own) { !$0.isOutside || $0.before != rival }
    let rivalLine: [Int] = timeline.line(to: rival) { !$0.isOutside || $0.before != own }

    func text(_ value: Timeline.Value) throws -> Bytes? {
      guard case .file(let digest) = value else { return [] }
      return try? state.history.source(of: digest, at: ours.path, for: nil).read()
    }
    func versions(along line: some BidirectionalCollection<Int>) -> [Timeline.Value] {
      line.map { events[$0].after } + line.suffix(1).map { events[$0].before }
    }
    func closest(to target: Bytes, among values: some Sequence<Timeline.Value>) throws -> Bytes? {
      let texts: [Bytes] = try values.prefix(LineProfile.mostCandidates).compactMap(text).reversed()
      return LineProfile(target).closest(among: texts).map { texts[$0] }
    }

    let known: Set<Int> = timeline.ancestors(along: ownLine, resolutions: try index.resolutions(at: ours.path))
    let rivalVersions: [Timeline.Value] = versions(along: rivalLine)
    let ownVersions: Set<Timeline.Value> = Set(versions(along: ownLine))
    if let fork = rivalLine.firstIndex(where: known.contains) ?? rivalVersions.lastIndex(where: ownVersions.contains) {
      // The first edit after the fork may be a third version's arrival, which began further back.
      let departures: [Int] = [ownLine, rivalLine].compactMap { line in
        line.first { events[$0].isOutside && events[$0].before == rivalVersions[fork] }
      }
      let older: [Bytes] = try departures.compactMap { departure in
        try text(events[departure].after).flatMap { try closest(to: $0, among: rivalVersions[fork...]) }
      }
      let base: Bytes? = try text(rivalVersions[fork])
      if let base = older.first(where: { $0 != base }) ?? base { return base }
    }

    // One side's steps have not arrived, so its text is compared with the other side's past.
    let (line, stranger): ([Int], Bytes) = rivalLine.count > ownLine.count ? (rivalLine, ownText) : (ownLine, rivalText)
    let shared: Bytes = ownText.lines(alsoIn: rivalText)
    guard let guess = try closest(to: stranger, among: versions(along: line).dropFirst()) else { return shared }
    // Words that the stranger lacks may be newer than it, so a guess never decides that they were deleted.
    return stranger.dropsWords(of: guess) ? shared : guess
  }
}
