/// What happened to one entry: it was created, changed, moved or removed.
package struct FileEdit: Sendable {
  package var before: PlacedEntry?
  package var after: PlacedEntry?

  package init(before: PlacedEntry?, after: PlacedEntry?) {
    self.before = before
    self.after = after
  }

  /// Where the entry is afterwards, or where it was last.
  package var path: TreePath { after?.path ?? before?.path ?? .root }
  package var paths: [TreePath] { isMove ? [before?.path ?? .root, path] : [path] }
  package var isMove: Bool { before != nil && after != nil && before?.path != after?.path }
}

extension FileTree {
  /// How the tree differs from its base, in order of path. Entries that came out the same are left out.
  package func edits() throws -> [FileEdit] {
    var sources: [TreePath: FileEntry] = [:]
    var results: [(path: TreePath, slot: Slot)] = []
    for (path, slot) in overlay.values.joined() {
      sources[path] = slot.before
      if slot.after != nil { results.append((path, slot)) }
    }
    let claimed: Set<TreePath> = Set(results.compactMap(\.slot.origin))

    var edits: [FileEdit] = []
    for (path, slot) in results {
      guard let after = slot.after else { continue }
      // A file made where another was removed counts as a change to that one.
      let replaces: Bool = !claimed.contains(path) && slot.before?.isFolder == after.isFolder
      let origin: TreePath? = slot.origin ?? (replaces ? path : nil)
      let before: PlacedEntry? = origin.flatMap { origin in
        sources.removeValue(forKey: origin).map { .init(origin, $0) }
      }
      if let before, before.path == path, before.entry.permissions == after.permissions ?? before.entry.permissions,
        try before.entry.hasSameContent(as: after)
      {
        continue
      }
      edits.append(FileEdit(before: before, after: PlacedEntry(path, after)))
    }
    edits += sources.map { FileEdit(before: PlacedEntry($0, $1), after: nil) }
    return edits.sorted { ($0.path, $0.after == nil ? 0 : 1) < ($1.path, $1.after == nil ? 0 : 1) }
  }

  /// Makes edits that were worked out against the same files, all at once, so that two files may swap names.
  ///
  /// A folder is removed only if nothing is left in it.
  package mutating func apply(_ edits: [FileEdit]) throws {
    var origins: [TreePath?] = []
    for edit in edits {
      origins.append(try edit.before.flatMap { try slot(at: $0.path).origin })
      if let before = edit.before, !before.entry.isFolder { try put(nil, at: before.path) }
    }
    for edit in edits.sorted(by: { $0.path > $1.path }) where edit.after == nil && edit.before?.entry.isFolder == true {
      if try entry(at: edit.path)?.isFolder == true, try children(of: edit.path).isEmpty { try put(nil, at: edit.path) }
    }
    for (edit, origin) in zip(edits, origins) {
      guard let after = edit.after else { continue }
      if let existing = try entry(at: after.path), !(existing.isFolder && after.entry.isFolder) {
        throw ScrapError.inTheWay(after.path.description)
      }
      try put(after.entry, at: after.path, origin: origin)
    }
  }
}
