/// What writing a whole tree came to.
package struct WriteSummary: Sendable {
  /// The files and links, without `mimetype`.
  package var files: Int
  /// The size of the files.
  package var bytesIn: Int
  /// The size of the archive, or of the files again.
  package var bytesOut: Int
}

/// Where a whole tree is written.
package enum WriteTarget {
  case path(String, as: FileTree.Form, replacing: Bool)
  /// An empty file, which gets an archive and is not flushed.
  case file(OpenFile)
}

extension FileTree {
  /// How a tree is kept on disk.
  public enum Form: Sendable {
    /// A folder of ordinary files.
    case directory
    /// One zip file.
    case archive
  }

  /// Writes a copy of the whole tree, which packs or unpacks it.
  ///
  /// ```swift
  /// try FileTree(contentsOf: "Trip.scrap").write(to: "Trip.scrap.zip", as: .archive)
  /// ```
  ///
  /// The copy appears whole or not at all, and is on stable storage when this returns. Permissions, modification times,
  /// empty folders and links are kept; a link that leads out of the tree is refused. The same files, permissions and times
  /// give the same archive, in which an entry without a time gets the present one. Unless `replacing`, nothing may be
  /// at `path` but an empty folder for the directory form.
  public func write(to path: String, as form: Form, replacing: Bool = false, options: FileOptions = FileOptions())
    throws
  {
    try write(to: path, as: form, replacing: replacing, options: options) { _ in true }
  }

  /// Writes the entries that `isIncluded` accepts. It is asked on the calling thread, and not about what lies in a
  /// folder that it rejected.
  @discardableResult
  package func write(
    to path: String, as form: Form, replacing: Bool = false, options: FileOptions = FileOptions(),
    including isIncluded: (PlacedEntry) -> Bool
  ) throws -> WriteSummary {
    try write(to: .path(path, as: form, replacing: replacing), options: options, including: isIncluded)
  }

  package func write(to target: WriteTarget, options: FileOptions, including isIncluded: (PlacedEntry) -> Bool) throws
    -> WriteSummary
  {
    switch target {
    case .file(let file):
      return try write(.archive, options: options, including: isIncluded) { fill in try fill(file) }
    case .path(let path, let form, let replacing):
      let destination = try Destination(path, isFolder: form == .directory, replacing: replacing)
      let output: [TreePath] = try pathsInSource(of: destination)
      return try write(
        form, options: options, including: { !output.contains($0.path) && isIncluded($0) }, publish: destination.publish
      )
    }
  }

  private func write(
    _ form: Form, options: FileOptions, including isIncluded: (PlacedEntry) -> Bool,
    publish: (_ fill: (OpenFile) throws -> Int) throws -> Int
  ) throws -> WriteSummary {
    var entries: [PlacedEntry] = try list(options: options, where: isIncluded)
    let manifest: FileContent? = entries.first { $0.path == ArchiveLayout.manifest }?.entry.content
    let isDocument: Bool = try ArchiveLayout.isManifest(manifest, limits: limits)
    if isDocument { entries.removeAll { $0.path == ArchiveLayout.mimetype && !$0.entry.isFolder } }

    let size: Int = entries.lazy.compactMap(\.entry.content?.size).clampedSum
    let written: Int = try publish { file in
      if form == .archive {
        return try ZipWriter.write(
          ZipPlan(entries, isDocument: isDocument), to: file, activity: "Packing", options: options)
      }
      try DirectoryWriter.write(entries, into: file, options: options)
      return size
    }
    return WriteSummary(files: entries.count { !$0.entry.isFolder }, bytesIn: size, bytesOut: written)
  }

  /// Everything that is to be written, each folder before what it holds. The folders of one depth are read in parallel.
  private func list(options: FileOptions, where isIncluded: (PlacedEntry) -> Bool) throws -> [PlacedEntry] {
    var entries: [PlacedEntry] = []
    var folders: [TreePath] = [.root]
    while !folders.isEmpty {
      try options.report("Listing", 0, of: 1)
      let listings: [[PlacedEntry]] = try options.parallelMap(folders) { folder in
        let children: [PlacedEntry] = try children(of: folder)
        return children.indices.sorted { children[$0].path < children[$1].path }.map { children[$0] }
      }
      folders = []
      for child in listings.joined() where isIncluded(child) {
        if let target = child.entry.linkTarget, !child.path.keepsInside(linkTo: target) {
          throw ScrapError.linkLeavesTree(child.path, target: target)
        }
        if child.entry.isFolder { folders.append(child.path) }
        entries.append(child)
      }
      for folder in folders { try folder.validate(limits) }
      // An archive needs one more, for `mimetype`.
      guard entries.count < limits.entries else { throw ScrapError.tooManyEntries("the tree", limits) }
    }
    return entries
  }

  /// Where the output lies within the directory that is being copied, so that it is not copied into itself.
  private func pathsInSource(of destination: Destination) throws -> [TreePath] {
    guard let location = sourceLocation, let source = try? TreePath(Disk.resolve(location)) else { return [] }
    let target = TreePath(destination.path)
    if source.isInside(target) || source == target { throw ScrapError.holdsSource(destination.path, source: location) }
    return destination.paths.map { TreePath($0) }.filter { $0.isInside(source) }.map { $0.relative(to: source) }
  }

  private var sourceLocation: String? {
    (base as? DirectorySource)?.root ?? (base as? ZipArchive)?.path ?? (base as? FileTree)?.sourceLocation
  }
}
