/// A TextBundle: a folder with `text.md`, `info.json` and assets. TextPacks and Bear's backups are archives of them.
struct TextBundle {
  private static let bearKey: String = "net.shinyfrog.bear"
  private static let standardKeys: Set<String> = [
    "version", "type", "transient", "creatorURL", "creatorIdentifier", "sourceURL", bearKey,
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

  func read(folders: [String], into intake: inout Intake) throws {
    let entries: [PlacedEntry] = try tree.walk(path) { !Intake.isLitter($0.path) }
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
      intake.leaveOut(name, because: Omission.unreadableInfo(error.description))
    }
    let bear: LooseJSON = info[Self.bearKey]
    if bear != .null { intake.claimed.formUnion(["tags.json", "backup.json"].map(path.parent.appending)) }
    guard !bear["trashed"].isTrue else { return intake.leaveOut(name, because: Omission.trashed) }
    guard !bear["encrypted"].isTrue else { return intake.leaveOut(name, because: Omission.encrypted) }
    let preferred: [PlacedEntry] = Self.textNames.flatMap { name in texts.filter { $0.path.name == name } }
    guard let file = (preferred + texts).first else {
      return intake.leaveOut(name, because: Omission.noText)
    }

    let text: String = try markdown(of: file.path)
    let parsed: Note = try Note(reading: FileContent(text.utf8), limits: intake.limits)
    let stem: String = TreePath(name).extension.isEmpty ? name : TreePath(name).stem
    var draft: NoteDraft = NoteDraft(
      id: parsed.uniqueID ?? Note.ID(uuid: bear["uniqueIdentifier"].string)
        ?? intake.id(from: "textbundle", stem, text),
      title: "", body: parsed.body, created: intake.date(bear["creationDate"].string, of: name),
      modified: intake.date(bear["modificationDate"].string, of: name) ?? file.entry.modified,
      tags: bear == .null ? [] : Self.spacedTags(in: parsed.body, limits: intake.limits),
      isArchived: bear["archived"].isTrue,
      isPinned: bear["pinned"].isTrue)
    let foreign: [String: LooseJSON] = info.members.filter { !Self.standardKeys.contains($0.key) }
    if !foreign.isEmpty { draft.extra = [("textbundle", String(utf8: try JSON.encode(foreign)))] }

    var note: ImportedNote = ImportedNote(draft, folders: folders.filter { TreePath($0).extension != "bear2bk" })
    (note.fileName, note.origin) = (PortableName.fileName(stem) + ".md", scope.appending(file.path.description))
    note.frontMatter = String(utf8: text.utf8.dropLast(parsed.body.utf8.count))
    for asset in files where asset.path != file.path && asset.path != infoPath {
      try intake.attempt(name) { _ in
        let content: FileContent = try tree.content(at: asset.path).verified()
        note.attachments.append(
          .init(reference: asset.path.relative(to: path).description, name: asset.path.name, content: content))
      }
    }
    let present: Set<String> = Set(note.attachments.map(\.reference))
    for reference in Relinker.references(in: draft.body, limits: intake.limits)
    where reference.hasPrefix("assets/") && !present.contains(reference) {
      intake.leaveOut(name, because: Omission.missingAttachment(reference))
    }
    intake.add(note)
  }

  private func markdown(of file: TreePath) throws -> String {
    let bytes: Bytes = try tree.bytes(at: file)
    guard ["html", "htm"].contains(file.extension.lowercased()) else { return TextEncoding.text(of: bytes) }
    return HTMLConverter.markdown(of: MarkupNode(try Markup.html(bytes, file: name), limits: tree.limits))
  }

  /// Bear's tags of the form `#two words#`, which no other app reads in the text.
  private static func spacedTags(in body: String, limits: Limits) -> [String] {
    var tags: [String] = []
    try? Markdown.parse(Bytes(body.utf8), file: "", limits: limits) { event in
      guard case .text(let text) = event, text.kind == .normal else { return }
      let parts: [ArraySlice<UInt8>] = text.bytes.split(separator: UInt8(ascii: "#"), omittingEmptySubsequences: false)
      for index in parts.indices.dropFirst().dropLast() {
        let opens: Bool = parts[index - 1].last?.isSpace ?? (index == 1)
        let isTight: Bool = parts[index].first?.isSpace == false && parts[index].last?.isSpace == false
        if opens && isTight && parts[index].contains(32) { tags.append(String(utf8: parts[index])) }
      }
    }
    return tags
  }
}
