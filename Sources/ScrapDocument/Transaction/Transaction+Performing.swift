/// What a command came to.
package struct Performed {
  /// `nil` if nothing changed, or if a group is open.
  package let step: Step?
  /// What changed, which in an open group no step tells.
  package let edits: [FileEdit]
}

extension Transaction {
  /// Runs `body` on the files, and records what it changed as a step, or adds it to the open group.
  ///
  /// The step joins the run of the latest command if that has the same `key`.
  @discardableResult
  package func perform(_ name: String, coalescing key: String? = nil, _ body: (inout FileTree) throws -> Void) throws
    -> Performed
  {
    try perform(name, coalescing: key, edits: edits(madeBy: body))
  }

  package func perform(_ name: String, coalescing key: String?, edits: [FileEdit]) throws -> Performed {
    try perform(name, edits: edits, details: StepDetails(run: key.map(undoing.run(for:))))
  }

  /// What `body` would do to the files, or to a view of them.
  package func edits(on view: FileTree? = nil, madeBy body: (inout FileTree) throws -> Void) throws -> [FileEdit] {
    try (view ?? files).edits(madeBy: body, sparing: [Layout.manifest]).map(\.withKnownPermissions)
  }

  func perform(_ name: String, edits: [FileEdit], details: StepDetails = StepDetails()) throws -> Performed {
    guard !edits.isEmpty else { return Performed(step: nil, edits: []) }
    guard workspace.hasOpenGroup else {
      return Performed(step: try record(.command, name: name, edits: edits, details: details), edits: edits)
    }
    try check(edits)
    try workspace.addToGroup(edits)
    return Performed(step: nil, edits: edits)
  }

  /// Applies edits to the files, after a step for whatever another program did to those files first.
  func record(_ kind: Step.Kind, name: String, edits: [FileEdit], details: StepDetails) throws -> Step {
    try check(edits)
    // Applying to a layer first finds the folders that the edits need, and any error, while nothing has changed.
    var work = FileTree(over: workspace.saved, limits: limits)
    try work.apply(edits)
    let complete: [FileEdit] = try options.files.parallelMap(work.finish()) { try $0.loaded() }
    try scanner.notice(complete.flatMap(\.paths) + details.joins.keys)
    var details: StepDetails = details
    details.by = details.by ?? Document.actingAuthor ?? options.author
    let step: Step = try recorder.add(kind, name: name, time: Date(), edits: complete, details: details)
    try workspace.state.saved.apply(complete)
    recorder.mustSave = true
    return step
  }

  /// Ends the innermost group. The outermost one becomes a step, unless it changed nothing.
  package func endGroup() throws -> Performed {
    let group: Workspace.Group = try workspace.closeGroup()
    do { return try perform(group.name, edits: group.files.edits()) } catch {
      workspace.state.groups.append(group)
      throw error
    }
  }

  /// Opens the groups that were open at the end of an earlier transaction, on the files as they are now.
  func resume(_ groups: [SuspendedGroup]) throws {
    for group in groups {
      let replay = try Replay(group.edits, on: files, policy: .keepBoth) { path in
        try scanner.notice([path])
        return try fileHistories.follow(path, from: group.position)
      }
      for conflict in replay.conflicts {
        let place: String = conflict.otherPath.map { ", the group's in \($0)" } ?? ""
        warn("\(conflict) while \"\(group.name)\" was open; both versions are kept\(place)")
      }
      warnOfJoinedLines(in: replay)
      workspace.beginGroup(group.name)
      try workspace.addToGroup(replay.edits)
    }
  }

  func warnOfJoinedLines(in replay: Replay) {
    for (path, lines) in replay.joinedLines.sorted(by: { $0.key < $1.key }) { warnOfJoinedLines(lines, of: path) }
  }

  func warnOfJoinedLines(_ lines: [Int], of path: TreePath) {
    let list: String = lines.prefix(10).map(String.init).joined(separator: ", ") + (lines.count > 10 ? " and more" : "")
    warn("two edits were joined within line\(lines.count == 1 ? "" : "s") \(list) of \(path)", about: [path])
  }

  /// Throws if the edits would leave the confinement, touch Scrap's own files, or leave the document without a sound manifest.
  private func check(_ edits: [FileEdit]) throws {
    try confinement?.check(edits)
    for path in edits.flatMap(\.paths) { try Layout.checkEditable(path, limits: limits) }
    guard edits.contains(where: { $0.paths.contains(Layout.manifest) }) else { return }
    var result = FileTree(over: files, limits: limits)
    try result.apply(edits)
    guard (try? Manifest(in: result, name: name))?.id == manifest.id else { throw ScrapError.manifestWouldBreak }
  }
}
