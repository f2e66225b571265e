/// A folder or an archive to import. The exports in it are converted; if it also holds notes, the rest is copied.
struct SourceTree {
  /// Only files with these extensions are looked into.
  private static let exportSuffixes: Set<String> = [
    "enex", "xml", "html", "htm", "json", "checklist", "csv", "tsv", "",
  ]

  private static var treeReaders: [any TreeReader.Type] { [Joplin.self, Notion.self] }
  /// The archives that are opened even inside a source, by their extension.
  private static let packs: [String: ImportFormat] = ["textpack": .textBundle, "bear2bk": .textBundle, "jex": .jex]

  private let tree: FileTree
  private let name: String
  private let format: ImportFormat?
  /// All but litter, in order of path.
  private let entries: [PlacedEntry]
  /// The top, or the one folder that wraps all of an archive.
  private let root: TreePath
  /// The folders around an archive that lies in another tree.
  private var outerFolders: [String]?

  /// Lists a tree. A folder that cannot be listed is left out.
  init(_ tree: FileTree, name: String, format: ImportFormat?, isArchive: Bool = false, intake: inout Intake) throws {
    var found: [PlacedEntry] = []
    var pending: [PlacedEntry] = try tree.children(of: .root)
    while let item = pending.popLast() {
      guard !item.path.isLitter else {
        let mayHoldNotes: Bool = item.entry.isFolder && !["__MACOSX", ".stfolder"].contains(item.path.name)
        if mayHoldNotes { intake.leaveOut(item.path.description, because: Cause.notContent) }
        continue
      }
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
    func unclaimed() -> [SourceFile] {
      visible.filter { !intake.claimed.contains($0.path) }.compactMap { item in
        item.entry.content.map {
          SourceFile(
            tree: tree, path: item.path, content: $0, modified: item.entry.modified,
            name: item.path.relative(to: root).description, folders: folders(of: item.path))
        }
      }
    }
    if outerFolders == nil && allows(.notion) { try read(parts: unclaimed().filter(Notion.isPart), into: &intake) }
    for reader in Self.treeReaders where allows(reader.format) {
      try reader.read(among: unclaimed(), isNamed: format != nil, into: &intake)
    }
    let rest: [SourceFile] = unclaimed()
    let isAmongNotes: Bool = rest.contains { ["md", "markdown"].contains($0.suffix) }
    // Text files come last, because an export may claim them as copies of its notes.
    let files: [SourceFile] = rest.filter { $0.suffix != "txt" } + rest.filter { $0.suffix == "txt" }
    for (index, file) in files.enumerated() where !intake.claimed.contains(file.path) {
      try intake.report(index, of: files.count)
      if outerFolders == nil, let packed = Self.packs[file.suffix], allows(packed) {
        intake.claimed.insert(file.path)
        try intake.attempt(file.name) {
          try Self.read(Self.open(file, as: packed, for: $0), from: file, as: packed, into: &$0)
        }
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

  /// Notion cuts an export into archives at any file, so they are read as one.
  private func read(parts: [SourceFile], into intake: inout Intake) throws {
    guard let first = parts.first else { return }
    var whole = FileTree(over: nil, limits: tree.limits)
    for part in parts {
      intake.claimed.insert(part.path)
      try intake.attempt(part.name) { intake in
        for item in try Self.open(part, as: .notion, for: intake).walk() where !item.entry.isFolder {
          try intake.attempt(item.path.description) { _ in
            // Two exports may lie side by side, without a folder around each.
            if let other = try whole.entry(at: item.path), try !other.hasSameContent(as: item.entry) {
              throw ScrapError.differsBetweenParts(item.path)
            }
            try whole.set(item.entry, at: item.path)
          }
        }
      }
    }
    try Self.read(whole, from: first, as: .notion, into: &intake)
  }

  private static func open(_ file: SourceFile, as format: ImportFormat, for intake: Intake) throws -> FileTree {
    guard let tree = try intake.archive(holding: file.content, named: file.name) else {
      throw ScrapError.notInFormat(file.name, format)
    }
    return tree
  }

  private static func read(_ tree: FileTree, from file: SourceFile, as format: ImportFormat, into intake: inout Intake)
    throws
  {
    var pack = try SourceTree(tree, name: file.path.name, format: format, isArchive: true, intake: &intake)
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
