/// Reads earlier states of the files, and brings them back.
package struct Restoring: Operation {
  let transaction: Transaction

  /// The files as they were, as a layer over the present ones.
  ///
  /// With a path, only the file that was there is sure to be as it was, and the cost is mostly that of the one file.
  package func files(at moment: Moment, only path: TreePath? = nil) throws -> FileTree {
    try scanner.noticeAll()
    let viewpoint: Viewpoint = try transaction.moments.viewpoint(of: moment)
    guard let path, (try? path.validate(transaction.limits)) != nil,
      try transaction.fileHistories.isSteady(path, since: viewpoint)
    else { return try EarlierState(of: transaction, at: viewpoint).files() }
    return try EarlierState(of: transaction, at: PastMoment(viewpoint, atSteady: path)).files()
  }

  /// The paths that files had at a moment, by those that they have or had last. One that was not there is left out.
  package func paths(of files: [TreePath], at moment: Moment) throws -> [TreePath: TreePath] {
    try scanner.noticeAll()
    let earlier = try EarlierState(of: transaction, at: transaction.moments.viewpoint(of: moment), around: files)
    return Dictionary(files.compactMap { path in earlier.path(of: path).map { (path, $0) } }) { first, _ in first }
  }

  /// Brings back an earlier state of all files, or of those that have one of `paths` or had it last.
  ///
  /// `move` makes the moves that this needs, with whatever else must go with them.
  package func restore(
    _ moment: Moment, only paths: [TreePath]?, force: Bool,
    move: ((_ moves: [TreePath: TreePath], _ files: inout FileTree) throws -> Void)? = nil
  ) throws -> Performed {
    try transaction.workspace.requireNoGroup(to: "restore")
    try scanner.noticeAll()
    let viewpoint: Viewpoint = try transaction.moments.viewpoint(of: moment)
    let earlier = try EarlierState(of: transaction, at: viewpoint)
    let step: Step? = try index.step(viewpoint.position.id)
    if !force, viewpoint.isElsewhere, let step,
      let path = earlier.awaitedPaths().first(where: { paths?.contains($0) ?? true })
    {
      throw ScrapError.notArrived("restore", step, path: path)
    }
    let past: FileTree = try earlier.files()
    let edits: [FileEdit] = try paths.map { try self.edits(restoring: $0, from: past, at: moment) } ?? past.finish()
    // A file that is restored alone may find its old name taken by one that stays.
    let replay = try Replay(transaction.undoing.withoutUnreadable(edits), on: files, policy: .keepBoth)
    for case (let conflict, let other?) in replay.conflicts.map({ ($0, $0.otherPath) }) {
      warn("\(conflict), so the earlier one comes back as \(other)")
    }
    let when: String =
      if case .mark(let name) = moment { "\"\(name)\"" } else { step.map { "step \($0.label)" } ?? "the start" }
    return try transaction.perform("Restore\(paths?.first.map { " \($0)" } ?? "") to \(when)") { files in
      guard let move else { return try files.apply(replay.edits) }
      let moves: [FileEdit] = replay.edits.filter(\.isMove)
      try files.apply(replay.edits.filter { !$0.isMove })
      try move(Dictionary(moves.map { ($0.paths[0], $0.path) }) { first, _ in first }, &files)
      for file in moves.compactMap(\.after) { try files.set(file.entry, at: file.path) }
    }
  }

  private func edits(restoring chosen: [TreePath], from past: FileTree, at moment: Moment) throws -> [FileEdit] {
    let earlier: [TreePath: TreePath] = try paths(of: chosen, at: moment)
    func file(at path: TreePath?, in tree: FileTree) throws -> PlacedEntry? {
      try path.flatMap { path in try tree.entry(at: path).map { PlacedEntry(path, $0) } }
    }
    return try Set(chosen).sorted().map {
      FileEdit(before: try file(at: $0, in: files), after: try file(at: earlier[$0], in: past))
    }
  }
}
