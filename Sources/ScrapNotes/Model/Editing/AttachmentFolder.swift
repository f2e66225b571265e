/// Adds files to `attachments/`. The folder is listed once, so adding many costs no more than adding one each.
struct AttachmentFolder {
  private var names: UniqueNames
  /// The files that have not been compared yet, by size.
  private var unread: [Int: [(path: TreePath, content: FileContent)]] = [:]
  private var digests: [Digest: TreePath] = [:]

  init(in files: FileTree) throws {
    names = UniqueNames(in: files)
    for file in try files.walk(.attachments, where: { !$0.path.isHidden }) {
      if let content = file.entry.content { unread[content.size, default: []].append((file.path, content)) }
    }
  }

  /// Adds a file under a portable, free name, unless one with the same bytes is there, and returns its path.
  mutating func add(_ content: FileContent, named name: String, to files: inout FileTree) throws -> TreePath {
    if let others = unread[content.size] {
      for other in others { digests.merge([try other.content.digest(): other.path]) { first, _ in first } }
      unread[content.size] = []
      if let same = digests[try content.digest()] { return same }
    }
    let path: TreePath = try names.claim(TreePath.attachments.appending(PortableName.fileName(name)))
    try files.write(content, to: path)
    unread[content.size, default: []].append((path, content))
    return path
  }

  /// Markdown that shows a picture, or links to any other file, from a note.
  static func link(to file: TreePath, from note: TreePath) -> String {
    let isPicture: Bool = ["png", "jpg", "jpeg", "gif", "webp", "svg", "avif", "bmp"].contains(
      file.extension.lowercased())
    return "\(isPicture ? "!" : "")[\(Markdown.escape(file.name))](\(LinkAddress.destination(of: file, from: note)))"
  }
}
