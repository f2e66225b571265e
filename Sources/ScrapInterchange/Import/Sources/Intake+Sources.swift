// Tells what a source is, and hands its files to their readers.
extension Intake {
  /// Of the files in a folder, only those with these extensions can be exports.
  private static let exportSuffixes: Set<String> = [
    "enex", "xml", "html", "htm", "json", "checklist", "csv", "tsv", "",
  ]
  private static let litter: Set<String> = [
    ".git", ".jj", ".hg", ".svn", ".stfolder", ".scrap-history", ".DS_Store", "__MACOSX",
  ]

  /// Reads a file, a folder or an archive, which must yield at least one note.
  mutating func read(source: String, as format: ImportFormat?) throws {
    let before: (notes: Int, remarks: Int) = (noteCount, leftOut.count)
    let location: String = try Disk.resolve(source)
    startSource()
    do {
      if try Disk.status(of: location)?.isFolder == true {
        let directory: DirectorySource = DirectorySource(root: location)
        try read(FileTree(over: directory, limits: limits), named: Disk.split(location).name, as: format)
        for omission in directory.omissions { leaveOut(source, because: omission) }
      } else {
        try read(file: source, at: location, as: format)
      }
    } catch let interruption as Interruption {
      throw interruption.cause
    }
    guard noteCount > before.notes else {
      throw ScrapError.nothingToImport(source, leftOut: Array(leftOut[before.remarks...]))
    }
  }

  private mutating func read(file source: String, at location: String, as format: ImportFormat?) throws {
    let file: SourceFile = try SourceFile(
      tree: FileTree(over: DirectorySource(root: Disk.split(location).folder), limits: limits),
      path: TreePath(Disk.split(source).name), content: FileContent(contentsOf: source),
      modified: Disk.status(of: location)?.modified, name: source, folders: [])
    if let archive = try ForeignArchive.open(source, options: options) {
      return try read(archive, named: file.path.name, as: format, isArchive: true)
    }
    guard format != .textBundle else { throw ScrapError.notInFormat(source, .textBundle) }
    let isMarkdown: Bool = format == .markdown || ["md", "markdown"].contains(file.suffix)
    if let reader = try SourceFile.reader(of: format) ?? (isMarkdown ? nil : file.reader()) {
      return try reader.read(file, into: &self)
    }
    let isText: Bool = try ["", "text", "mdown", "mkd"].contains(file.suffix) && !file.content.prefix(4096).contains(0)
    guard isMarkdown || file.suffix == "txt" || isText && file.content.size > 0 else {
      throw ScrapError.unknownFormat(source, isEmpty: file.content.size == 0)
    }
    let path: TreePath = Note.isNote(file.path) ? file.path : TreePath(PortableName.stem(for: file.path.stem) + ".md")
    try copy(FileEntry(.file(file.content), modified: file.modified), to: path)
  }

  /// Converts the exports in a folder or an archive. If it also holds notes, the rest is taken as it is.
  private mutating func read(
    _ tree: FileTree, named name: String, as format: ImportFormat?, isArchive: Bool = false, folders: [String] = [],
    isNested: Bool = false
  ) throws {
    let all: [PlacedEntry] = try entries(of: tree)
    let top: [PlacedEntry] = all.filter { $0.path.parent.isRoot }
    let isWrapped: Bool =
      isArchive && top.count == 1 && top[0].entry.isFolder && !TextBundle.isBundle(top[0].path, in: tree)
    let root: TreePath = isWrapped ? top[0].path : .root
    let isNotebook: Bool = format == .markdown || format == nil && Self.isNotebook(root, in: tree)
    func place(of path: TreePath) -> [String] { folders + path.parent.relative(to: root).components }

    let visible: [PlacedEntry] = all.filter {
      !isNotebook && !$0.path.relative(to: root).isHidden
        && !$0.path.relative(to: root).isInside(Note.attachmentsFolder)
    }
    if !isNotebook && (format ?? .textBundle) == .textBundle {
      let candidates: [TreePath] = [.root] + visible.filter(\.entry.isFolder).map(\.path)
      for (index, path) in candidates.enumerated() where !claimed.contains(path) {
        try report(index, of: candidates.count)
        guard TextBundle.isBundle(path, in: tree, rootName: name) else { continue }
        let bundle: TextBundle = TextBundle(tree: tree, path: path, name: path.isRoot ? name : path.name)
        claimed.formUnion(try tree.walk(path).map(\.path))
        try attempt(bundle.name) { try bundle.read(folders: place(of: path), into: &$0) }
      }
    }
    let isAmongNotes: Bool = visible.contains {
      ["md", "markdown"].contains($0.path.extension.lowercased()) && !claimed.contains($0.path)
    }
    for (index, item) in visible.enumerated() where !claimed.contains(item.path) {
      guard let content = item.entry.content else { continue }
      try report(index, of: visible.count)
      let file: SourceFile = SourceFile(
        tree: tree, path: item.path, content: content, modified: item.entry.modified,
        name: item.path.relative(to: root).description, folders: place(of: item.path))
      try attempt(file.name) { intake in
        intake.claimed.insert(file.path)
        if !isNested && ["textpack", "bear2bk"].contains(file.suffix) && (format ?? .textBundle) == .textBundle {
          try intake.read(pack: file)
        } else if let reader = try Self.reader(of: file, format: format),
          format != nil || !isAmongNotes || reader.isUnmistakable
        {
          try reader.read(file, into: &intake)
        } else {
          intake.claimed.remove(file.path)
        }
      }
    }
    let rest: [PlacedEntry] = all.filter { !$0.entry.isFolder && !claimed.contains($0.path) }
    let holdsNotes: Bool = rest.contains { Note.isNote($0.path.relative(to: root)) } && (isNotebook || format == nil)
    for (index, item) in rest.enumerated() where !Self.isScrapsOwn(item.path, in: tree) {
      try report(index, of: rest.count)
      let path: TreePath = item.path.relative(to: root)
      guard holdsNotes else {
        leaveOut(path.description, because: Omission.unknownFormat)
        continue
      }
      try attempt(path.description) {
        try $0.copy(item.entry, to: TreePath((folders + path.components).joined(separator: "/")))
      }
    }
  }

  /// Reads a TextPack that lies in a folder or an archive.
  private mutating func read(pack file: SourceFile) throws {
    guard let tree = try Spool.withFile(holding: file.content, { try ForeignArchive.open($0, options: options) }) else {
      throw ScrapError.notInFormat(file.name, .textBundle)
    }
    let outer: Set<TreePath> = claimed
    claimed = []
    defer { claimed = outer }
    try read(tree, named: file.path.name, as: .textBundle, isArchive: true, folders: file.folders, isNested: true)
  }

  /// All that a tree holds but litter, in order of path. A folder that cannot be listed is left out.
  private mutating func entries(of tree: FileTree) throws -> [PlacedEntry] {
    var (found, pending): ([PlacedEntry], [PlacedEntry]) = ([], try tree.children(of: .root))
    while let item = pending.popLast() {
      guard !Self.isLitter(item.path) else { continue }
      try attempt(item.path.description) { intake in
        try item.path.validate(intake.limits)
        if item.entry.isFolder { pending += try tree.children(of: item.path) }
        found.append(item)
      }
    }
    return found.sorted { $0.path < $1.path }
  }

  static func isLitter(_ path: TreePath) -> Bool { litter.contains(path.name) || path.name.hasPrefix("._") }

  private static func reader(of file: SourceFile, format: ImportFormat?) throws -> (any FileReader.Type)? {
    if format == .todoText && file.suffix == "txt" { return TodoText.self }
    guard exportSuffixes.contains(file.suffix) || TodoText.recognizes(file, start: "") else { return nil }
    return try file.reader().flatMap { format == nil || $0.format == format ? $0 : nil }
  }

  /// Whether a folder is a vault or a Scrap document, in which nothing is ever converted.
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
