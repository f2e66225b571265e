import CSystem

/// A place where a whole new file or folder appears at once, or not at all.
struct Destination {
  /// The absolute path, with links followed.
  let path: String
  private let isFolder: Bool
  private let mayReplace: Bool
  private let existing: FileStatus?
  /// Whether this is a folder that must stay the one that it is: a mount point, or the current folder or one above it.
  private let isAnchored: Bool
  private let draft: Draft
  /// Where a folder that is being replaced waits, since no rename replaces a full one.
  private let aside: String

  /// Throws if something is in the way. An empty folder is not in the way of a folder.
  init(_ name: String, isFolder: Bool, replacing: Bool) throws {
    let parts: (folder: String, name: String) = Disk.split(name)
    guard !name.isEmpty else { throw ScrapError.system("create", name, code: ENOENT) }
    path = try (try? Disk.resolve(name)) ?? Disk.resolve(parts.folder) + "/" + parts.name
    isAnchored = try Self.isAnchored(path)
    self.isFolder = isFolder
    mayReplace = replacing
    draft = Draft(for: path, isInside: isAnchored)
    aside = Draft.hiddenPath(beside: path, suffix: "scrap-old")
    if try Disk.status(of: aside) != nil, try Disk.status(of: path) == nil {
      try draft.clearLeftover()
      try Disk.rename(aside, to: path, replacing: false)
    }
    existing = try Disk.status(of: path)
    guard let existing else { return }
    guard existing.isFile || existing.isLink || existing.isFolder && isFolder else {
      throw ScrapError.cannotReplace(name, isFolder: existing.isFolder)
    }
    if existing.isFolder, try Disk.names(in: path).allSatisfy({ path + "/" + $0 == draft.path }) { return }
    guard replacing else { throw ScrapError.wouldReplace(name) }
    guard !isAnchored else { throw ScrapError.inUse(name) }
  }

  /// The paths that writing here makes or replaces.
  var paths: [String] { [path, draft.path, aside] }

  /// Has `fill` write the new file or folder under a hidden name, flushes it, and puts it in place.
  ///
  /// What a folder holds is for `fill` to flush.
  func publish<Result>(_ fill: (OpenFile) throws -> Result) throws -> Result {
    // What takes the place of something private is private from the start.
    let model: FileStatus? = existing.flatMap { (isFolder ? $0.isFolder && !isAnchored : $0.isFile) ? $0 : nil }
    return try draft.build(isFolder: isFolder, isPrivate: model != nil) { file in
      try Disk.removeAll(aside)
      let result: Result = try fill(file)
      if let model { try file.takeAccess(from: model, at: path) }
      try file.flush()
      try isAnchored ? moveContentsUp() : moveIntoPlace()
      return result
    }
  }

  private func moveIntoPlace() throws {
    let setsAside: Bool = isFolder && mayReplace && existing != nil
    if setsAside { try Disk.rename(path, to: aside, replacing: false) }
    do {
      // Renaming onto a folder fails unless that is still empty.
      try Disk.rename(draft.path, to: path, replacing: isFolder ? existing != nil : mayReplace)
      do { try draft.flushName() } catch {
        if existing == nil || setsAside { try? Disk.rename(path, to: draft.path, replacing: false) }
        throw error
      }
    } catch {
      if setsAside { try? Disk.rename(aside, to: path, replacing: false) }
      throw error
    }
    // The work is done, and what cannot be removed now is removed by the next writer. The old folder takes the draft's
    // name first, so that half of it is never put back.
    if setsAside, (try? Disk.rename(aside, to: draft.path, replacing: false)) != nil { try? draft.clearLeftover() }
  }

  /// Fills an anchored folder name by name. A failure is taken back, but a kill in this moment leaves a part.
  private func moveContentsUp() throws {
    var moved: [String] = []
    do {
      for name in try Disk.names(in: draft.path) {
        try Disk.rename(draft.path + "/" + name, to: path + "/" + name, replacing: false)
        moved.append(path + "/" + name)
      }
      try Disk.removeEmptyFolder(draft.path)
      try draft.flushName()
    } catch {
      for item in moved { try? Disk.removeAll(item) }
      throw error
    }
  }

  private static func isAnchored(_ path: String) throws -> Bool {
    guard let status = try Disk.status(of: path), status.isFolder else { return false }
    let current = TreePath((try? Disk.resolve(".")) ?? "")
    return try path == "/" || current == TreePath(path) || current.isInside(TreePath(path))
      || Disk.status(of: Disk.split(path).folder)?.raw.device != status.raw.device
  }
}

extension Disk {
  /// Writes one file that appears whole or not at all, and returns once it is on stable storage.
  package static func publish(_ content: FileContent, to path: String, replacing: Bool) throws {
    try Destination(path, isFolder: false, replacing: replacing).publish { try $0.write(content) }
  }
}
