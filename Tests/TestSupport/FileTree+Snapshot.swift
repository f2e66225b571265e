import ScrapFiles

extension FileTree {
  /// A tree in memory with these text files.
  package init(_ texts: [TreePath: String]) throws {
    self.init()
    for (path, text) in texts { try write(text, to: path) }
  }

  /// The bytes of every file but the manifest and history.
  package func snapshot() throws -> [TreePath: [UInt8]] {
    let files = try walk { $0.path != "manifest.json" && $0.path != ".scrap-history" }
    return Dictionary(
      uniqueKeysWithValues: try files.compactMap { file in try file.entry.content.map { (file.path, try $0.bytes()) } })
  }

  /// The same files as text.
  package func texts() throws -> [TreePath: String] { try snapshot().mapValues { String(utf8: $0) } }
}
