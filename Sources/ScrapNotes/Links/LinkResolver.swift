/// Finds the file that a link names, as Obsidian does, among a fixed set of paths.
package struct LinkResolver: Sendable {
  /// The files by their folded names, those with the shortest paths first.
  private let files: [String: [(path: TreePath, key: String)]]
  /// The files by their folded paths.
  private let places: [String: [TreePath]]
  /// The notes by their aliases and titles, aliases first and then the shortest paths.
  private let names: [String: [NoteName]]

  /// Without `names`, it suits only those who ask which attachments are linked.
  package init(paths: [TreePath], names: [NoteName] = []) {
    func rank(_ name: NoteName) -> (Int, Int, TreePath) {
      (name.isAlias ? 0 : 1, name.note.description.utf8.count, name.note)
    }
    self.names = Dictionary(grouping: names, by: \.key).mapValues { $0.sorted { rank($0) < rank($1) } }
    let keyed: [(path: TreePath, key: String)] = paths.map { ($0, Folding.key($0.description)) }
    places = Dictionary(keyed.map { ($0.key, [$0.path]) }) { ($0 + $1).sorted() }
    files = Dictionary(grouping: keyed) { TreePath($0.key).name }.mapValues { files in
      files.sorted { ($0.key.utf8.count, $0.path) < ($1.key.utf8.count, $1.path) }
    }
  }

  /// A resolver for a tree's visible files, which costs a walk of the tree.
  package init(in files: FileTree, names: [NoteName] = []) throws {
    self.init(paths: try files.visibleFiles(), names: names)
  }

  /// The file that a link in `note` leads to, or `nil` if it dangles.
  package func resolve(_ address: LinkAddress, from note: TreePath) -> TreePath? {
    if let file = file(for: address, from: note) { return file }
    guard address.isWiki, let named = names[Folding.key((address.literal ?? address).path)] else { return nil }
    return (named.first { $0.isAlias == named[0].isAlias && $0.note.isInside(note.parent) } ?? named.first)?.note
  }

  /// The file whose path or name a link spells.
  func file(for address: LinkAddress, from note: TreePath) -> TreePath? {
    if let literal = address.literal, let file = file(for: literal, from: note) { return file }
    guard let first = TreePath(address.path).components.first else { return address.path.isEmpty ? note : nil }
    let isRelative: Bool = first == "." || first == ".."
    if isRelative || !address.isWiki, let file = resolveRelative(address, from: note) { return file }
    // As on a web site, a ".." too many stays in the top folder.
    let path: String =
      (isRelative ? note.parent.resolving(address.path)?.description : nil)
      ?? TreePath(address.path).components.drop { $0 == ".." || $0 == "." }.joined(separator: "/")
    if let file = file(at: path) { return file }
    guard address.path.utf8.first != "/" else { return nil }
    return resolveRelative(address, from: note) ?? file(endingIn: path, near: note.parent)
  }

  /// The file at a link's path from the note's folder, which is all that most Markdown tools try.
  func resolveRelative(_ address: LinkAddress, from note: TreePath) -> TreePath? {
    note.parent.resolving(address.path).flatMap { file(at: $0.description) }
  }

  /// A link may leave out a note's extension.
  private func spellings(of path: String) -> [String] { [path] + Note.extensions.map { path + "." + $0 } }

  private func file(at path: String) -> TreePath? {
    for spelling in spellings(of: path) {
      if let matches = places[Folding.key(spelling)] {
        return matches.first { $0 == TreePath(spelling) } ?? matches.first
      }
    }
    return nil
  }

  private func file(endingIn path: String, near folder: TreePath) -> TreePath? {
    for spelling in spellings(of: Folding.key(path)) {
      let ending: Bytes = ("/" + spelling).utf8.reversed()
      var nearest: TreePath?
      for file in files[TreePath(spelling).name] ?? [] where file.key.utf8.reversed().starts(with: ending) {
        if file.path.isInside(folder) { return file.path }
        nearest = nearest ?? file.path
      }
      if let nearest { return nearest }
    }
    return nil
  }
}

extension FileTree {
  /// Every file that a link can lead to.
  func visibleFiles() throws -> [TreePath] {
    try walk { $0.path.name.utf8.first != "." }.filter { $0.entry.content != nil }.map(\.path)
  }
}
