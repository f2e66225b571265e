/// Archives that other programs made, or that are no longer whole.
package enum ForeignArchive {
  /// The files in a zip, tar or 7z archive, or `nil` if `path` is none of those.
  ///
  /// A zip is read in place. The others can only be read in order, so their content moves to a temporary file.
  package static func open(_ path: String, options: FileOptions) throws -> FileTree? {
    let file = try OpenFile(reading: path)
    let status: FileStatus = try file.status()
    guard status.isFile else { return nil }
    if try !file.startsAsZip() {
      // This comes first because a tar file that ends with a zip would pass for a zip with something in front.
      if let files = try spool(file, options: options) { return files }
      guard try ZipEnd.find(in: file, size: status.size) != nil else { return nil }
    }
    let files = FileTree(over: try ZipArchive(file: file, options: options), limits: options.limits)
    // Without the right password, nothing would be read of such a zip but its empty files.
    let contents: [ZipContent] = ((try? files.walk()) ?? []).compactMap { $0.entry.content?.source as? ZipContent }
      .filter { $0.header.size > 0 }
    if contents.allSatisfy(\.isEncrypted) { try contents.min { $0.header.size < $1.header.size }?.stream { _ in } }
    return files
  }

  private static func spool(_ file: OpenFile, options: FileOptions) throws -> FileTree? {
    let names = ZipNames(archive: file.path, encoding: options.nameEncoding)
    func path(_ name: Bytes) throws -> TreePath {
      ZipNames.path(ZipNames.tidy(try names.decode(name, isUTF8: true)))
    }
    var files = FileTree(over: nil, limits: options.limits)
    var spool = Spool()
    var count: Int = 0
    // libarchive composes the names of a 7z, so two that only look alike arrive as one. In a tar file, a name that
    // comes again is a newer version.
    let keepsNamesakes: Bool = try Libarchive.is7z(file)
    var namesakes: [PlacedEntry] = []
    let isArchive: Bool = try Libarchive.forEachEntry(in: file) { entry, reader in
      count += 1
      guard count <= options.limits.entries else { throw ScrapError.tooManyEntries(file.path, options.limits) }
      let place: TreePath = try path(entry.name)
      let kind: FileEntry.Kind
      switch entry.kind {
      case .special: return
      case .folder: kind = .folder
      case .link(let target): kind = .link(target: String(utf8: try names.decode(target, isUTF8: true)))
      case .hardLink(let other): kind = .file(try files.content(at: path(other)))
      case .file:
        try reader.stream(name: place.description) { chunk in
          try options.report("Reading", 0, of: 1)
          try spool.append(chunk, from: file.path)
        }
        kind = .file(spool.take())
      }
      guard !place.isRoot else { return }
      let found = FileEntry(kind, permissions: entry.permissions, modified: entry.modified)
      do {
        if keepsNamesakes, let earlier = try files.entry(at: place), !earlier.isFolder || !found.isFolder {
          // A folder keeps the name, since what it holds is listed under that.
          namesakes.append(PlacedEntry(place, found.isFolder ? earlier : found))
          guard found.isFolder else { return }
          try files.remove(place)
        }
        try files.set(found, at: place)
      } catch let error as ScrapError {
        throw error.prefixed(file.path)
      }
    }
    var freeNames = UniqueNames(in: files)
    for namesake in namesakes { try files.set(namesake.entry, at: freeNames.claim(namesake.path)) }
    return isArchive ? files : nil
  }
}
