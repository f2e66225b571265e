/// A note's front matter on its way into a TextBundle. Lines that need no change stay as they are.
struct BundleHeader {
  /// The lines with their ends, the dashes included.
  private var lines: [String]
  private let limits: Limits

  init(of note: Note, in files: FileTree) throws {
    let text: String = TextEncoding.text(of: try files.bytes(at: note.path))
    lines = text.utf8.dropLast(note.body.utf8.count).split(separator: 10).map { String(utf8: $0) + "\n" }
    limits = files.limits
  }

  var text: String { lines.joined() }

  /// Takes a key out, and returns its text.
  mutating func remove(_ key: String) throws -> String? {
    guard let start = lines.lastIndex(where: { $0.utf8.starts(with: "\(key):".utf8) }) else { return nil }
    let end: Int = lines[(start + 1)...].prefix { $0.utf8.first?.isSpace == true }.endIndex
    let value: String = String(utf8: lines[start..<end].joined().utf8.dropFirst(key.utf8.count))
    lines.removeSubrange(start..<end)
    // The value is read under a key that a note exposes, so that YAML has only one reader.
    return try read("---\nurl\(value)---\n", named: "note").url ?? ""
  }

  /// Declares the title if it came from the file's name or kind, and the bundle would give another.
  mutating func keepTitle(of note: Note, inBundleNamed name: String) throws {
    guard try read(text + note.body, named: name).title != note.title else { return }
    if lines.isEmpty { lines = ["---\n", "---\n"] }
    _ = try remove("title")
    // A JSON string is a YAML string too.
    lines.insert("title: \(String(utf8: try JSON.encode(note.title)))\n", at: lines.count - 1)
  }

  private func read(_ text: String, named name: String) throws -> Note {
    let path: TreePath = TreePath(PortableName.fileName(name) + ".md")
    var files: FileTree = FileTree(over: nil, limits: limits)
    try files.write(text, to: path)
    return try Note(at: path, in: files)
  }
}
