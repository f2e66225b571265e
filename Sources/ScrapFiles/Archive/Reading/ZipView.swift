/// The tree that a central directory, or a part of one, describes.
final class ZipView: FileSource {
  private static let slash: UInt8 = UInt8(ascii: "/")
  private let directory: ZipDirectory
  private let index: ZipIndex
  private let limits: Limits
  private let password: String?

  init(_ directory: ZipDirectory, options: FileOptions) throws {
    self.directory = directory
    index = try ZipIndex(directory, options: options)
    limits = options.limits
    password = options.password
  }

  var holdsDocument: Bool { index.holdsDocument }
  private var path: String { directory.file.path }

  func entry(at path: TreePath) throws -> FileEntry? {
    let name = Bytes(path.description.utf8)
    let beneath: Range<Int> = index.positions(under: name + [Self.slash])
    guard let position = beneath.first ?? index.position(of: name) else { return nil }
    try refuseFiles(at: path.ancestors, above: position)
    return try beneath.isEmpty ? file(at: path, position: position) : folder(at: path, position: position)
  }

  func children(of folder: TreePath) throws -> [PlacedEntry] {
    let prefix: Bytes = folder.isRoot ? [] : folder.description.utf8 + [Self.slash]
    var rest: Range<Int> = index.positions(under: prefix)
    if let first = rest.first, !folder.isRoot { try refuseFiles(at: folder.ancestors + [folder], above: first) }
    var children: [PlacedEntry] = []
    while let position = rest.popFirst() {
      let name: ArraySlice<UInt8> = index.name(at: position)
      if name.count == prefix.count && !folder.isRoot { continue }
      let whole: TreePath = try validPath(at: position)
      if let slash = name.dropFirst(prefix.count).firstIndex(of: Self.slash) {
        let path = TreePath(String(utf8: name[..<slash]))
        children.append(PlacedEntry(path, try self.folder(at: path, position: position)))
        rest = index.positions(under: Bytes(name[...slash])).upperBound..<rest.upperBound
      } else {
        children.append(PlacedEntry(whole, try file(at: whole, position: position)))
      }
    }
    return children
  }

  func checkStructure() throws {
    var folders: [TreePath] = [.root]
    while let folder = folders.popLast() { folders += try children(of: folder).filter(\.entry.isFolder).map(\.path) }
    for record in Set(directory.records.indices).subtracting((0..<index.count).map(index.record)).sorted() {
      let content: ZipContent = try directory.content(record, name: directory.header(record).shownName)
      // Nobody else can reach this one to read it.
      if ArchiveLayout.marksDocument(content.header) { _ = try content.read() }
    }
  }

  private func file(at path: TreePath, position: Int) throws -> FileEntry {
    try directory.content(index.record(at: position), name: path.description, password: password).entry(isFolder: false)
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
    let result = TreePath(text)
    do { try result.validate(limits) } catch let error as ScrapError { throw error.prefixed(path) }
    return result
  }
}
