// Other programs may have done anything to the files since a save was interrupted, and what they wrote always stays.
extension Journal {
  /// Finishes or rolls back what an interrupted save left.
  func recover() throws {
    guard try Disk.status(of: folder)?.isFolder == true else { return }
    do {
      let plan: [Operation] = try readPlan()
      if try plan.enumerated().contains(where: { try isPending($1, $0) }) {
        try rollBack(plan)
      } else {
        try flushFolders(of: plan)
      }
      discard(plan)
    } catch let error as ScrapError {
      throw error.unrecovered(root)
    }
  }

  /// The old and new versions of files that a journal among `files` holds, by the paths that they are for.
  package static func versions(in journal: TreePath, of files: FileTree) throws -> [(TreePath, FileContent)] {
    let plan: [Operation] = (try? files.decode([Operation].self, from: journal.appending("plan.json"))) ?? []
    return try plan.enumerated().filter { (try? $1.path.validate(files.limits)) != nil }.flatMap { index, operation in
      try ["old", "new"].compactMap { try files.entry(at: journal.appending("\($0)-\(index)"))?.content }
        .filter { $0.size > 0 }.map { (operation.path, $0) }
    }
  }

  /// Takes back the operations that happened, last first.
  func rollBack(_ plan: [Operation]) throws {
    for (index, operation) in plan.enumerated().reversed() {
      let target: String = location(of: operation.path)
      let current: FileStatus? = try status(at: operation.path)
      if let makesFolder = operation.makesFolder {
        if makesFolder && current != nil { try Disk.removeEmptyFolder(target) }
        if try !makesFolder && isReachable(operation.path) {
          try restoreFolder(operation.path, permissions: operation.permissions)
        }
      } else if operation.before != nil {
        try putBack(operation, index, over: current)
      } else if let current, current.identity == operation.after {
        try Disk.rename(target, to: newFile(index), replacing: true)
      }
    }
    try flushFolders(of: plan)
  }

  /// A plan that is missing or cut off was never acted on.
  private func readPlan() throws -> [Operation] {
    guard try Disk.status(of: planFile)?.isFile == true else { return [] }
    let bytes: Bytes = try FileContent(contentsOf: planFile).bytes()
    let plan: [Operation] = (try? JSON.decode([Operation].self, from: bytes, file: planFile)) ?? []
    var limits = Limits()
    limits.pathDepth = .max
    for operation in plan { try operation.path.validate(limits) }
    return plan
  }

  /// Whether no file or link stands where a path needs a folder.
  private func isReachable(_ path: TreePath) throws -> Bool {
    try path.ancestors.allSatisfy { try Disk.status(of: location(of: $0))?.isFolder != false }
  }

  private func status(at path: TreePath) throws -> FileStatus? {
    try isReachable(path) ? Disk.status(of: location(of: path)) : nil
  }

  /// Whether an operation is yet to happen, or has been rolled back. A later edit by another program does not count.
  private func isPending(_ operation: Operation, _ index: Int) throws -> Bool {
    let current: FileStatus? = try status(at: operation.path)
    if let makesFolder = operation.makesFolder {
      if makesFolder { return current == nil }
      return try current?.isFolder == true && Disk.names(in: location(of: operation.path)).isEmpty
    }
    if let current, current.identity == operation.after { return false }
    return try (current != nil && current?.identity == operation.before) || Disk.status(of: newFile(index)) != nil
  }

  /// Returns an old file to its place, or sets it beside what another program has put there.
  private func putBack(_ operation: Operation, _ index: Int, over current: FileStatus?) throws {
    guard let old = try Disk.status(of: oldFile(index)), current?.identity != operation.before else { return }
    let isMarked: Bool = try Disk.status(of: newFile(index)) != nil
    let isReachable: Bool = try isReachable(operation.path)
    guard isReachable, current?.identity == operation.after else {
      let hasStayed: Bool = operation.after == nil ? current?.isSameFile(as: old) == true : isMarked
      if !hasStayed { try setAside(index, named: isReachable ? operation.path : TreePath(operation.path.name)) }
      return
    }
    // Where the old file is a copy, its identity differs, so a marker keeps the operation pending.
    if old.identity != operation.before && !isMarked {
      _ = try OpenFile(creating: newFile(index))
      try Disk.flushFolder(folder)
    }
    try restoreFolder(operation.path.parent)
    try Disk.rename(oldFile(index), to: location(of: operation.path), replacing: true)
  }

  /// Makes a folder that is missing, and flushes its name. A file that was moved into it would otherwise vanish with it
  /// in a power cut.
  private func restoreFolder(_ path: TreePath, permissions: UInt16? = nil) throws {
    for folder in path.ancestors + [path] where try Disk.status(of: location(of: folder)) == nil {
      try Disk.makeFolder(location(of: folder), permissions: (permissions ?? 0o777) | 0o700)
      try Disk.flushFolder(location(of: folder.parent))
    }
  }

  /// The step that would have kept this version in history is being taken back, so it may be the only copy.
  private func setAside(_ index: Int, named path: TreePath) throws {
    try restoreFolder(path.parent)
    var names = UniqueNames(in: FileTree(over: DirectorySource(root: root), limits: Limits()))
    let suffix: String = path.extension.isEmpty ? "" : "." + path.extension
    let free: TreePath = try names.claim(path.parent.appending("\(path.stem) (recovered)\(suffix)"))
    try Disk.rename(oldFile(index), to: location(of: free), replacing: false)
    try Disk.flushFolder(location(of: free.parent))
  }
}
