/// Works out how each link must be written once a ``Relocation`` has happened.
struct LinkSpeller {
  private let relocation: Relocation
  private let before: LinkResolver
  private let after: LinkResolver
  private var moves: [TreePath: TreePath] { relocation.moves }

  init(for relocation: Relocation, among paths: [TreePath], names: [NoteName], laterNames: [NoteName]) {
    self.relocation = relocation
    before = LinkResolver(paths: paths, names: names)
    after = LinkResolver(paths: paths.map { relocation.moves[$0] ?? $0 } + relocation.additions, names: laterNames)
  }

  func splices(for link: WrittenLink, in source: LinkSource, among files: FileTree) throws -> [Splice] {
    let note: TreePath = source.path
    let literal: LinkAddress? = link.address?.literal.flatMap { before.resolve($0, from: note) == nil ? nil : $0 }
    guard let address = literal ?? link.address,
      let pathRange = link.fileRange(in: source.bytes, isLiteral: literal != nil)
    else { return [] }
    let target: TreePath? = before.resolve(address, from: note)
    let path: String? =
      if link.syntax == .card {
        target.flatMap { moves[$0]?.description }
      } else if address.path.isEmpty {
        nil
      } else {
        try target.map { try respell(address, to: $0, in: note) } ?? rebase(address, in: note, among: files)
      }
    let change: HeadingChange? = target.flatMap { relocation.headings[$0] }
    let heading: String? = address.heading.flatMap { change?.respell($0, isWiki: address.isWiki) }
    var parts: [(range: Range<Int>, text: String)] = []
    if let path, !path.isIdentical(to: address.path) { parts.append((pathRange, path)) }
    if let heading, let range = link.headingRange, !heading.isIdentical(to: address.heading ?? "") {
      parts.append((range, heading))
    }
    // A name that a sentence reads by stays in it, unless that name is what changes.
    if path != nil, let target, relocation.titles[target] == nil, before.file(for: address, from: note) == nil,
      !link.isEmbed, source.bytes[link.range].offset(of: "|") == nil
    {
      let isInTable: Bool =
        source.bytes[source.bytes.lineStart(at: link.range.lowerBound)...].first { !$0.isBlank } == "|"
      let end: Int = link.range.upperBound - 2
      parts.append((end..<end, (isInTable ? "\\|" : "|") + link.text))
    }
    return try link.splices(replacing: parts, in: source.bytes)
  }

  /// Whether an address that leads to an attachment will no longer do so.
  func breaks(_ address: LinkAddress, in note: TreePath) -> Bool {
    guard let file = before.resolve(address, from: note), Note.isAttachment(file) else { return false }
    return after.resolve(address, from: moves[note] ?? note) != moves[file] ?? file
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
    let isByName: Bool = before.file(for: address, from: note) == nil
    if isByName || old.name.isIdentical(to: new.name), leadsThere(address.path) { return nil }

    let written = TreePath(isByName ? old.stem : address.path)
    let omitsExtension: Bool = Folding.key(written.name) != Folding.key(old.name)
    let candidates: [String] = (omitsExtension ? [new.parent.appending(new.stem), new] : [new]).flatMap { file in
      let relative: String = LinkAddress.relativePath(to: file.components, from: home.parent)
      let dotted: String = TreePath(relative).components.first == ".." ? relative : "./" + relative
      if written.description.utf8.first == "/" { return ["/\(file)"] }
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
    guard !address.isWiki, Self.isRelativePath(address.path, from: old, among: files) else { return nil }
    var components: [String] = old.components
    for name in TreePath(address.path).components where name != "." {
      if name == "..", components.last ?? ".." != ".." { components.removeLast() } else { components.append(name) }
    }
    let place = TreePath(components.joined(separator: "/"))
    let moved: TreePath? = (place.ancestors + [place]).first { relocation.folders[$0] != nil }
    guard old != new || moved != nil else { return nil }
    if let moved {
      components.replaceSubrange(..<moved.components.count, with: relocation.folders[moved]?.components ?? [])
    }
    // A link within what moves needs no change.
    guard new.resolving(address.path)?.components != components else { return nil }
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
