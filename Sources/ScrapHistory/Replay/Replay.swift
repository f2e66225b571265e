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

  /// An edit, and the file that it is to be made on.
  package struct Target {
    package let edit: FileEdit
    /// What has become of the edit's `before`, or `nil` if it is gone.
    package let current: PlacedEntry?
    /// Whether the content of the edit's `before` is known. If not, only its path counts.
    package var hasBase: Bool = true

    package init(_ edit: FileEdit, on current: PlacedEntry?) {
      self.edit = edit
      self.current = current
    }
  }

  /// An edit as it fits its file, and the target that it came from, unless it only sets a version aside.
  private struct Fitted {
    var edit: FileEdit
    let target: Int?
  }

  private let files: FileTree
  private let policy: Policy
  private var names: UniqueNames
  /// The paths that files leave, and those at which an edit leaves a file.
  private var vacated: Set<TreePath> = []
  private var filled: Set<TreePath> = []
  /// The paths that any edit asks for.
  private var wanted: Set<TreePath> = []
  /// The edits as they fit the files.
  package private(set) var edits: [FileEdit] = []
  package private(set) var conflicts: [Conflict] = []
  /// For each target, where its file ends up, or `nil` if it is gone.
  package private(set) var destinations: [TreePath?]
  /// The targets whose files were as the edits want them already.
  package private(set) var unchanged: Set<Int> = []
  /// The lines, from 1, in which two edits were joined without a clash.
  package private(set) var joinedLines: [TreePath: [Int]] = [:]

  /// Works out how `wanted` fits `files`.
  ///
  /// `follow` gives the path that a file has now, from the one that it had then, or `nil` if it is gone.
  package init(
    _ wanted: [FileEdit], on files: FileTree, policy: Policy, follow: (TreePath) throws -> TreePath? = { $0 }
  ) throws {
    let found: [PlacedEntry?] = try Self.find(wanted.map(\.before), in: files, follow: follow)
    try self.init(zip(wanted, found).map { Target($0, on: $1) }, on: files, policy: policy)
  }

  /// Works out how each edit fits the file that it is known to be about.
  package init(_ targets: [Target], on files: FileTree, policy: Policy) throws {
    self.files = files
    self.policy = policy
    names = UniqueNames(in: files)
    destinations = targets.map(\.current?.path)
    var fitted: [Fitted] = []
    for (index, target) in targets.enumerated() {
      let results: [FileEdit] = try fit(target)
      fitted += results.enumerated().map { Fitted(edit: $1, target: $0 == 0 ? index : nil) }
      if try results.allSatisfy({ try $0.changesNothing }) { unchanged.insert(index) }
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

  /// The edit of the file itself, if there is one, and then any that puts the other version beside it.
  private mutating func fit(_ target: Target) throws -> [FileEdit] {
    let edit: FileEdit = target.edit
    guard let before = edit.before else { return [edit] }
    guard let current = target.current else {
      guard let after = edit.after, !after.entry.isFolder else { return [] }
      // A rename may have happened already.
      if edit.isMove, try files.entry(at: after.path)?.hasSameContent(as: after.entry) == true { return [] }
      conflicts.append(Conflict(policy == .keepBoth ? after.path : before.path, .removed))
      return [FileEdit(before: nil, after: after)]
    }
    let isAsExpected: Bool = try target.hasBase && current.entry.hasSameContent(as: before.entry)
    guard let after = edit.after else {
      if !isAsExpected { conflicts.append(Conflict(current.path, .changed)) }
      return isAsExpected || policy == .override ? [FileEdit(before: current, after: nil)] : []
    }

    var result: PlacedEntry = current
    result.path = path(base: before.path, ours: current.path, theirs: after.path)
    var aside: FileEntry?
    if try !target.hasBase || !before.entry.hasSameContent(as: after.entry),
      try isAsExpected || !current.entry.hasSameContent(as: after.entry)
    {
      let merged: Merged =
        isAsExpected
        ? Merged(kind: after.entry.kind)
        : try merge(base: target.hasBase ? before : nil, ours: current, theirs: after, at: result.path)
      aside = merged.aside
      if let kind = merged.kind {
        // A link has no permissions to pass on, or to take over.
        let staysFile: Bool = current.entry.content != nil && after.entry.content != nil
        result.entry = staysFile ? FileEntry(kind, permissions: current.entry.permissions) : after.entry
      }
    }
    if let permissions = after.entry.permissions, permissions != before.entry.permissions ?? permissions {
      result.entry.permissions = permissions
      result.entry.stamp = nil
    }
    let beside: FileEdit? = aside.map { FileEdit(before: nil, after: PlacedEntry(result.path, $0)) }
    return [FileEdit(before: current, after: result), beside].compactMap(\.self)
  }

  private mutating func path(base: TreePath, ours: TreePath, theirs: TreePath) -> TreePath {
    if let merged = TreePath.merging(base: base, ours: ours, theirs: theirs) { return merged }
    conflicts.append(Conflict(ours, .moved))
    return policy == .override ? theirs : ours
  }

  /// What comes of merging two contents.
  private struct Merged {
    /// The file's new content, or `nil` if it stays as it is.
    var kind: FileEntry.Kind?
    /// The other version, if the file cannot hold both.
    var aside: FileEntry?
  }

  private mutating func merge(base: PlacedEntry?, ours: PlacedEntry, theirs: PlacedEntry, at path: TreePath) throws
    -> Merged
  {
    guard let oursText = try ours.text(), let baseText = try? base?.text(), let theirsText = try? theirs.text() else {
      conflicts.append(Conflict(policy == .keepBoth ? path : ours.path, .changed))
      return policy == .keepBoth ? Merged(aside: theirs.entry) : Merged(kind: theirs.entry.kind)
    }
    let merge = TextMerge(base: baseText, ours: oursText, theirs: theirsText)
    func content(_ choice: TextMerge.Choice) -> FileEntry.Kind { .file(FileContent(merge.text(choice))) }
    if !merge.joinedLines.isEmpty { joinedLines[path] = merge.joinedLines }
    guard !merge.isClean else { return Merged(kind: content(.theirs)) }
    var conflict = Conflict(policy == .keepBoth ? path : ours.path, .lines(merge.conflicts))
    conflict.clashes = merge.clashes
    conflicts.append(conflict)
    guard policy == .keepBoth else { return Merged(kind: content(.theirs)) }
    // Only prose makes sense with both sides' lines in it.
    let aside = FileEntry(content(.theirs), permissions: ours.entry.permissions)
    return Merged(kind: content(path.isProse ? .both : .ours), aside: path.isProse && merge.canKeepBoth ? nil : aside)
  }

  /// Finds a place for each edit whose destination holds something that no edit takes away.
  private mutating func makeRoom(for fitted: [Fitted]) throws {
    for edit in fitted.map(\.edit) where edit.before?.entry.isFolder == false {
      if edit.before?.path == edit.after?.path {
        filled.insert(edit.path)
      } else if let before = edit.before {
        vacated.insert(before.path)
      }
    }
    wanted = Set(fitted.compactMap(\.edit.after?.path))
    for var item in fitted {
      let edit: FileEdit = item.edit
      defer { if let target = item.target { destinations[target] = item.edit.after?.path } }
      if let after = edit.after, after.path != edit.before?.path {
        if edit.before == nil, !filled.contains(after.path),
          try occupant(of: after.path)?.hasSameContent(as: after.entry) == true
        {
          if let target = item.target { unchanged.insert(target) }
          continue
        }
        for folder in after.path.ancestors + (after.entry.isFolder ? [after.path] : []) { try clear(forFolder: folder) }
        if !after.entry.isFolder { item.edit.after?.path = try place(forFile: after.path) }
      }
      edits.append(item.edit)
    }
  }

  private func occupant(of path: TreePath) throws -> FileEntry? {
    vacated.contains(path) ? nil : try files.entry(at: path)
  }

  /// Moves aside, or with ``Policy/override`` removes, a file that stands where a folder must be.
  private mutating func clear(forFolder path: TreePath) throws {
    guard let file = try occupant(of: path), !file.isFolder else { return }
    report(occupied: path)
    let aside: PlacedEntry? = policy == .override ? nil : PlacedEntry(try freeName(beside: path), file)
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
    let beside: TreePath = try freeName(beside: path)
    if let index = conflicts.firstIndex(where: { $0.path == path }) { conflicts[index].otherPath = beside }
    return beside
  }

  private mutating func freeName(beside path: TreePath) throws -> TreePath {
    var name: TreePath = try names.claim(path)
    while wanted.contains(name) { name = try names.claim(path) }
    return name
  }

  private mutating func report(occupied path: TreePath) {
    if !conflicts.contains(where: { $0.path == path }) { conflicts.append(Conflict(path, .created)) }
  }
}

extension FileEdit {
  package var inverse: FileEdit { FileEdit(before: after, after: before) }

  fileprivate var changesNothing: Bool {
    get throws {
      guard let before, let after, !isMove else { return false }
      return try before.entry.permissions == after.entry.permissions && before.entry.hasSameContent(as: after.entry)
    }
  }
}
