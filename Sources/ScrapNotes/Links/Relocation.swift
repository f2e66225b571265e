/// Moves files so that every link leads where it did before.
struct Relocation {
  private let moves: [TreePath: TreePath]
  private let headings: [TreePath: HeadingChange]
  private let before: LinkResolver
  private let after: LinkResolver

  /// Moves each file to a free path, and respells the links to it, in it, and to other files of its old or new name.
  ///
  /// Links also follow `headings`, which has the changes that are to come by the paths that their notes have now.
  static func perform(
    _ moves: [TreePath: TreePath], headings: [TreePath: HeadingChange] = [:], on files: inout FileTree,
    index: LinkIndex?
  ) throws {
    let moves: [TreePath: TreePath] = moves.filter { $0.key != $0.value }
    let changed: [TreePath] = Array(moves.keys) + headings.keys
    guard !changed.isEmpty else { return }
    let users: Set<TreePath> = try files.files(thatMayLinkTo: changed + moves.values, index: index)
    // Listing the tree is the costly part, and is spared where there is no link to look at.
    var relocation: Relocation?
    for note in users.filter(Note.isNote).union(changed).sorted() {
      var text: NoteText = try files.noteText(at: note)
      let links: [WrittenLink] = text.links(text.outline()).filter { $0.pathRange != nil && $0.address != nil }
      guard !links.isEmpty else { continue }
      if relocation == nil { relocation = Relocation(moves, headings: headings, among: try files.visibleFiles()) }
      let splices: [Splice] = try links.flatMap { try relocation?.splices(for: $0, in: text, among: files) ?? [] }
      text.apply(splices)
      if !splices.isEmpty { try files.save(text) }
    }
    for canvas in users where canvas.extension.lowercased() == "canvas" {
      // One that is too large to read is no reason to keep a note where it is.
      guard let json = try? files.bytes(at: canvas) else { continue }
      let splices: [Splice] = try Board.splices(inCanvas: json, moves: moves, headings: headings)
      if !splices.isEmpty { try files.write(FileContent(json.applying(splices)), to: canvas) }
    }
    let edits: [FileEdit] = try moves.map { old, new in
      guard let entry = try files.entry(at: old) else { throw ScrapError.noSuchFile(old) }
      return FileEdit(before: PlacedEntry(old, entry), after: PlacedEntry(new, entry))
    }
    try files.apply(edits)
  }

  private init(_ moves: [TreePath: TreePath], headings: [TreePath: HeadingChange], among paths: [TreePath]) {
    self.moves = moves
    self.headings = headings
    before = LinkResolver(paths: paths)
    after = LinkResolver(paths: paths.map { moves[$0] ?? $0 })
  }

  private func splices(for link: WrittenLink, in text: NoteText, among files: FileTree) throws -> [Splice] {
    let literal: LinkAddress? = link.address?.literal.flatMap { before.resolve($0, from: text.path) == nil ? nil : $0 }
    guard let address = literal ?? link.address,
      let pathRange = link.fileRange(in: text.bytes, isLiteral: literal != nil)
    else { return [] }
    func splice(_ range: Range<Int>?, from old: String?, to new: String?) -> Splice? {
      guard let range, let old, let new, !new.isIdentical(to: old) else { return nil }
      if case .wiki(let style) = link.syntax { return Splice(range, with: YAML.escape(new, in: style ?? .plain).utf8) }
      let isAngled: Bool = text.bytes[safe: pathRange.lowerBound - 1] == "<"
      return Splice(range, with: LinkAddress.percentEncoded(new, keepingSpaces: isAngled).utf8)
    }
    let target: TreePath? = before.resolve(address, from: text.path)
    let path: String? =
      try address.path.isEmpty
      ? nil : target.map { try respell(address, to: $0, in: text.path) } ?? rebase(address, in: text.path, among: files)
    let change: HeadingChange? = target.flatMap { headings[$0] }
    let heading: String? = address.heading.flatMap { change?.respell($0, isWiki: address.isWiki) }
    return [
      splice(pathRange, from: address.path, to: path), splice(link.headingRange, from: address.heading, to: heading),
    ]
    .compactMap(\.self)
  }

  /// The path that a link needs afterwards, in the manner in which it is written, or `nil` if it can stay.
  private func respell(_ address: LinkAddress, to old: TreePath, in note: TreePath) throws -> String? {
    let home: TreePath = moves[note] ?? note
    let new: TreePath = moves[old] ?? old
    let isRelative: Bool = !address.isWiki && before.resolveRelative(address, from: note) == old
    func leadsThere(_ path: String) -> Bool {
      var address: LinkAddress = address
      address.path = path
      return (isRelative ? after.resolveRelative(address, from: home) : after.resolve(address, from: home)) == new
    }
    if old.name.isIdentical(to: new.name), leadsThere(address.path) { return nil }

    let written = TreePath(address.path)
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
  private func rebase(_ address: LinkAddress, in note: TreePath, among files: FileTree) -> String? {
    let old: TreePath = note.parent
    let new: TreePath = (moves[note] ?? note).parent
    guard !address.isWiki, old != new, Self.isRelativePath(address.path, from: old, among: files) else { return nil }
    var components: [String] = old.components
    for name in TreePath(address.path).components where name != "." {
      if name == "..", components.last ?? ".." != ".." { components.removeLast() } else { components.append(name) }
    }
    let path: String = LinkAddress.relativePath(to: components, from: new)
    return (path.isEmpty ? "." : path) + (address.path.utf8.last == "/" ? "/" : "")
  }

  /// Tells a path from a template's placeholder, and from a web or mail address that lacks its scheme.
  private static func isRelativePath(_ text: String, from folder: TreePath, among files: FileTree) -> Bool {
    let path = TreePath(text)
    guard text.utf8.first != "/", let first = path.components.first else { return false }
    if first == "." || first == ".." || (try? files.entry(at: folder.appending(first))) != nil { return true }
    guard !text.utf8.contains(where: { $0.isOne(of: "{}<>$") }) else { return false }
    // Alone, "example.org" and "gone.png" differ only in their extensions.
    guard path.components.count > 1 else { return Note.isNote(path) || AttachmentFolder.isPicture(path) }
    return !first.utf8.contains { $0.isOne(of: ".@") }
  }
}
