/// Finds where files can go in a tree, and where the same file already is. Each folder is listed once.
struct Places {
  /// What a file shares with every numbered copy of it.
  private struct Likeness: Hashable {
    var folder: TreePath
    var stem: String
    var suffix: String
    var size: Int?

    init(_ path: TreePath, stem: String, entry: FileEntry) {
      // A name near the limit is cut to make room for its number.
      self.stem = Folding.key(String(utf8: stem.utf8.prefix(200)))
      folder = path.parent
      suffix = path.extension.lowercased()
      size = entry.content?.size
    }
  }

  private let files: FileTree
  private var names: UniqueNames
  /// For each folder that has been listed, its subfolders by folded name.
  private var subfolders: [TreePath: [String: TreePath]] = [:]
  /// Files are read only once something like them is looked for.
  private var unread: [Likeness: [PlacedEntry]] = [:]
  private var digests: [Likeness: [Digest: TreePath]] = [:]

  init(in files: FileTree) {
    self.files = files
    names = UniqueNames(in: files)
  }

  /// A free path, as near to `wanted` as there is one.
  mutating func claim(_ wanted: TreePath) throws -> TreePath {
    let path: TreePath = try names.claim(wanted)
    return ["manifest.json", "mimetype"].contains(path.description.lowercased()) ? try names.claim(wanted) : path
  }

  /// The folder with these names. One that differs only in case is the same, and one that a file blocks is numbered.
  mutating func folder(_ components: [String]) throws -> TreePath {
    try components.reduce(TreePath.root) { parent, name in
      try list(parent)
      if let known = subfolders[parent]?[Folding.key(name)] { return known }
      let numbered: TreePath? = subfolders[parent]?[Folding.key(name + " 2")]
      let free: TreePath = try claim(parent.appending(name))
      let folder: TreePath = free.name == name ? free : numbered ?? free
      subfolders[parent]?[Folding.key(name)] = folder
      return folder
    }
  }

  /// The path of a file with the same content and the name of `wanted`, with or without a number.
  mutating func twin(of entry: FileEntry, at wanted: TreePath) throws -> TreePath? {
    try list(wanted.parent)
    let likeness = Likeness(wanted, stem: wanted.stem, entry: entry)
    for file in unread.removeValue(forKey: likeness) ?? [] {
      if let digest = try? Self.digest(of: file.entry) { digests[likeness, default: [:]][digest] = file.path }
    }
    return try digests[likeness]?[Self.digest(of: entry)]
  }

  /// Lets ``twin(of:at:)`` find a file that is about to be added.
  mutating func remember(_ entry: FileEntry, wanted: TreePath, at path: TreePath) throws {
    digests[Likeness(wanted, stem: wanted.stem, entry: entry), default: [:]][try Self.digest(of: entry)] = path
  }

  private mutating func list(_ folder: TreePath) throws {
    guard subfolders[folder] == nil else { return }
    subfolders[folder] = [:]
    for child in try files.children(of: folder).sorted(by: { $0.path > $1.path }) {
      if child.entry.isFolder {
        subfolders[folder]?[Folding.key(child.path.name)] = child.path
        continue
      }
      let stem = Bytes(child.path.stem.utf8)
      let space: Int? = stem.lastIndex { !$0.isDigit }.flatMap { stem[$0] == 32 && $0 < stem.count - 1 ? $0 : nil }
      for end in [stem.count, space].compactMap(\.self) {
        unread[Likeness(child.path, stem: String(utf8: stem[..<end]), entry: child.entry), default: []].append(child)
      }
    }
  }

  private static func digest(of entry: FileEntry) throws -> Digest {
    try entry.content?.digest() ?? Digest(of: Bytes((entry.linkTarget ?? "").utf8))
  }
}
