/// The one rule behind undo, redo, revert, restore and merge: makes edits on files that may have changed since.
///
/// A file that is as an edit expects is swapped. Any other is merged three ways, at the path that it has now.
package struct Replay {
  /// What to do where an edit and a file really clash.
  package enum Policy {
    /// Change nothing at all.
    case refuse
    /// Let the edit win.
    case override
    /// Lose neither: keep both passages of a text, and both versions of another file.
    case keepBoth
  }

  private let files: FileTree
  private let policy: Policy
  private var names: UniqueNames
  /// The edits as they fit the files.
  package private(set) var edits: [FileEdit] = []
  package private(set) var conflicts: [Conflict] = []

  /// Works out how `wanted` fits `files`. `follow` gives the path that a file has now, from the one that it had then.
  package init(
    _ wanted: [FileEdit], on files: FileTree, policy: Policy, follow: (TreePath) throws -> TreePath = { $0 }
  ) throws {
    (self.files, self.policy, names) = (files, policy, UniqueNames(in: files))
    var fitted: [FileEdit] = []
    for edit in wanted {
      guard let before = edit.before else {
        fitted.append(edit)
        continue
      }
      let path: TreePath = before.entry.isFolder ? before.path : try follow(before.path)
      let current: FileEntry? = try files.entry(at: path).flatMap { $0.isFolder == before.entry.isFolder ? $0 : nil }
      if let result = try fit(edit, from: before, to: current.map { PlacedEntry(path, $0) }) { fitted.append(result) }
    }
    try makeRoom(for: fitted)
    if policy == .refuse && !conflicts.isEmpty { edits = [] }
  }

  private mutating func fit(_ edit: FileEdit, from before: PlacedEntry, to current: PlacedEntry?) throws -> FileEdit? {
    guard let current else {
      guard let after = edit.after, !after.entry.isFolder else { return nil }
      // A rename may have happened already.
      if edit.isMove, try files.entry(at: after.path)?.hasSameContent(as: after.entry) == true { return nil }
      conflicts.append(Conflict(before.path, .removed))
      return FileEdit(before: nil, after: after)
    }
    let isAsExpected: Bool = try current.entry.hasSameContent(as: before.entry)
    guard let after = edit.after else {
      if !isAsExpected { conflicts.append(Conflict(current.path, .changed)) }
      return isAsExpected || policy == .override ? FileEdit(before: current, after: nil) : nil
    }

    var result: PlacedEntry = current
    result.path = path(base: before.path, ours: current.path, theirs: after.path)
    if try !before.entry.hasSameContent(as: after.entry),
      try isAsExpected || !current.entry.hasSameContent(as: after.entry)
    {
      guard let kind = isAsExpected ? after.entry.kind : try merge(base: before, ours: current, theirs: after) else {
        return FileEdit(before: nil, after: PlacedEntry(current.path, after.entry))
      }
      result.entry = FileEntry(kind, permissions: current.entry.permissions)
    }
    if let permissions = after.entry.permissions, permissions != before.entry.permissions ?? permissions {
      (result.entry.permissions, result.entry.stamp) = (permissions, nil)
    }
    return FileEdit(before: current, after: result)
  }

  /// Merges the folder and the name apart, so that a move and a rename get along.
  private mutating func path(base: TreePath, ours: TreePath, theirs: TreePath) -> TreePath {
    func pick(_ part: (TreePath) -> TreePath) -> TreePath? {
      part(ours) == part(base) ? part(theirs) : [part(base), part(ours)].contains(part(theirs)) ? part(ours) : nil
    }
    if let folder = pick(\.parent), let name = pick({ TreePath($0.name) }) { return folder.appending(name.description) }
    conflicts.append(Conflict(ours, .moved))
    return policy == .override ? theirs : ours
  }

  /// The merged content, or `nil` if both versions are to stay as files of their own.
  private mutating func merge(base: PlacedEntry, ours: PlacedEntry, theirs: PlacedEntry) throws -> FileEntry.Kind? {
    guard let oursText = try ours.text(), let baseText = try? base.text(), let theirsText = try? theirs.text() else {
      conflicts.append(Conflict(ours.path, .changed))
      return policy == .keepBoth ? nil : theirs.entry.kind
    }
    let merge: TextMerge = TextMerge(base: baseText, ours: oursText, theirs: theirsText)
    if !merge.isClean {
      var conflict: Conflict = Conflict(ours.path, .lines(merge.conflicts))
      conflict.clashes = merge.clashes
      conflicts.append(conflict)
    }
    return .file(FileContent(merge.text(policy == .keepBoth ? .both : .theirs)))
  }

  /// Settles each edit whose destination holds something that no edit takes away.
  private mutating func makeRoom(for fitted: [FileEdit]) throws {
    let vacated: Set<TreePath> = Set(fitted.compactMap(\.before?.path))
    for var edit in fitted {
      if let after = edit.after, !vacated.contains(after.path), let occupant = try files.entry(at: after.path) {
        if edit.before == nil, try occupant.hasSameContent(as: after.entry) { continue }
        if !conflicts.contains(where: { $0.path == after.path }) { conflicts.append(Conflict(after.path, .created)) }
        if policy == .override && !occupant.isFolder {
          edits.append(FileEdit(before: PlacedEntry(after.path, occupant), after: nil))
        } else if !after.entry.isFolder {
          edit.after?.path = try names.claim(after.path)
        }
      }
      edits.append(edit)
    }
  }
}

extension FileEdit {
  package var inverse: FileEdit { FileEdit(before: after, after: before) }
}
