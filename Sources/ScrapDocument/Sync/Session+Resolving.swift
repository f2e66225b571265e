extension Session {
  func conflictCopies() throws -> [TreePath] {
    try noticeAll()
    let named: [TreePath] = try (seen.conflictCopies() + files.touchedPaths).filter {
      ConflictCopy.original(of: $0) != nil
    }
    return try Set(named + leftBehindByRenames()).filter { try files.entry(at: $0)?.content != nil }.sorted()
  }

  func resolve() throws -> MergeResult {
    let copies: [TreePath] = try conflictCopies()
    guard !copies.isEmpty else { return MergeResult(step: nil, conflicts: []) }
    var resolution = try Resolution(of: copies, in: self)
    let edits: [FileEdit] = try edits { files in
      for copy in copies { try resolution.merge(copy, into: &files) }
    }
    let name: String = copies.count == 1 ? "Resolve \(copies[0].name)" : "Resolve \(copies.count) conflict copies"
    let step: Step? = try perform(name, edits: edits, details: StepDetails(joins: resolution.joins))
    return MergeResult(step: step, conflicts: resolution.conflicts)
  }

  /// Where one machine renamed a file and another edited it, a sync tool keeps the edited one under the old name.
  private func leftBehindByRenames() throws -> [TreePath] {
    guard case let paths = try index.reoccupiedPaths(), !paths.isEmpty else { return [] }
    let all: FileHistories = try histories(of: paths)
    return paths.filter { path in
      guard let file = all.present.files[path], let renamed = all.present.renamedRival(of: file, in: all.graph) else {
        return false
      }
      return all.graph.past(of: renamed.tips).isDisjoint(with: file.tips)
    }
  }
}
