/// Adds files to a folder. It is listed once, so adding many costs no more than adding one each.
struct AttachmentFolder {
  private let folder: TreePath
  private var names: UniqueNames
  /// The files by the names that they may have been given: their own, and that without the number of a taken name.
  private var namesakes: [String: [(path: TreePath, content: FileContent)]] = [:]

  init(_ folder: TreePath, in files: FileTree) throws {
    self.folder = folder
    names = UniqueNames(in: files)
    for file in try files.walk(folder, where: { !$0.path.isHidden && (!folder.isRoot || !$0.entry.isFolder) }) {
      if let content = file.entry.content { register(content, at: file.path) }
    }
  }

  /// Adds a file under a portable, free name, unless one with that name and the same bytes is there.
  mutating func add(_ content: FileContent, named name: String, to files: inout FileTree) throws -> TreePath {
    let name: String = PortableName.fileName(name)
    let alike: [(path: TreePath, content: FileContent)] = namesakes[Folding.key(name), default: []].filter {
      $0.content.size == content.size
    }
    if !alike.isEmpty, case let digest = try content.digest(),
      let same = try alike.first(where: { try $0.content.digest() == digest })
    {
      return same.path
    }
    let path: TreePath = try names.claim(folder.appending(name))
    try files.write(content, to: path)
    register(content, at: path)
    return path
  }

  private mutating func register(_ content: FileContent, at path: TreePath) {
    namesakes[Folding.key(path.name), default: []].append((path, content))
    let stem = Bytes(path.stem.utf8)
    guard let gap = stem.lastIndex(where: { !$0.isDigit }), stem[gap] == " " else { return }
    let given = String(utf8: Bytes(stem[..<gap]) + path.name.utf8.dropFirst(stem.count))
    namesakes[Folding.key(given), default: []].append((path, content))
  }

  static func isPicture(_ file: TreePath) -> Bool {
    ["png", "jpg", "jpeg", "gif", "webp", "svg", "avif", "bmp"].contains(file.extension.lowercased())
  }

  /// Markdown that shows a picture, or links to any other file, from a note.
  static func link(to file: TreePath, from note: TreePath) -> String {
    "\(isPicture(file) ? "!" : "")[\(Markdown.escape(file.name))](\(LinkAddress.destination(of: file, from: note)))"
  }
}
