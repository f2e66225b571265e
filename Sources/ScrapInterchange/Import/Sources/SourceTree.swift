/// A folder or an archive to import. The exports in it are converted; if it also holds notes, the rest is copied.
struct SourceTree {
  /// Only files with these extensions are looked into.
  private static let exportSuffixes: Set<String> = [
    "enex", "xml", "html", "htm", "json", "checklist", "csv", "tsv", "",
  ]

  private let tree: FileTree
  private let name: String
  private let format: ImportFormat?
  /// All but litter, in order of path.
  private let entries: [PlacedEntry]
  /// The top, or the one folder that wraps all of an archive.
  private let root: TreePath
  /// The folders around a TextPack that lies in another tree.
  private var outerFolders: [String]?

  /// Lists a tree. A folder that cannot be listed is left out.
  init(_ tree: FileTree, name: String, format: ImportFormat?, isArchive: Bool = false, intake: inout Intake) throws {
    var found: [PlacedEntry] = []
    var pending: [PlacedEntry] = try tree.children(of: .root)
    while let item = pending.popLast() {
      guard !item.path.isLitter else { continue }
      try intake.attempt(item.path.description) { _ in
        try item.path.validate(tree.limits)
        if item.entry.isFolder { pending += try tree.children(of: item.path) }
        found.append(item)
      }
    }
    let top: [PlacedEntry] = found.filter { $0.path.parent.isRoot }
    let isWrapped: Bool =
      isArchive && top.count == 1 && top[0].entry.isFolder && !TextBundle.isBundle(top[0].path, in: tree)
    self.tree = tree
    self.name = name
    entries = found.sorted { $0.path < $1.path }
    root = isWrapped ? top[0].path : .root
    self.format = format ?? (Self.isNotebook(root, in: tree) ? .markdown : nil)
  }

  func read(into intake: inout Intake) throws {
    let outerClaims: Set<TreePath> = intake.claimed
    intake.claimed = []
    defer { intake.claimed = outerClaims }
    if format != .markdown {
      let visible: [PlacedEntry] = entries.filter { item in
        let path: TreePath = item.path.relative(to: root)
        return !path.isHidden && !path.isInside(.attachments)
      }
      if allows(.textBundle) { try readBundles(among: visible, into: &intake) }
      try readExports(among: visible, into: &intake)
    }
    let rest: [PlacedEntry] = entries.filter {
      !$0.entry.isFolder && !intake.claimed.contains($0.path) && !Self.isScrapsOwn($0.path, in: tree)
    }
    intake.leftovers.append(
      Leftovers(files: rest.map { PlacedEntry($0.path.relative(to: root), $0.entry) }, format: format))
  }

  private func allows(_ wanted: ImportFormat) -> Bool { format == nil || format == wanted }

  private func folders(of path: TreePath) -> [String] {
    (outerFolders ?? []) + path.parent.relative(to: root).components
  }

  private func readBundles(among visible: [PlacedEntry], into intake: inout Intake) throws {
    let candidates: [TreePath] = [.root] + visible.filter(\.entry.isFolder).map(\.path)
    let scope = TreePath(.random(byteCount: 8))
    for (index, path) in candidates.enumerated() where !intake.claimed.contains(path) {
      try intake.report(index, of: candidates.count)
      guard TextBundle.isBundle(path, in: tree, rootName: name) else { continue }
      let bundle = TextBundle(tree: tree, path: path, name: path.isRoot ? name : path.name, scope: scope)
      try intake.attempt(bundle.name) { try bundle.read(folders: folders(of: path), into: &$0) }
    }
  }

  private func readExports(among visible: [PlacedEntry], into intake: inout Intake) throws {
    let isAmongNotes: Bool = visible.contains {
      ["md", "markdown"].contains($0.path.extension.lowercased()) && !intake.claimed.contains($0.path)
    }
    for (index, item) in visible.enumerated() where !intake.claimed.contains(item.path) {
      guard let content = item.entry.content else { continue }
      try intake.report(index, of: visible.count)
      let file = SourceFile(
        tree: tree, path: item.path, content: content, modified: item.entry.modified,
        name: item.path.relative(to: root).description, folders: folders(of: item.path))
      if outerFolders == nil && allows(.textBundle) && ["textpack", "bear2bk"].contains(file.suffix) {
        intake.claimed.insert(file.path)
        try intake.attempt(file.name) { try Self.read(pack: file, into: &$0) }
      } else if let reader = reader(of: file), format != nil || !isAmongNotes || reader.isUnmistakable {
        intake.claimed.insert(file.path)
        try intake.attempt(file.name) { try $0.read(file, with: reader) }
      }
    }
  }

  private func reader(of file: SourceFile) -> (any FileReader.Type)? {
    if format == .todoText && file.suffix == "txt" { return TodoText.self }
    guard Self.exportSuffixes.contains(file.suffix) || TodoText.recognizes(file, start: "") else { return nil }
    if let reader = try? file.reader() { return allows(reader.format) ? reader : nil }
    // If both the name and the person promise a format, its reader can say best what is wrong.
    return format == ImportFormat(name: file.suffix) ? SourceFile.reader(of: format) : nil
  }

  private static func read(pack file: SourceFile, into intake: inout Intake) throws {
    guard let tree = try Spool.withFile(holding: file.content, intake.archive(at:)) else {
      throw ScrapError.notInFormat(file.name, .textBundle)
    }
    var pack = try SourceTree(
      tree, name: file.path.name, format: .textBundle, isArchive: true, intake: &intake)
    pack.outerFolders = file.folders
    try pack.read(into: &intake)
  }

  /// Whether a folder is a vault or a Scrap document, in which nothing is converted.
  private static func isNotebook(_ folder: TreePath, in tree: FileTree) -> Bool {
    (try? tree.entry(at: folder.appending(".obsidian"))) != nil
      || isScrapsOwn(folder.appending("manifest.json"), in: tree)
  }

  private static func isScrapsOwn(_ path: TreePath, in tree: FileTree) -> Bool {
    guard ["manifest.json", "mimetype"].contains(path.name), let bytes = try? tree.bytes(at: path) else { return false }
    return bytes.starts(with: "application/vnd.scrap".utf8)
      || (try? LooseJSON(bytes, file: path.description, limits: tree.limits))?["format"].string == "scrap"
  }
}
