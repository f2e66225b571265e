import CSystem

/// What went into an archive, and what did not.
public struct Packing: Sendable {
  /// How many files the archive holds, Scrap's own included.
  public let fileCount: Int
  /// The size of those files, in bytes.
  public let originalSize: Int
  /// The size of the archive, in bytes.
  public let archiveSize: Int
  /// How many steps of history went in.
  public let stepCount: Int
  /// What was left out unasked, each by name and cause.
  public let leftOut: [String]
  /// The user's files that went in.
  package let sent: [PlacedEntry]
}

extension Document {
  /// Turns a document, or any plain folder, into one archive, without version control and desktop litter.
  ///
  /// The same document always packs to the same bytes. `FileTree(contentsOf:)` and its `write(to:as:)` unpack it.
  ///
  /// - Parameters:
  ///   - source: The document, which is only read.
  ///   - archive: Where the archive goes.
  ///   - includesHistory: Whether history goes along. It holds text that has since been deleted.
  ///   - patterns: Shell patterns for what to leave out. One without a slash matches a name in any folder.
  ///   - replacing: Whether an archive that is there gives way.
  ///   - options: How files are read and written.
  /// - Returns: What went in.
  @discardableResult
  public static func pack(
    at source: String, to archive: String, includingHistory includesHistory: Bool = true,
    excluding patterns: [String] = [], replacing: Bool = false, options: FileOptions = FileOptions()
  ) throws -> Packing {
    try pack(
      at: source, to: .path(archive, as: .archive, replacing: replacing), includingHistory: includesHistory,
      excluding: patterns, options: options)
  }

  package static func pack(
    at source: String, to target: WriteTarget, includingHistory includesHistory: Bool, excluding patterns: [String],
    options: FileOptions
  ) throws -> Packing {
    try FileTree.store(at: source, options: options).withLock { store in
      var files = FileTree(over: store.source, limits: options.limits)
      if try files.entry(at: Layout.manifest) == nil { try addManifest(to: &files, of: source) }
      _ = try Manifest(in: files, name: source)
      let mimetype: Bytes? = try files.entry(at: "mimetype")?.content?.prefix(100)
      var omissions: [String] =
        mimetype == nil || mimetype == ArchiveLayout.mediaType ? [] : ["mimetype: a reserved name"]
      var sent: [PlacedEntry] = []
      let summary: WriteSummary = try files.write(to: target, options: options) { file in
        if Layout.isOwn(file.path) && !Layout.isJournal(file.path) { return includesHistory || file.path == "mimetype" }
        guard let reason = reasonToOmit(file) else {
          guard file.path == Layout.manifest || !matches(file.path, anyOf: patterns) else { return false }
          sent.append(file)
          return true
        }
        omissions.append("\(file.path): \(reason)")
        return false
      }
      return Packing(
        fileCount: summary.files, originalSize: summary.bytesIn, archiveSize: summary.bytesOut,
        stepCount: includesHistory ? try stepCount(in: files) : 0,
        leftOut: omissions.sorted() + ((store.source as? DirectorySource)?.omissions ?? []), sent: sent)
    }
  }

  private static func matches(_ path: TreePath, anyOf patterns: [String]) -> Bool {
    patterns.contains { pattern in
      let parts: [String] = TreePath(pattern).components
      return fnmatch(
        parts.joined(separator: "/"), parts.count > 1 || pattern.hasPrefix("/") ? path.description : path.name, 0) == 0
    }
  }

  private static func reasonToOmit(_ file: PlacedEntry) -> String? {
    if let target = file.entry.linkTarget, !file.path.keepsInside(linkTo: target) {
      return "a link to \(target), outside the document"
    }
    let name: String = file.path.name
    guard name.utf8.first == UInt8(ascii: ".") else { return nil }
    if Layout.versionControl.contains(name) { return "version control" }
    if Layout.isJournal(file.path) { return "an interrupted save of another copy" }
    return file.path.isDesktopLitter ? "desktop litter" : nil
  }

  /// A plain folder's manifest follows from the folder, so that its archives are equal, and copies of one another.
  private static func addManifest(to files: inout FileTree, of source: String) throws {
    let path: String = try Disk.resolve(source)
    let status: FileStatus = try OpenFile(reading: path).status()
    let id: UUID = Digest(of: Bytes("\(status.inode) \(path)".utf8)).bytes.withUnsafeBytes {
      UUID(uuid: $0.loadUnaligned(as: uuid_t.self))
    }
    try Manifest(
      id: id.uuidString.lowercased(), type: Manifest.notebookType, title: Manifest.title(for: path),
      created: status.modified
    ).write(to: &files)
    try files.set(FileEntry(.file(files.content(at: Layout.manifest)), modified: status.modified), at: Layout.manifest)
  }

  private static func stepCount(in files: FileTree) throws -> Int {
    let lines: [Bytes] = try StoredHistory.listing(in: files).keys.flatMap {
      (try? Piece(at: $0, in: files).lines()) ?? []
    }
    return Set(lines.filter { $0.starts(with: "{\"step\"".utf8) }).count
  }
}
