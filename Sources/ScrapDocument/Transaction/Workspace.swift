/// An open group between two transactions. It holds no lock, so the files beneath it may change.
struct SuspendedGroup {
  let name: String
  let edits: [FileEdit]
  /// The newest step at the time. Later ones may have renamed the files.
  let position: Position
}

/// The user's files during a transaction: as its steps have left them, and with each open group laid over that.
final class Workspace {
  struct Group {
    let name: String
    var files: FileTree
  }

  struct State {
    var saved: FileTree
    /// Outermost first, each laid over the one before.
    var groups: [Group] = []
  }

  var state: State

  init(saved: FileTree) { state = State(saved: saved) }

  /// The files with every recorded step applied.
  var saved: FileTree { state.saved }
  /// The files with the open groups' edits too.
  var files: FileTree { state.groups.last?.files ?? state.saved }
  var hasOpenGroup: Bool { !state.groups.isEmpty }

  func beginGroup(_ name: String) {
    state.groups.append(Group(name: name, files: FileTree(over: files, limits: saved.limits)))
  }

  func addToGroup(_ edits: [FileEdit]) throws {
    guard let innermost = state.groups.indices.last else { throw ScrapError.noGroup }
    try state.groups[innermost].files.apply(edits)
  }

  @discardableResult
  func closeGroup() throws -> Group {
    guard let group = state.groups.popLast() else { throw ScrapError.noGroup }
    return group
  }

  func requireNoGroup(to action: String) throws {
    if let group = state.groups.last { throw ScrapError.groupIsOpen(group.name, action: action) }
  }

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
  func suspendGroups(at position: @autoclosure () throws -> Position) throws -> [SuspendedGroup] {
    try state.groups.map { group in
      let edits: [FileEdit] = try group.files.edits().map { try $0.before == nil ? $0 : $0.loaded() }
      return SuspendedGroup(name: group.name, edits: edits, position: try position())
    }
  }
}
