/// A TextBundle: a folder with `text.md`, `info.json` and assets. TextPacks and Bear's backups are archives of them.
struct TextBundle {
  /// The key of the front matter that holds other apps' keys of `info.json`, as JSON.
  static let foreignKey: String = "textbundle"
  /// The key of `info.json` by which a document knows its own export.
  static let ownKey: String = "org.scrap"
  private static let bearKey: String = "net.shinyfrog.bear"
  private static let standardKeys: Set<String> = [
    "version", "type", "transient", "creatorURL", "creatorIdentifier", "sourceURL", bearKey, ownKey,
  ]
  private static let textNames: [String] = ["text.md", "text.markdown", "text.txt"]

  let tree: FileTree
  let path: TreePath
  /// The name of the folder, or of the archive whose top it is.
  let name: String
  /// Stands for the tree, so that paths in it differ from those in any other.
  let scope: TreePath

  static func isBundle(_ folder: TreePath, in tree: FileTree, rootName: String = "") -> Bool {
    func holds(_ name: String) -> Bool { (try? tree.content(at: folder.appending(name))) != nil }
    let isNamedSo: Bool = (folder.isRoot ? TreePath(rootName) : folder).extension.lowercased() == "textbundle"
    let hasText: Bool = textNames.contains(where: holds)
    if isNamedSo { return hasText || holds("info.json") }
    guard hasText, let bytes = try? tree.bytes(at: folder.appending("info.json")) else { return false }
    return (try? LooseJSON(bytes, file: "", limits: tree.limits))?["version"].number != nil
  }

  /// Stands for a bundle's text and the content of its assets.
  static func digest(ofText text: String, assets: [FileContent]) throws -> Digest {
    Digest(of: Bytes((try [text] + assets.map { try $0.digest().description }.sorted()).joined(separator: "\0").utf8))
  }

  func read(folders: [String], into intake: inout Intake) throws {
    let entries: [PlacedEntry] = try tree.walk(path) { !$0.path.isLitter }
    intake.claimed.formUnion(entries.map(\.path))
    let files: [PlacedEntry] = entries.filter { $0.entry.content != nil }
    let texts: [PlacedEntry] = files.filter { $0.path.parent == path && $0.path.stem.lowercased() == "text" }
    let infoPath: TreePath = path.appending("info.json")
    var info: LooseJSON = .null
    do {
      if try tree.entry(at: infoPath) != nil {
        info = try LooseJSON(tree.bytes(at: infoPath), file: "info.json", limits: tree.limits)
      }
    } catch let error as ScrapError {
      intake.leaveOut(name, because: Cause.unreadableInfo(error.description))
    }
    let bear: LooseJSON = info[Self.bearKey]
    if bear != .null { intake.claimed.formUnion(["tags.json", "backup.json"].map(path.parent.appending)) }
    guard !bear["trashed"].isTrue else { return intake.leaveOut(name, because: Cause.trashed) }
    guard !bear["encrypted"].isTrue else { return intake.leaveOut(name, because: Cause.encrypted) }
    let preferred: [PlacedEntry] = Self.textNames.flatMap { name in texts.filter { $0.path.name == name } }
    guard let file = (preferred + texts).first else {
      return intake.leaveOut(name, because: Cause.noText)
    }

    var attachments: [ImportedNote.Attachment] = []
    for asset in files where asset.path != file.path && asset.path != infoPath {
      try intake.attempt(name) { _ in
        let content: FileContent = try tree.content(at: asset.path).verified()
        attachments.append(
          .init(reference: asset.path.relative(to: path).description, name: asset.path.name, content: content))
      }
    }
    let bytes: Bytes = try tree.bytes(at: file.path)
    let isHTML: Bool = ["html", "htm"].contains(file.path.extension.lowercased())
    let source: String = intake.decode(bytes, declared: isHTML ? Charset.named(inPage: bytes) : nil, from: name)
    let html: MarkupNode? = isHTML ? MarkupNode(try Markup.html(source, file: name), limits: tree.limits) : nil
    let text: String = html.map { intake.markdown(of: $0, in: name) } ?? source
    if info["sourceURL"].string?.nonEmpty != nil { intake.drop([Dropped.field("sourceURL")], of: name) }
    let digest: String = try Self.digest(ofText: source, assets: attachments.map(\.content)).description
    let parsed = NoteText(text, limits: intake.limits)
    var body = Bytes(parsed.body)
    let tags: [String] = bear == .null ? [] : Self.takeSpacedTags(from: &body, limits: intake.limits)
    let stem: String = TreePath(name).extension.isEmpty ? name : TreePath(name).stem
    var draft = NoteDraft(
      id: parsed.uniqueID ?? Note.ID(uuid: bear["uniqueIdentifier"].string)
        ?? intake.id(from: "textbundle", stem, digest),
      title: "", body: String(utf8: body), created: intake.date(bear["creationDate"].string, of: name),
      modified: intake.date(bear["modificationDate"].string, of: name) ?? file.entry.modified,
      tags: tags, isArchived: bear["archived"].isTrue, isPinned: bear["pinned"].isTrue)
    let foreign: [String: LooseJSON] = info.members.filter { !Self.standardKeys.contains($0.key) }
    if !foreign.isEmpty { draft.extra = [(Self.foreignKey, String(utf8: try JSON.encode(foreign)))] }

    var note = ImportedNote(draft, folders: folders.filter { TreePath($0).extension != "bear2bk" })
    note.fileName = PortableName.fileName(stem) + ".md"
    note.origin = scope.appending(file.path.description)
    note.frontMatter = parsed.head
    note.attachments = attachments
    // Once another app has changed the bundle, it is no longer the note that was exported.
    if info[Self.ownKey]["content"].string == digest { note.original = info[Self.ownKey]["original"].string }
    let present: Set<String> = Set(note.attachments.map(\.reference))
    for reference in parsed.linkAddresses.compactMap({ TreePath.root.resolving($0.path)?.description })
    where reference.hasPrefix("assets/") && !present.contains(reference) {
      intake.leaveOut(name, because: Cause.missingAttachment(reference))
    }
    intake.add(note)
  }

  /// Returns Bear's tags of the form `#two words#`, and escapes each, since others would read it as the tag `two`.
  private static func takeSpacedTags(from body: inout Bytes, limits: Limits) -> [String] {
    var names: [Range<Int>] = []
    var prose: [Range<Int>] = []
    try? Markdown.parse(body, file: "", limits: limits) { event in
      guard case .text(let text) = event, text.kind == .normal, let range = text.range else { return }
      // An entity, or a mark that turns out to be no markup, comes as a text of its own.
      let start: Int = prose.last?.upperBound == range.lowerBound ? prose.removeLast().lowerBound : range.lowerBound
      prose.append(start..<range.upperBound)
    }
    for range in prose {
      let parts: [ArraySlice<UInt8>] = body[range].split(separator: UInt8(ascii: "#"), omittingEmptySubsequences: false)
      for name in parts.dropFirst().dropLast() {
        let opens: Bool = body[..<(name.startIndex - 1)].last?.isSpace != false
        let isTight: Bool = name.first?.isSpace == false && name.last?.isSpace == false
        if opens && isTight && name.contains(32) { names.append(name.indices) }
      }
    }
    defer { body = body.applying(names.map { Splice(at: $0.lowerBound - 1, insert: "\\".utf8) }) }
    return names.map { Markdown.unescape(body[$0]) }
  }
}
