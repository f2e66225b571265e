/// Changes many files of a directory all at once, or not at all, whenever the process or the power fails.
///
/// The journal is a folder that holds each new file, a link to each old one, and the plan. Only when all of that is
/// on stable storage does anything outside it change, a rename or an unlink at a time. A journal that is found later
/// is dropped if all its operations happened, and rolled back otherwise.
package struct Journal {
  /// One path to change.
  struct Operation: Codable {
    var path: TreePath
    /// The identities of the file that is there, and of the one that takes its place.
    var before: UInt64?
    var after: UInt64?
    /// For a folder, whether it is made or removed.
    var makesFolder: Bool?
    var permissions: UInt16?
  }

  /// A journal's name ends in its directory's inode, so one that was copied or synced is never replayed.
  package static let prefix: String = ".scrap-journal-"
  /// Beyond this many files or folders, one flush of the volume is quicker than one for each.
  static let mostSeparateFlushes: Int = 32

  let root: String
  let folder: String

  init(root: String, inode: UInt64) {
    self.root = root
    folder = "\(root)/\(Self.prefix)\(inode)"
  }

  var planFile: String { folder + "/plan.json" }
  func newFile(_ index: Int) -> String { "\(folder)/new-\(index)" }
  func oldFile(_ index: Int) -> String { "\(folder)/old-\(index)" }
  func location(of path: TreePath) -> String { path.isRoot ? root : "\(root)/\(path)" }

  /// Carries out the plan that `stage` puts into the journal's folder and flushes.
  func run(_ stage: () throws -> [Operation]) throws {
    var plan: [Operation] = []
    try Disk.makeFolder(folder)
    do {
      plan = try stage()
      for (index, operation) in plan.enumerated() { try perform(operation, index) }
      try flushFolders(of: plan)
    } catch {
      // If this fails too, the journal stays for the next open to settle.
      if (try? rollBack(plan)) != nil { discard() }
      throw error
    }
    discard()
  }

  /// Settles what an interrupted save left.
  func recover() throws {
    guard try Disk.status(of: folder)?.isFolder == true else { return }
    do {
      let plan: [Operation] = try readPlan()
      if try plan.enumerated().contains(where: { try isPending($1, $0) }) {
        try rollBack(plan)
      } else {
        try flushFolders(of: plan)
      }
    } catch let error as ScrapError {
      throw error.prefixed("cannot settle an interrupted save")
    }
    discard()
  }

  /// The old and new versions of files that a journal among `files` holds, by the paths that they are for.
  package static func versions(in journal: TreePath, of files: FileTree) throws -> [(TreePath, FileContent)] {
    let plan: [Operation] = (try? files.decode([Operation].self, from: journal.appending("plan.json"))) ?? []
    return try plan.enumerated().filter { (try? $1.path.validate(files.limits)) != nil }.flatMap { index, operation in
      try ["old", "new"].compactMap { try files.entry(at: journal.appending("\($0)-\(index)"))?.content }
        .filter { $0.size > 0 }.map { (operation.path, $0) }
    }
  }

  /// A plan that is missing or cut off was never acted on.
  private func readPlan() throws -> [Operation] {
    guard try Disk.status(of: planFile)?.isFile == true else { return [] }
    let bytes: Bytes = try FileContent(contentsOf: planFile).bytes()
    let plan: [Operation] = (try? JSON.decode([Operation].self, from: bytes, file: planFile)) ?? []
    var limits: Limits = Limits()
    limits.pathDepth = .max
    for operation in plan {
      try operation.path.validate(limits)
      for folder in operation.path.ancestors where try Disk.status(of: location(of: folder))?.isLink == true {
        if !plan.contains(where: { $0.path == folder }) { throw ScrapError.notAFolder(folder) }
      }
    }
    return plan
  }

  private func identity(at path: TreePath) throws -> UInt64? { try Disk.status(of: location(of: path))?.identity }

  private func perform(_ operation: Operation, _ index: Int) throws {
    let target: String = location(of: operation.path)
    if let makesFolder = operation.makesFolder {
      return makesFolder ? try makeFolder(operation) : try Disk.removeEmptyFolder(target)
    }
    if let before = operation.before, try identity(at: operation.path) != before {
      throw ScrapError.changedMeanwhile(target)
    }
    if operation.after == nil { return try Disk.removeFile(target) }
    try Disk.rename(newFile(index), to: target, replacing: operation.before != nil)
  }

  private func makeFolder(_ operation: Operation) throws {
    let target: String = location(of: operation.path)
    guard try Disk.status(of: target)?.isFolder != true else { return }
    try Disk.makeFolder(target, permissions: (operation.permissions ?? 0o777) | 0o700)
  }

  /// Whether an operation is yet to happen, or has been rolled back. A later edit by another program does not count.
  private func isPending(_ operation: Operation, _ index: Int) throws -> Bool {
    if let makesFolder = operation.makesFolder {
      return try makesFolder && Disk.status(of: location(of: operation.path)) == nil
    }
    let current: UInt64? = try identity(at: operation.path)
    if current != nil && current == operation.after { return false }
    return try (current != nil && current == operation.before) || Disk.status(of: newFile(index)) != nil
  }

  /// Puts back every old file, except where another program has written since.
  private func rollBack(_ plan: [Operation]) throws {
    for (index, operation) in plan.enumerated().reversed() {
      let target: String = location(of: operation.path)
      if let makesFolder = operation.makesFolder {
        if makesFolder { try Disk.removeEmptyFolder(target) }
        if try !makesFolder && Disk.status(of: target) == nil { try makeFolder(operation) }
        continue
      }
      guard try identity(at: operation.path) == operation.after else { continue }
      if operation.before == nil {
        try Disk.rename(target, to: newFile(index), replacing: true)
      } else if let old = try Disk.status(of: oldFile(index)) {
        // Where the old file is a copy, its identity differs, so a marker keeps the operation pending.
        if old.identity != operation.before, try Disk.status(of: newFile(index)) == nil {
          _ = try OpenFile(creating: newFile(index))
          try Disk.flushFolder(folder)
        }
        try Disk.makeFolders(location(of: operation.path.parent))
        try Disk.rename(oldFile(index), to: target, replacing: true)
      }
    }
    try flushFolders(of: plan)
  }

  private func flushFolders(of plan: [Operation]) throws {
    let folders: Set<TreePath> = Set(plan.map(\.path.parent))
    guard folders.count <= Self.mostSeparateFlushes else { return try OpenFile(reading: root).flushVolume() }
    for folder in folders.sorted() where try Disk.status(of: location(of: folder))?.isFolder == true {
      try Disk.flushFolder(location(of: folder))
    }
  }

  /// The files are settled by now, so a failure here only leaves the folder for the next open to remove.
  private func discard() {
    if (try? Disk.removeFile(planFile)) != nil { try? Disk.removeAll(folder) }
  }
}
