/// Simplenote's export: `source/notes.json` with all notes, below a copy of each as a text file.
enum Simplenote: FileReader {
  static let format: ImportFormat = .simplenote
  static let isUnmistakable: Bool = true
  private static let knownKeys: [String] = [
    "id", "content", "creationDate", "lastModified", "markdown", "pinned", "tags", "publicURL",
  ]
  private static let linkStart: String = "simplenote://note/"

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    start.hasPrefix("{") && ["\"activenotes\"", "\"trashednotes\""].contains(where: start.containsBytes)
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let json: LooseJSON = try file.json(for: &intake)
    let active: [LooseJSON] = json["activeNotes"].elements
    let trashed: [LooseJSON] = json["trashedNotes"].elements
    let isBelowCopies: Bool = file.path.parent.name == "source"
    if isBelowCopies { claimCopies(of: active + trashed, above: file, in: &intake) }
    intake.drop(keysOf: json, otherThan: ["activeNotes", "trashedNotes"], of: file.name)
    for (index, value) in (active + trashed).enumerated() {
      try intake.report(index, of: active.count + trashed.count)
      let lines: [String] = Array((value["content"].string ?? "").textLines.drop { $0.trimmed.isEmpty })
      let name: String = lines.first.map { String($0.singleSpaced.prefix(60)) } ?? "note \(index + 1) of \(file.name)"
      if index >= active.count {
        intake.leaveOut(name, because: Cause.trashed)
      } else if value["content"].string == nil {
        intake.leaveOut(name, because: Cause.noText(under: ["content"], found: value.members.keys.sorted()))
      } else {
        read(value, lines: lines, name: name, folders: file.folders.dropLast(isBelowCopies ? 1 : 0), into: &intake)
      }
    }
  }

  private static func read(
    _ value: LooseJSON, lines: [String], name: String, folders: [String], into intake: inout Intake
  ) {
    let links: [String] = lines.flatMap { $0.fields(separatedBy: "() ") }.filter { $0.hasPrefix(linkStart) }
    // Checklists and links between notes work in Simplenote without its switch for Markdown.
    let isMarkdown: Bool = value["markdown"].isTrue || !links.isEmpty
    let first: String = lines.first?.singleSpaced ?? ""
    let hasMarkup: Bool = isMarkdown && first.utf8.contains { $0.isOne(of: "#*_`[|<>~") }
    let isTitle: Bool = first.count <= 100 && !first.hasPrefix("- ") && !hasMarkup
    let text: String = lines.dropFirst(isTitle ? 1 : 0).drop { $0.trimmed.isEmpty }.joined(separator: "\n")
    let tags: [String] = value["tags"].elements.compactMap(\.string)
    var draft = NoteDraft(
      id: value["id"].string.map(id(of:)) ?? intake.id(from: format.name, first, text), title: isTitle ? first : "",
      body: isMarkdown ? text : PlainText.markdown(text, tags: tags, hasBoxes: true),
      created: intake.date(value["creationDate"].string, of: name),
      modified: intake.date(value["lastModified"].string, of: name), tags: tags, isPinned: value["pinned"].isTrue)
    if let url = value["publicURL"].string?.nonEmpty { draft.extra = [("published", url)] }
    intake.drop(keysOf: value, otherThan: knownKeys, of: name)

    var note = ImportedNote(draft, folders: folders)
    if first.hasPrefix("#") { note.fileName = PortableName.stem(for: String(first.drop { $0 == "#" }).trimmed) + ".md" }
    note.hasOwnID = value["id"].string != nil
    for link in links { note.linkedIDs[link] = id(of: String(link.dropFirst(linkStart.count))) }
    intake.add(note)
  }

  private static func id(of text: String) -> Note.ID {
    Note.ID(uuid: text) ?? Note.ID(hex: text.utf8) ?? Note.ID(hashing: "simplenote\0" + text)
  }

  /// Claims the text files that start as a note does, and tells of any that goes on otherwise. The rest are notes too.
  private static func claimCopies(of notes: [LooseJSON], above file: SourceFile, in intake: inout Intake) {
    func firstLine(of text: String) -> String { text.trimmed.textLines.first?.singleSpaced ?? "" }
    var texts: [String: Set<String>] = [:]
    for note in notes {
      let content: String = note["content"].string ?? ""
      let tags: String = note["tags"].elements.compactMap(\.string).joined(separator: ", ")
      for text in [content, "\(content)\n\nTags:\n\(tags)"] {
        texts[firstLine(of: text), default: []].insert(text.singleSpaced)
      }
    }
    let top: TreePath = file.path.parent.parent
    for item in [top, top.appending("trash")].flatMap({ (try? file.tree.children(of: $0)) ?? [] }) {
      guard item.path.extension == "txt", let bytes = try? file.tree.bytes(at: item.path) else { continue }
      let text: String = Charset.decode(bytes)
      guard let originals = texts[firstLine(of: text)] else { continue }
      intake.claimed.insert(item.path)
      if !originals.contains(text.singleSpaced) {
        intake.leaveOut(item.path.name, because: Cause.differs(from: file.name))
      }
    }
  }
}
