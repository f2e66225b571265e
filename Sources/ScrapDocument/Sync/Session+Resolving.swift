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
    let (start, isWhole): (FileTree, Bool) = (files, try isHistoryWhole())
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
        let base: PlacedEntry? = try Fork(of: ours, and: rival, in: state.history, isWhole: isWhole).map {
          PlacedEntry(path, FileEntry(.file(FileContent(try $0.base()))))
        }
        let replay: Replay = try Replay([FileEdit(before: base, after: rival)], on: files, policy: .keepBoth)
        conflicts += replay.conflicts
        try files.apply(replay.edits)
        try files.remove(copy)
      }
    }
    return MergeResult(step: step, conflicts: conflicts)
  }

  /// Whether every step that another follows, or that was made here, is present or has been forgotten.
  func isHistoryWhole() throws -> Bool {
    let steps: [(id: Step.ID, parents: [Step.ID])] = try database.all("SELECT id, parents FROM steps") {
      (Step.ID($0.text(0)), $0.ids(1))
    }
    let forgotten: [Step.ID] = try state.history.tombstones().flatMap(\.parts).map(\.step)
    let expected: [Step.ID] = try steps.flatMap(\.parents) + state.history.ownStepsThatVanished()
    return Set(steps.map(\.id) + forgotten).isSuperset(of: expected)
  }
}
