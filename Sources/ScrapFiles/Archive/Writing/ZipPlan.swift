/// The entries of an archive that is about to be written, in their order.
struct ZipPlan: Sendable {
  /// One entry, and where its data will come from.
  struct Item: Sendable {
    /// The path, with a slash after that of a folder.
    let name: TreePath
    let entry: FileEntry
    let mayCompress: Bool
    /// Data in another archive that is copied as it is.
    var original: ZipContent?

    var content: FileContent { entry.content ?? FileContent((entry.linkTarget ?? "").utf8) }
    var size: Int { entry.content?.size ?? 0 }
  }

  private(set) var items: [Item] = []

  /// Plans an archive of these entries. Those whose content lies in the archive `original` are not compressed again.
  init(_ entries: [PlacedEntry], isDocument: Bool, copyingFrom original: FileStatus? = nil) throws {
    var isOriginal: [Int32: Bool] = [:]
    for placed in entries {
      let path: TreePath = placed.path
      let entry: FileEntry = placed.entry
      guard path.description.utf8.count < 0xFFFF else { throw ScrapError.nameTooLong(path) }
      let isMimetype: Bool = path == ArchiveLayout.mimetype
      if isDocument && isMimetype { throw ScrapError.reservedMimetype }
      let isStored: Bool = entry.content == nil || isMimetype || isDocument && ArchiveLayout.isCompressedAlready(path)
      var item = Item(name: entry.isFolder ? "\(path)/" : path, entry: entry, mayCompress: !isStored)
      if let original, let content = entry.content?.source as? ZipContent, content.isPortable {
        let file: OpenFile = content.data.file
        isOriginal[file.descriptor] = try isOriginal[file.descriptor] ?? (file.status().identity == original.identity)
        if isOriginal[file.descriptor] == true { item.original = content }
      }
      items.append(item)
    }
    items = items.indices.sorted { items[$0].name < items[$1].name }.map { items[$0] }
    if isDocument { moveToFront(ArchiveLayout.manifest) }
    // An ordinary zip that has a `mimetype`, such as an EPUB, needs it first as well.
    moveToFront(ArchiveLayout.mimetype)
    guard isDocument else { return }
    let mark = FileEntry(.file(FileContent(ArchiveLayout.mediaType)), modified: Date(unixSeconds: 0))
    items.insert(Item(name: ArchiveLayout.mimetype, entry: mark, mayCompress: false), at: 0)
  }

  private mutating func moveToFront(_ name: TreePath) {
    if let index = items.firstIndex(where: { $0.name == name }) { items.insert(items.remove(at: index), at: 0) }
  }
}
