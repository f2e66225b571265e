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
  /// The paths that files leave, and those at which an edit leaves a file.
  private var vacated: Set<TreePath> = []
  private var filled: Set<TreePath> = []
  /// The edits as they fit the files.
  package private(set) var edits: [FileEdit] = []
  package private(set) var conflicts: [Conflict] = []

  /// Works out how `wanted` fits `files`.
  ///
  /// `follow` gives the path that a file has now, from the one that it had then, or `nil` if it is gone.
  package init(
    _ wanted: [FileEdit], on files: FileTree, policy: Policy, follow: (TreePath) throws -> TreePath? = { $0 }
  ) throws {
    (self.files, self.policy, names) = (files, policy, UniqueNames(in: files))
    var fitted: [FileEdit] = []
    for (edit, current) in zip(wanted, try Self.find(wanted.map(\.before), in: files, follow: follow)) {
      if let result = try fit(edit, to: current) { fitted.append(result) }
    }
    try makeRoom(for: fitted)
    if policy == .refuse && !conflicts.isEmpty { edits = [] }
  }

  /// What has become of each entry. One that is in place and as expected is not followed, and no two are the same.
  private static func find(_ expected: [PlacedEntry?], in files: FileTree, follow: (TreePath) throws -> TreePath?)
    throws -> [PlacedEntry?]
  {
    var found: [PlacedEntry?] = try expected.map { file in
      guard let file, let entry = try files.entry(at: file.path) else { return nil }
      return try entry.hasSameContent(as: file.entry) ? PlacedEntry(file.path, entry) : nil
    }
    var taken: Set<TreePath> = Set(found.compactMap { $0?.path })
    for case (let index, let file?) in expected.enumerated() where found[index] == nil && !file.entry.isFolder {
      if let path = try follow(file.path), let entry = try files.entry(at: path), !entry.isFolder,
        taken.insert(path).inserted
      {
        found[index] = PlacedEntry(path, entry)
      }
    }
    return found
  }

  private mutating func fit(_ edit: FileEdit, to current: PlacedEntry?) throws -> FileEdit? {
    guard let before = edit.before else { return edit }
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
      // A link has no permissions to pass on, or to take over.
      let staysFile: Bool = current.entry.content != nil && after.entry.content != nil
      result.entry = staysFile ? FileEntry(kind, permissions: current.entry.permissions) : after.entry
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
    for edit in fitted where edit.before?.entry.isFolder == false {
      if edit.before?.path == edit.after?.path {
        filled.insert(edit.path)
      } else if let before = edit.before {
        vacated.insert(before.path)
      }
    }
    for var edit in fitted {
      if let after = edit.after, after.path != edit.before?.path {
        if edit.before == nil, !filled.contains(after.path),
          try occupant(of: after.path)?.hasSameContent(as: after.entry) == true
        {
          continue
        }
        for folder in after.path.ancestors + (after.entry.isFolder ? [after.path] : []) { try clear(forFolder: folder) }
        if !after.entry.isFolder { edit.after?.path = try place(forFile: after.path) }
      }
      edits.append(edit)
    }
  }

  private func occupant(of path: TreePath) throws -> FileEntry? {
    vacated.contains(path) ? nil : try files.entry(at: path)
  }

  /// Moves aside, or with ``Policy/override`` removes, a file that stands where a folder must be.
  private mutating func clear(forFolder path: TreePath) throws {
    guard let file = try occupant(of: path), !file.isFolder else { return }
    report(occupied: path)
    let aside: PlacedEntry? = policy == .override ? nil : PlacedEntry(try names.claim(path), file)
    edits.append(FileEdit(before: PlacedEntry(path, file), after: aside))
    vacated.insert(path)
  }

  /// Frees a path for a file, or finds one beside it. Folders that will hold no file give way without a conflict.
  private mutating func place(forFile path: TreePath) throws -> TreePath {
    var isFree: Bool = filled.insert(path).inserted
    if isFree, let occupant = try occupant(of: path) {
      let inside: [PlacedEntry] = occupant.isFolder ? try files.walk(path).filter { !vacated.contains($0.path) } : []
      isFree = occupant.isFolder ? inside.allSatisfy(\.entry.isFolder) : policy == .override
      if !occupant.isFolder { report(occupied: path) }
      if isFree { edits += ([PlacedEntry(path, occupant)] + inside).map { FileEdit(before: $0, after: nil) } }
    }
    if isFree { return path }
    report(occupied: path)
    let beside: TreePath = try names.claim(path)
    if let index = conflicts.firstIndex(where: { $0.path == path }) { conflicts[index].otherPath = beside }
    return beside
  }

  private mutating func report(occupied path: TreePath) {
    if !conflicts.contains(where: { $0.path == path }) { conflicts.append(Conflict(path, .created)) }
  }
}

extension FileEdit {
  package var inverse: FileEdit { FileEdit(before: after, after: before) }
}
