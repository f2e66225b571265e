/// An open group between two sessions. It holds no lock, so the files beneath it may change.
struct SuspendedGroup {
  let name: String
  let edits: [FileEdit]
  /// The newest step at the time. Later ones may have renamed the files.
  let position: Position
}

extension Session {
  func beginGroup(_ name: String) { state.groups.append((name, FileTree(over: files, limits: limits))) }

  /// Ends the innermost group. The outermost one becomes a step, unless it changed nothing.
  func endGroup() throws -> Step? {
    guard let group = state.groups.popLast() else { throw ScrapError.noGroup }
    do {
      return try perform(group.name, edits: group.files.edits())
    } catch {
      state.groups.append(group)
      throw error
    }
  }

  func cancelGroup() throws { guard state.groups.popLast() != nil else { throw ScrapError.noGroup } }

  /// How the files differ from an earlier value of ``files``, whichever groups have opened or closed since.
  func edits(since start: FileTree) throws -> [FileEdit] {
    func file(at path: TreePath, in tree: FileTree) throws -> PlacedEntry? {
      try tree.entry(at: path).flatMap { $0.isFolder ? nil : PlacedEntry(path, $0) }
    }
    let edits: [FileEdit] = try Set(start.touchedPaths + files.touchedPaths).map {
      FileEdit(before: try file(at: $0, in: start), after: try file(at: $0, in: files))
    }
    return try RenameDetection.pair(
      edits.filter { edit in
        guard let before = edit.before, let after = edit.after else { return edit.before != nil || edit.after != nil }
        return try !before.entry.hasSameContent(as: after.entry)
      })
  }

  /// The open groups, with the texts that they started from in memory: the base for merging with later changes.
  func suspendGroups() throws -> [SuspendedGroup] {
    try state.groups.map { group in
      let edits: [FileEdit] = try group.files.edits().map { edit in
        try edit.before == nil ? edit : Self.load(edit)
      }
      return SuspendedGroup(name: group.name, edits: edits, position: try index.last() ?? .start)
    }
  }

  func resume(_ groups: [SuspendedGroup]) throws {
    for group in groups {
      let replay: Replay = try Replay(group.edits, on: files, policy: .keepBoth) { path in
        try notice([path])
        return try follow(path, from: group.position)
      }
      for conflict in replay.conflicts {
        let place: String = conflict.otherPath.map { ", the group's in \($0)" } ?? ""
        warn("\(conflict) while \"\(group.name)\" was open; both versions are kept\(place)")
      }
      warnOfJoinedLines(in: replay)
      beginGroup(group.name)
      try state.groups[state.groups.count - 1].files.apply(replay.edits)
    }
  }
}
