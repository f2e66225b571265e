extension Document {
  /// Saves what can be saved of a damaged document, in either form, into a new directory. The original is only read.
  @discardableResult
  public static func repair(
    at path: String, to destination: String, replacing: Bool = false, options: FileOptions = FileOptions()
  ) throws -> Repair {
    try Repair(documentAt: path, into: destination, replacing: replacing, options: options)
  }
}

/// What was saved of a damaged document, and what was not.
public struct Repair: Sendable {
  /// Where files go that are worth keeping but have no place of their own.
  private static let recovered: TreePath = "recovered"

  /// What could not be saved, or was set aside, each by name and cause.
  public private(set) var losses: [String] = []
  /// How many of the user's files the new document holds.
  public private(set) var fileCount: Int = 0

  fileprivate init(documentAt path: String, into destination: String, replacing: Bool, options: FileOptions) throws {
    try Self.checkDestination(destination, isApartFrom: path)
    let found = try FileAudit(open(path, options: options), options: options) {
      !Layout.versionControl.contains($0.name)
    }
    losses += found.problems + found.strayLinks + found.omissions
    var files = FileTree(over: nil, limits: options.limits)
    for file in found.sound { try files.set(file.entry, at: file.path) }
    try mendManifest(in: &files, name: path)
    try removeJournals(in: &files)

    let audit = try HistoryAudit(files, options: options)
    losses += audit.problems
    for file in audit.damaged { try files.remove(file) }
    for piece in audit.salvaged { try files.set(piece.entry(options: options), at: Layout.newPiece()) }
    fileCount = try files.walk { !Layout.isOwn($0.path) && $0.path != Layout.manifest }.count { !$0.entry.isFolder }
    try files.write(to: destination, as: .directory, replacing: replacing, options: options)
  }

  /// Replacing the damaged document would destroy whatever could not be saved from it.
  private static func checkDestination(_ destination: String, isApartFrom path: String) throws {
    guard let target = try? TreePath(Disk.resolve(destination)) else { return }
    let source = TreePath(try Disk.resolve(path))
    if source == target || source.isInside(target) { throw ScrapError.holdsSource(destination, source: path) }
  }

  private mutating func open(_ path: String, options: FileOptions) throws -> any FileSource {
    let store: any FileStore = try FileTree.store(at: path, options: options)
    do {
      let source: any FileSource = try store.withLock { $0.source }
      try (source as? ZipArchive)?.checkStructure()
      return source
    } catch let error as ScrapError where error.code != .limitExceeded {
      losses.append(error.description)
      guard store is ArchiveStore else { return DirectorySource(root: path) }
      let salvage: (files: FileTree, losses: [String]) = try ForeignArchive.salvage(path, options: options)
      losses += salvage.losses
      return salvage.files
    }
  }

  /// Replaces a manifest that is damaged or missing. Its id is kept if it can be made out, so that copies still merge.
  private mutating func mendManifest(in files: inout FileTree, name: String) throws {
    do {
      _ = try Manifest(in: files, name: name)
    } catch let error as ScrapError where error.code != .unsupported {
      var id: String?
      if let old = try files.entry(at: Layout.manifest)?.content {
        let words: [String] = try old.prefix(1 << 16).split(separator: UInt8(ascii: "\"")).map { String(utf8: $0) }
        id = words.drop { $0 != "id" }.dropFirst(2).first.flatMap { UUID(uuidString: $0) == nil ? nil : $0 }
        if old.size > 0 { try files.add(old, preferring: Self.recovered.appending(Layout.manifest.name)) }
        if let side = try ConflictMarkers.firstSide(of: old.prefix(files.limits.textSize)) {
          try files.write(FileContent(side), to: Layout.manifest)
          if (try? Manifest(in: files, name: name)) != nil {
            return losses.append("\(error); the new document has the first side")
          }
        }
      }
      losses.append("\(error); the new document has a new one")
      let fresh = Manifest(title: Manifest.title(for: name), type: Manifest.notebookType)
      try Manifest(id: id ?? fresh.id, type: fresh.type, title: fresh.title, created: fresh.created).write(to: &files)
    }
  }

  /// Another copy's journal cannot be trusted to be whole. The files stay as they are, and what only it has is set aside.
  private mutating func removeJournals(in files: inout FileTree) throws {
    for journal in try files.paths() where Layout.isJournal(journal) {
      for (path, content) in try Journal.versions(in: journal, of: files) where !Layout.isOwn(path) {
        guard try files.entry(at: path)?.content?.isEqual(to: content) != true else { continue }
        let kept: TreePath = try files.add(content, preferring: Self.recovered.appending(path.description))
        losses.append("an interrupted save held another version of \(path), which is now \(kept)")
      }
      try files.remove(journal)
    }
  }
}
