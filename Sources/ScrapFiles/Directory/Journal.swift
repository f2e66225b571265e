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
    var performed: [Operation] = []
    do {
      try Disk.makeFolder(folder)
      for (index, operation) in try stage().enumerated() {
        try perform(operation, index)
        performed.append(operation)
      }
      try flushFolders(of: performed)
    } catch {
      // If this fails too, the journal stays for the next open to recover.
      if (try? rollBack(performed)) != nil { discard(performed) }
      throw (error as? ScrapError)?.naming(root, insteadOfAnythingIn: folder) ?? error
    }
    discard(performed)
  }

  private func perform(_ operation: Operation, _ index: Int) throws {
    let target: String = location(of: operation.path)
    if let makesFolder = operation.makesFolder {
      return makesFolder ? try makeFolder(operation) : try Disk.removeEmptyFolder(target)
    }
    if let before = operation.before, try Disk.status(of: target)?.identity != before {
      throw ScrapError.changedMeanwhile(target)
    }
    if operation.after == nil { return try Disk.removeFile(target) }
    do {
      try Disk.rename(newFile(index), to: target, replacing: operation.before != nil)
    } catch let error as ScrapError where error.code == .alreadyExists {
      // Trying again is no use against a name that the volume merely takes for the same.
      let isNew: Bool = try Disk.names(in: location(of: operation.path.parent)).contains(operation.path.name)
      throw isNew ? ScrapError.changedMeanwhile(target) : error
    }
  }

  private func makeFolder(_ operation: Operation) throws {
    let target: String = location(of: operation.path)
    guard try Disk.status(of: target)?.isFolder != true else { return }
    try Disk.makeFolder(target, permissions: (operation.permissions ?? 0o777) | 0o700)
  }

  func flushFolders(of plan: [Operation]) throws {
    let folders: Set<TreePath> = Set(plan.map(\.path.parent))
    guard folders.count <= Self.mostSeparateFlushes else { return try OpenFile(reading: root).flushVolume() }
    for folder in folders.sorted() where try Disk.status(of: location(of: folder))?.isFolder == true {
      try Disk.flushFolder(location(of: folder))
    }
  }

  /// The files are in place by now, so a failure here only leaves the folder for the next open to remove.
  func discard(_ plan: [Operation]) {
    guard (try? Disk.removeFile(planFile)) != nil else { return }
    // A folder that was made and then renamed by hand looks like one that was never made. So a plan with folders must
    // not come back after a power cut, or it would be rolled back although it was reported.
    if plan.contains(where: { $0.makesFolder != nil }) { try? Disk.flushFolder(folder) }
    try? Disk.removeAll(folder)
  }
}
