/// Finds the conflict copies that a sync tool has made, and merges them.
struct Resolving: Operation {
  let transaction: Transaction

  func conflictCopies() throws -> [TreePath] {
    try scanner.noticeAll()
    let named: [TreePath] = try (scanner.seen.conflictCopies() + files.touchedPaths).filter {
      ConflictCopy.original(of: $0) != nil
    }
    return try Set(named + leftBehindByRenames()).filter(transaction.admits)
      .filter { try files.entry(at: $0)?.content != nil }.sorted()
  }

  func resolve() throws -> MergeResult {
    let copies: [TreePath] = try conflictCopies()
    guard !copies.isEmpty else { return MergeResult(step: nil, conflicts: []) }
    var resolution = try Resolution(of: copies, in: transaction)
    let edits: [FileEdit] = try transaction.edits { files in
      for copy in copies { try resolution.merge(copy, into: &files) }
    }
    let name: String = copies.count == 1 ? "Resolve \(copies[0].name)" : "Resolve \(copies.count) conflict copies"
    let step: Step? = try transaction.perform(name, edits: edits, details: StepDetails(joins: resolution.joins)).step
    // Its joins can make one file of two, which decides what is an echo.
    if step != nil { try index.reconcile() }
    return MergeResult(step: step, conflicts: resolution.conflicts)
  }

  /// Where one machine renamed a file and another edited or renamed it, a sync tool keeps both.
  private func leftBehindByRenames() throws -> [TreePath] {
    guard case let paths = try index.contestedPaths(), !paths.isEmpty else { return [] }
    let all: PlacedGraph = try transaction.fileHistories.histories(of: paths)
    return all.present.files.compactMap { path, file in
      guard let renamed = all.present.renamedRival(of: file, in: all.graph) else { return nil }
      return all.graph.past(of: renamed.tips).isDisjoint(with: file.tips) ? path : nil
    }
  }
}
