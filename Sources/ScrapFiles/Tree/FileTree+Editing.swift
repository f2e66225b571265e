extension FileTree {
  /// Marks the layer that a command is given, so that it can be told from a tree that the command put in its place.
  private final class Layer: FileStore {
    func withLock<Result>(_ body: (any LockedStore) throws -> Result) throws -> Result {
      throw ScrapError(.invalid, "a command's files are saved when it returns", hint: "do not call save() on them")
    }
  }

  /// What `body` would do to this tree. If it assigns another tree, that replaces every visible file but
  /// the `spared` ones.
  package func edits(madeBy body: (inout FileTree) throws -> Void, sparing spared: Set<TreePath>) throws -> [FileEdit] {
    let mark = Layer()
    var work = FileTree(over: self, limits: limits)
    work.store = mark
    try body(&work)
    guard work.store as? Layer !== mark else { return try work.finish() }

    let wanted: [PlacedEntry] = try work.walk()
    let kinds: [TreePath: Bool] = Dictionary(uniqueKeysWithValues: wanted.map { ($0.path, $0.entry.isFolder) })
    work = FileTree(over: self, limits: limits)
    for old in try walk(where: { !$0.path.isHidden }).reversed()
    where kinds[old.path] != old.entry.isFolder && !spared.contains(old.path) {
      if try work.children(of: old.path).isEmpty { try work.remove(old.path) }
    }
    for file in wanted where try !file.entry.isFolder || work.entry(at: file.path) == nil {
      try work.set(file.entry, at: file.path)
    }
    return try work.finish()
  }
}

extension FileTree {
  /// Whether this tree may differ at a path from the storage beneath all its layers.
  package func touches(_ path: TreePath) -> Bool {
    overlay[path.parent]?[path] != nil || (base as? FileTree)?.touches(path) == true
  }
}
