/// Files, folders and links as a value: a lazy base, with changes laid over it until they are saved.
///
/// ```swift
/// var files = try FileTree(contentsOf: "Trip.scrap")
/// try files.write("# Packing\n", to: "Packing.md")
/// try files.move("Plan.md", to: "Old/Plan.md")
/// try files.save()
/// ```
///
/// The base may be a directory, an archive or memory. Nothing is read until it is asked for, and a change costs what
/// it touches. Folders are made as they are needed, and links are never followed.
public struct FileTree: Sendable {
  /// One path that the overlay has touched.
  struct Slot: Sendable {
    /// What the base held when the path was first touched.
    var before: FileEntry?
    var after: FileEntry?
    /// The path in the base of the entry that `after` continues.
    var origin: TreePath?
  }

  let base: (any FileSource)?
  /// The slots of each folder.
  private(set) var overlay: [TreePath: [TreePath: Slot]] = [:]
  /// The paths of those slots, by their folded names.
  private(set) var touchedNames: [FoldedPath: [TreePath]] = [:]
  let storedNames: StoredNames = StoredNames()
  /// Where ``save()`` puts changes.
  var store: (any FileStore)?
  package var limits: Limits

  /// An empty tree in memory.
  public init() { self.init(over: nil, limits: Limits()) }

  package init(over base: (any FileSource)?, limits: Limits) {
    self.base = base
    self.limits = limits
  }

  /// The entry at a path, or `nil` if there is none.
  public func entry(at path: TreePath) throws -> FileEntry? {
    if path.isRoot { return FileEntry(.folder) }
    try path.validate(limits)
    return try slot(at: path).after
  }

  /// The paths of what a folder holds, in order. Folders are made as they are needed, so a missing one is empty.
  public func paths(in folder: TreePath = .root, recursively: Bool = false) throws -> [TreePath] {
    guard let entry = try entry(at: folder) else { return [] }
    guard entry.isFolder else { throw ScrapError.notAFolder(folder) }
    return try (recursively ? walk(folder) : children(of: folder)).map(\.path).sorted()
  }

  /// Puts an entry at a path, in place of any file or link that is there. A stored folder keeps its permissions.
  public mutating func set(_ entry: FileEntry, at path: TreePath) throws {
    try path.validate(limits)
    let slot: Slot = try slot(at: path)
    if let existing = slot.after, existing.isFolder != entry.isFolder { throw ScrapError.inTheWay(path.description) }
    if let existing = slot.after, existing.isFolder, slot.before?.isFolder == true {
      guard entry.permissions ?? existing.permissions == existing.permissions else {
        throw ScrapError(.unsupported, "the permissions of the existing folder \(path) cannot be changed")
      }
      return
    }
    var entry: FileEntry = entry
    entry.stamp = nil
    try put(entry, at: path, origin: slot.origin)
  }

  /// Removes a file, a link, or a folder with all that it holds.
  public mutating func remove(_ path: TreePath) throws {
    for item in try subtree(at: path) { try put(nil, at: item.path) }
  }

  /// Moves a file, a link, or a folder with all that it holds, to a path that is free.
  public mutating func move(_ path: TreePath, to destination: TreePath) throws {
    if path == destination, try entry(at: path) != nil { return }
    guard !destination.isInside(path) else { throw ScrapError.invalidPath(destination, "lies inside \(path)") }
    guard try entry(at: destination) == nil else { throw ScrapError.inTheWay(destination.description) }
    var edits: [FileEdit] = []
    for item in try subtree(at: path) {
      let target: TreePath = item.path == path ? destination : "\(destination)/\(item.path.relative(to: path))"
      try check(item.entry, at: target)
      let moved = PlacedEntry(target, item.entry)
      // Only files and links move. A folder is made anew.
      edits +=
        item.entry.isFolder
        ? [FileEdit(before: item, after: nil), FileEdit(before: nil, after: moved)]
        : [FileEdit(before: item, after: moved)]
    }
    try apply(edits)
  }

  /// The tree's edits. Giving the tree up lets its base change in place rather than be copied.
  package consuming func finish() throws -> [FileEdit] { try edits() }

  /// The paths at which this tree may differ from the storage beneath all its layers.
  package var touchedPaths: [TreePath] {
    Array(Set(overlay.values.flatMap(\.keys) + ((base as? FileTree)?.touchedPaths ?? [])))
  }

  /// Everything below a folder, in order of path. What `isIncluded` rejects is left out with all that it holds.
  package func walk(_ folder: TreePath = .root, where isIncluded: (PlacedEntry) -> Bool = { _ in true }) throws
    -> [PlacedEntry]
  {
    var found: [PlacedEntry] = []
    var folders: [TreePath] = [folder]
    while let folder = folders.popLast() {
      for child in try children(of: folder) where isIncluded(child) {
        found.append(child)
        guard child.entry.isFolder else { continue }
        try child.path.validate(limits)
        folders.append(child.path)
      }
    }
    return found.sorted { $0.path < $1.path }
  }

  private func subtree(at path: TreePath) throws -> [PlacedEntry] {
    try path.validate(limits)
    guard let entry = try entry(at: path) else { throw ScrapError.noSuchFile(path) }
    return [PlacedEntry(path, entry)] + (entry.isFolder ? try walk(path) : [])
  }

  func slot(at path: TreePath) throws -> Slot {
    if let slot = overlay[path.parent]?[path] { return slot }
    let entry: FileEntry? = try base?.entry(at: path)
    return Slot(before: entry, after: entry, origin: entry == nil ? nil : path)
  }

  /// Throws unless an entry may stand at a path.
  private func check(_ entry: FileEntry, at path: TreePath) throws {
    try path.validate(limits)
    if let target = entry.linkTarget, !path.keepsInside(linkTo: target) {
      throw ScrapError.linkLeavesTree(path, target: target)
    }
    for folder in path.ancestors where try slot(at: folder).after?.isFolder == false {
      throw ScrapError.notAFolder(folder)
    }
  }

  /// The one primitive that changes the overlay.
  mutating func put(_ entry: FileEntry?, at path: TreePath, origin: TreePath? = nil) throws {
    if let entry { try check(entry, at: path) }
    for folder in entry == nil ? [] : path.ancestors {
      guard case let slot = try slot(at: folder), slot.after == nil else { continue }
      setSlot(Slot(before: slot.before, after: FileEntry(.folder)), at: folder)
    }
    let before: FileEntry? = try slot(at: path).before
    setSlot(Slot(before: before, after: entry, origin: origin), at: path)
  }

  private mutating func setSlot(_ slot: Slot, at path: TreePath) {
    let isNew: Bool = overlay[path.parent, default: [:]].updateValue(slot, forKey: path) == nil
    if isNew { touchedNames[FoldedPath(path), default: []].append(path) }
  }
}

extension FileTree: FileSource {
  package func children(of folder: TreePath) throws -> [PlacedEntry] {
    let stored: [PlacedEntry] = try base?.children(of: folder) ?? []
    guard let slots = overlay[folder] else { return stored }
    return stored.filter { slots[$0.path] == nil }
      + slots.compactMap { path, slot in slot.after.map { .init(path, $0) } }
  }
}
