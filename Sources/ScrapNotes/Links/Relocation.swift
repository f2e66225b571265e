/// Moves files so that every link leads where it did before.
struct Relocation {
  private let moves: [TreePath: TreePath]
  private let before: LinkResolver
  private let after: LinkResolver

  /// Moves each file to a free path, and respells the links to it, in it, and to other files of its old or new name.
  static func perform(_ moves: [TreePath: TreePath], on files: inout FileTree, index: LinkIndex?) throws {
    let moves: [TreePath: TreePath] = moves.filter { $0.key != $0.value }
    guard !moves.isEmpty else { return }
    let notes: Set<TreePath> = try files.notes(thatMayLinkTo: Array(moves.keys) + moves.values, index: index)
    // Listing the tree is the costly part, and is spared where there is no link to look at.
    var relocation: Relocation?
    for note in notes.union(moves.keys).sorted() {
      var text: NoteText = try files.noteText(at: note)
      let links: [WrittenLink] = text.links(text.outline()).filter { $0.pathRange != nil && $0.address != nil }
      guard !links.isEmpty else { continue }
      if relocation == nil { relocation = Relocation(moves, among: try files.visibleFiles()) }
      let splices: [Splice] = try links.compactMap { try relocation?.splice(for: $0, in: text) }
      text.apply(splices)
      if !splices.isEmpty { try files.save(text) }
    }
    let edits: [FileEdit] = try moves.map { old, new in
      guard let entry = try files.entry(at: old) else { throw ScrapError.noSuchFile(old) }
      return FileEdit(before: PlacedEntry(old, entry), after: PlacedEntry(new, entry))
    }
    try files.apply(edits)
  }

  private init(_ moves: [TreePath: TreePath], among paths: [TreePath]) {
    self.moves = moves
    before = LinkResolver(paths: paths)
    after = LinkResolver(paths: paths.map { moves[$0] ?? $0 })
  }

  private func splice(for link: WrittenLink, in text: NoteText) throws -> Splice? {
    guard let address = link.address, let range = link.pathRange, !address.path.isEmpty,
      let path = try respell(address, in: text.path), !path.isIdentical(to: address.path)
    else { return nil }
    if case .wiki(let style) = link.syntax { return Splice(range, with: YAML.escape(path, in: style ?? .plain).utf8) }
    let isAngled: Bool = text.bytes[safe: range.lowerBound - 1] == "<"
    return Splice(range, with: LinkAddress.percentEncoded(path, keepingSpaces: isAngled).utf8)
  }

  /// The path that a link needs afterwards, in the manner in which it is written, or `nil` if it can stay.
  private func respell(_ address: LinkAddress, in note: TreePath) throws -> String? {
    let home: TreePath = moves[note] ?? note
    guard let old = before.resolve(address, from: note) else {
      return rebase(address, from: note.parent, to: home.parent)
    }
    let new: TreePath = moves[old] ?? old
    let isRelative: Bool = !address.isWiki && before.resolveRelative(address, from: note) == old
    func leadsThere(_ path: String) -> Bool {
      var address: LinkAddress = address
      address.path = path
      return (isRelative ? after.resolveRelative(address, from: home) : after.resolve(address, from: home)) == new
    }
    if old.name.isIdentical(to: new.name), leadsThere(address.path) { return nil }

    let written: TreePath = TreePath(address.path)
    let omitsExtension: Bool = Folding.key(written.name) != Folding.key(old.name)
    let candidates: [String] = (omitsExtension ? [new.parent.appending(new.stem), new] : [new]).flatMap { file in
      let relative: String = LinkAddress.relativePath(to: file.components, from: home.parent)
      let dotted: String = TreePath(relative).components.first == ".." ? relative : "./" + relative
      if address.path.utf8.first == "/" { return ["/\(file)"] }
      if isRelative { return [written.components.first == "." ? dotted : relative] }
      if written.components.first == "." || written.components.first == ".." { return [dotted] }
      return (written.parent.isRoot ? [file.name] : []) + [file.description, dotted]
    }
    let usable: [String] = candidates.filter { !address.isWiki || !$0.utf8.contains { $0.isOne(of: "#|[]") } }
    guard let path = usable.first(where: leadsThere) else { throw ScrapError.cannotEdit(note, .unspellableLink(new)) }
    return path
  }

  /// Keeps a Markdown link that leads to no file aimed at the same place: a folder, or something outside the document.
  private func rebase(_ address: LinkAddress, from old: TreePath, to new: TreePath) -> String? {
    guard !address.isWiki, old != new, address.path.utf8.first != "/" else { return nil }
    var components: [String] = old.components
    for name in TreePath(address.path).components where name != "." {
      if name == "..", components.last ?? ".." != ".." { components.removeLast() } else { components.append(name) }
    }
    let path: String = LinkAddress.relativePath(to: components, from: new)
    return (path.isEmpty ? "." : path) + (address.path.utf8.last == "/" ? "/" : "")
  }
}
