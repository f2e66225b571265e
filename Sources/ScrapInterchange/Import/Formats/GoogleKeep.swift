/// One note of Google Keep's Takeout: a JSON file beside its attachments and a copy of itself in HTML.
enum GoogleKeep: FileReader {
  static let format: ImportFormat = .keep
  static let isUnmistakable: Bool = true
  private static let knownKeys: [String] = [
    "title", "textContent", "textContentHtml", "listContent", "labels", "color", "isPinned", "isArchived", "isTrashed",
    "attachments", "annotations", "createdTimestampUsec", "userEditedTimestampUsec",
  ]

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    start.hasPrefix("{")
      && ["\"usereditedtimestampusec\"", "\"textcontent\"", "\"listcontent\""].contains(where: start.containsBytes)
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let folder: TreePath = file.path.parent
    let companions: [TreePath] = [
      folder.appending(file.path.stem + ".html"), folder.appending("Labels.txt"),
      folder.parent.appending("archive_browser.html"),
    ]
    intake.claimed.formUnion(companions)
    let json: LooseJSON = try file.json(for: &intake)
    guard ["textContent", "listContent", "userEditedTimestampUsec"].contains(where: { json[$0] != .null }) else {
      throw ScrapError.notInFormat(file.name, format)
    }
    let title: String = json["title"].string?.singleSpaced ?? ""
    let name: String = title.nonEmpty ?? file.name
    let wanted: [String] = json["attachments"].elements.compactMap { $0["filePath"].string }.map { TreePath($0).name }
    let found: [PlacedEntry?] = wanted.map { reference in
      spellings(of: reference).lazy.map(folder.appending).compactMap { path in
        (try? file.tree.entry(at: path)).flatMap { $0.content == nil ? nil : PlacedEntry(path, $0) }
      }.first
    }
    intake.claimed.formUnion(found.compactMap { $0?.path })
    intake.takeout.claimedNames.formUnion(companions.map(\.name) + wanted.flatMap(spellings))
    guard !json["isTrashed"].isTrue else { return intake.leaveOut(name, because: Cause.trashed) }

    let labels: [String] = json["labels"].elements.compactMap { $0["name"].string }
    var dropped: Set<String> = []
    let body: String = body(of: json, labels: labels, dropped: &dropped, limits: intake.limits)
    intake.drop(dropped, of: name)
    intake.drop(keysOf: json, otherThan: knownKeys, of: name)
    for item in json["listContent"].elements {
      intake.drop(keysOf: item, otherThan: ["text", "textHtml", "isChecked"], of: name)
    }
    for link in json["annotations"].elements {
      intake.drop(keysOf: link, otherThan: ["url", "title", "source"], of: name)
    }
    var draft = NoteDraft(
      title: title, body: body, tags: labels, isArchived: json["isArchived"].isTrue,
      isPinned: json["isPinned"].isTrue)
    draft.modified = json["userEditedTimestampUsec"].number.flatMap(DateReader.date(count:))
    draft.created = json["createdTimestampUsec"].number.flatMap(DateReader.date(count:)) ?? draft.modified
    // The id comes from the source and not from its Markdown, so that it outlasts any change to the conversion.
    draft.id = intake.id(from: format.name, draft.created?.iso8601 ?? "", title, fingerprint(of: json))
    if let color = json["color"].string?.trimmed.lowercased(), color != "default" { draft.extra = [("color", color)] }

    // Takeout's folders are not the user's: Keep has none.
    var note = ImportedNote(draft, folders: [])
    note.tellsStates = true
    let entry = Takeout.Entry(note: note, name: name, files: Array(zip(wanted, found)))
    if found.allSatisfy({ $0 != nil }) { try add(entry, to: &intake) } else { intake.takeout.waiting.append(entry) }
  }

  /// Adds the notes that waited, with those of their attachments that any source has left over.
  static func finish(_ intake: inout Intake) throws {
    guard !intake.takeout.waiting.isEmpty else { return }
    let strays: [String: [PlacedEntry]] = Dictionary(
      grouping: intake.leftovers.flatMap(\.files).filter { $0.entry.content != nil }, by: \.path.name)
    for var entry in intake.takeout.waiting {
      entry.files = entry.files.map { reference, file in
        (reference, file ?? spellings(of: reference).compactMap { strays[$0]?.first }.first)
      }
      try add(entry, to: &intake)
    }
    intake.takeout.waiting = []
  }

  private static func add(_ entry: Takeout.Entry, to intake: inout Intake) throws {
    var note: ImportedNote = entry.note
    for (reference, file) in entry.files {
      guard let file, let content = file.entry.content else {
        intake.leaveOut(entry.name, because: Cause.missingAttachment(reference))
        continue
      }
      try intake.attempt(entry.name) { _ in
        let verified: FileContent = try content.verified()
        let digest: Digest = try verified.digest()
        note.attachments.append(.init(reference: reference, name: file.path.name, content: verified))
        note.draft.id = note.draft.id.map { Note.ID(hashing: "\($0)\0\(digest)") }
      }
    }
    intake.add(note)
  }

  /// The words, ticks and addresses of a note, whatever its line ends.
  private static func fingerprint(of json: LooseJSON) -> String {
    let items: [String] = json["listContent"].elements.map { "\($0["isChecked"].isTrue) \($0["text"].string ?? "")" }
    let addresses: [String] = json["annotations"].elements.compactMap { $0["url"].string }
    return ([json["textContent"].string ?? ""] + items + addresses).map(\.singleSpaced).joined(separator: "\0")
  }

  private static func body(of json: LooseJSON, labels: [String], dropped: inout Set<String>, limits: Limits) -> String {
    /// Keep gives a text twice. The HTML is taken only if it has formatting, and the same words.
    func markdown(_ plain: String, html: LooseJSON) -> String {
      guard let events = try? Markup.html(html.string ?? "", file: "") else {
        dropped.insert(Dropped.formatting)
        return PlainText.markdown(plain, tags: labels)
      }
      let root: MarkupNode = asLines(MarkupNode(events, limits: limits))
      // Keep writes its own font and colour on every word.
      dropped.formUnion(root.lostFormatting.intersection([Dropped.underlining]))
      let styled: [MarkupNode] = root.descendants {
        HTMLConverter.headings.contains($0.name) || !HTMLConverter.Style().applying($0).emphasis.isEmpty
      }
      let hasSameWords: Bool = root.text.filter { !$0.isWhitespace } == plain.filter { !$0.isWhitespace }
      if !styled.isEmpty && hasSameWords { return HTMLConverter.markdown(of: root).trimmed }
      if !styled.isEmpty { dropped.insert(Dropped.formatting) }
      return PlainText.markdown(plain, tags: labels)
    }
    let text: String = markdown(json["textContent"].string ?? "", html: json["textContentHtml"])
    let items: [String] = json["listContent"].elements.map {
      MarkdownText.item(
        markdown($0["text"].string?.singleSpaced ?? "", html: $0["textHtml"]), isChecked: $0["isChecked"].isTrue)
    }
    let links: [String] = json["annotations"].elements.compactMap { annotation in
      annotation["url"].string.map { url in
        MarkdownText.link(annotation["title"].string?.nonEmpty ?? url, to: MarkdownText.destination(url))
      }
    }
    return ([text, items.joined(separator: "\n")] + links).filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  /// Keep's paragraphs are lines, and so are the line ends within them.
  private static func asLines(_ original: MarkupNode) -> MarkupNode {
    var node: MarkupNode = original
    node.children = node.children.flatMap { child in
      child.ownText.isEmpty || node.name == "body" ? [asLines(child)] : MarkupNode.lines(child.ownText)
    }
    return node.name == "p" ? MarkupNode("div", node.text.trimmed.isEmpty ? [MarkupNode("br")] : node.children) : node
  }

  /// Takeout often gives a file another extension than the note says.
  private static func spellings(of name: String) -> [String] {
    let others: [String] = ["jpg", "jpeg", "png", "gif", "webp", "3gp", "3gpp", "aac", "m4a", "amr", "awb", "mp3"]
    return [name] + others.map { TreePath(name).stem + "." + $0 }
  }
}
