/// A zip as a base for a tree.
///
/// Opening reads the central directory and decodes next to none of it. An entry is checked when it is looked up or
/// listed, and its content when that is read.
package final class ZipArchive: FileSource {
  private static let slash: UInt8 = UInt8(ascii: "/")

  /// The file as it was when it was opened.
  let status: FileStatus
  private let directory: ZipDirectory
  private let index: ZipIndex
  private let limits: Limits

  package convenience init(path: String, options: FileOptions) throws {
    try self.init(file: OpenFile(reading: path), options: options)
  }

  init(file: OpenFile, options: FileOptions) throws {
    status = try file.status()
    guard status.isFile else { throw ScrapError.notAnArchive(file.path) }
    directory = try ZipDirectory(file: file, size: status.size, limits: options.limits)
    index = try ZipIndex(directory, options: options)
    limits = options.limits
  }

  package var path: String { directory.file.path }

  /// Whether the archive holds a document, by its `mimetype` or its manifest, rather than ordinary files.
  package var holdsDocument: Bool { index.holdsDocument }

  package func entry(at path: TreePath) throws -> FileEntry? {
    let name: Bytes = Bytes(path.description.utf8)
    let beneath: Range<Int> = index.positions(under: name + [Self.slash])
    guard let position = beneath.first ?? index.position(of: name) else { return nil }
    try refuseFiles(at: path.ancestors, above: position)
    return try beneath.isEmpty ? file(at: path, position: position) : folder(at: path, position: position)
  }

  package func children(of folder: TreePath) throws -> [PlacedEntry] {
    let prefix: Bytes = folder.isRoot ? [] : folder.description.utf8 + [Self.slash]
    var rest: Range<Int> = index.positions(under: prefix)
    if let first = rest.first, !folder.isRoot { try refuseFiles(at: folder.ancestors + [folder], above: first) }
    var children: [PlacedEntry] = []
    while let position = rest.popFirst() {
      let name: ArraySlice<UInt8> = index.name(at: position)
      if name.count == prefix.count && !folder.isRoot { continue }
      let whole: TreePath = try validPath(at: position)
      if let slash = name.dropFirst(prefix.count).firstIndex(of: Self.slash) {
        let path: TreePath = TreePath(String(utf8: name[..<slash]))
        children.append(PlacedEntry(path, try self.folder(at: path, position: position)))
        rest = index.positions(under: Bytes(name[...slash])).upperBound..<rest.upperBound
      } else {
        children.append(PlacedEntry(whole, try file(at: whole, position: position)))
      }
    }
    return children
  }

  /// Checks every name and header, those of hidden entries too. Checksums are checked by reading content.
  package func checkStructure() throws {
    var folders: [TreePath] = [.root]
    while let folder = folders.popLast() { folders += try children(of: folder).filter(\.entry.isFolder).map(\.path) }
    for record in Set(directory.records.indices).subtracting((0..<index.count).map(index.record)).sorted() {
      let content: ZipContent = try directory.content(record, name: directory.header(record).shownName)
      // Nobody else can reach this one to read it.
      if ArchiveLayout.marksDocument(content.header) { _ = try content.read() }
    }
  }

  private func file(at path: TreePath, position: Int) throws -> FileEntry {
    try directory.content(index.record(at: position), name: path.description).entry(isFolder: false)
  }

  /// A folder, given the first name that starts with it: its own, or one that only implies it.
  private func folder(at path: TreePath, position: Int) throws -> FileEntry {
    try refuseFiles(at: [path], above: position)
    let name: ArraySlice<UInt8> = index.name(at: position)
    let content: ZipContent = try directory.content(index.record(at: position), name: String(utf8: name))
    return name.count == path.description.utf8.count + 1 ? try content.entry(isFolder: true) : FileEntry(.folder)
  }

  private func refuseFiles(at folders: [TreePath], above position: Int) throws {
    guard folders.contains(where: { index.position(of: Bytes($0.description.utf8)) != nil }) else { return }
    throw ScrapError.damaged(path, entry: String(utf8: index.name(at: position)), .beneathFile)
  }

  private func validPath(at position: Int) throws -> TreePath {
    let name: ArraySlice<UInt8> = index.name(at: position)
    guard let text = String(validating: name.last == Self.slash ? name.dropLast() : name, as: UTF8.self) else {
      throw ScrapError.damaged(path, entry: String(utf8: name), .name)
    }
    let result: TreePath = TreePath(text)
    do { try result.validate(limits) } catch let error as ScrapError { throw error.prefixed(path) }
    return result
  }
}
