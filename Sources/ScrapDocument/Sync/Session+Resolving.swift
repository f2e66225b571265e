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
        let moved: (from: PlacedEntry, to: TreePath)? = try files.entry(at: path) == nil ? departure(from: path) : nil
        guard let present = try files.entry(at: moved?.to ?? path) else {
          try files.move(copy, to: path)
          continue
        }
        // Removing the copy would leave nothing of this version once the one that beat it arrives.
        if try index.isAwaited(path) && present.hasSameContent(as: theirs) {
          warn("\(copy) stays for now: it is the same as \(path), whose other version has yet to arrive")
          continue
        }
        // History does not know what an earlier copy of the same file has just been merged to.
        let ours: PlacedEntry = try moved?.from ?? PlacedEntry(path, start.entry(at: path) ?? present)
        let rival: PlacedEntry = PlacedEntry(path, theirs)
        let fork: Fork? = try Fork(of: ours, and: rival, in: state.history, isWhole: isWhole)
        func merge(from base: Bytes?) throws -> Replay {
          let before: PlacedEntry? = base.map { PlacedEntry(path, FileEntry(.file(FileContent($0)))) }
          return try Replay([FileEdit(before: before, after: rival)], on: files, policy: .keepBoth) { moved?.to ?? $0 }
        }
        var replay: Replay = try merge(from: fork?.base())
        // Two files that only have the same name are joined if they fit, and else stay two.
        if fork?.wereMadeApart == true && !replay.conflicts.isEmpty { replay = try merge(from: nil) }
        conflicts += replay.conflicts
        try files.apply(replay.edits)
        try files.remove(copy)
      }
    }
    return MergeResult(step: step, conflicts: conflicts)
  }

  /// The file that last left a path by a move, as it was then, and where it is now.
  private func departure(from path: TreePath) throws -> (from: PlacedEntry, to: TreePath)? {
    guard let step = try index.steps(touching: path).last,
      let edit = try edits(of: step).first(where: { $0.isMove && $0.before?.path == path }), let before = edit.before,
      let now = try index.follow(edit.path, after: step.position), let present = try files.entry(at: now)
    else { return nil }
    return (before.entry.isMissingContent ? PlacedEntry(path, present) : before, now)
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
