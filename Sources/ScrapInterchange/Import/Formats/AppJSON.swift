/// Notes and checklists as simple Swift apps write them with `JSONEncoder`, and Scrap's own JSON export.
enum AppJSON: FileReader {
  static let format: ImportFormat = .json
  static let isUnmistakable: Bool = false

  /// The keys that may hold a note's text, and an item's after `title`.
  private static let textKeys: [String] = ["text", "body", "content"]
  /// The other keys of a note that are read, and those of Scrap's own that follow from the text.
  private static let noteKeys: [String] = [
    "id", "title", "items", "tags", "url", "isArchived", "isPinned", "created", "modified", "path", "frontMatter",
    "checklist", "preview", "revision",
  ]

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    guard file.suffix != "txt", start.hasPrefix("[") || start.hasPrefix("{") else { return false }
    func hasKeys(_ text: String) -> Bool {
      [textKeys + ["ischecked"], ["id", "title"]].allSatisfy { $0.contains { text.containsBytes("\"\($0)\"") } }
    }
    // One long text may put the other keys anywhere.
    return file.suffix == "checklist" || hasKeys(start)
      || (try? file.bytes()).map { hasKeys(String(utf8: Charset.decode($0).utf8.map(\.asciiLowercased))) } == true
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let json: LooseJSON = try file.json(for: &intake)
    let values: [LooseJSON] = json.members.isEmpty ? json.elements : json["notes"].array ?? [json]
    for (index, value) in values.enumerated() {
      try intake.report(index, of: values.count)
      let place: String = !json.members.isEmpty && values.count == 1 ? file.name : "entry \(index + 1) of \(file.name)"
      let name: String = value["title"].string?.singleSpaced.nonEmpty ?? place
      let text: String? = text(of: value, under: textKeys)
      let entries: [LooseJSON] = value["items"].elements
      let titles: [String?] = entries.map { $0.string ?? Self.text(of: $0, under: ["title"] + textKeys) }
      let items: [String] = zip(titles, entries).compactMap { title, entry in
        title.map { MarkdownText.item($0, isChecked: entry["isChecked"].isTrue) }
      }
      guard text != nil || !items.isEmpty || value["items"] == .array([]) else {
        intake.leaveOut(name, because: cause(of: value, lacking: textKeys + ["items"]))
        continue
      }
      for (number, title) in titles.enumerated() where title == nil {
        intake.leaveOut(
          "item \(number + 1) of \(name)", because: cause(of: entries[number], lacking: ["title"] + textKeys))
      }
      intake.drop(keysOf: value, otherThan: noteKeys + textKeys.filter { value[$0].string == text }, of: name)
      for (title, entry) in zip(titles, entries) where title != nil {
        intake.drop(keysOf: entry, otherThan: ["id", "key", "title", "isChecked"] + textKeys, of: name)
      }
      let parts: [String] = [text ?? "", items.joined(separator: "\n")].filter { !$0.isEmpty }
      read(value, body: parts.joined(separator: "\n\n"), in: file, into: &intake)
    }
  }

  private static func text(of value: LooseJSON, under keys: [String]) -> String? {
    let texts: [String] = keys.compactMap { value[$0].string }
    return texts.first { !$0.isEmpty } ?? texts.first
  }

  private static func cause(of value: LooseJSON, lacking keys: [String]) -> String {
    value.members.isEmpty ? Cause.notANote : Cause.noText(under: keys, found: value.members.keys.sorted())
  }

  private static func read(_ value: LooseJSON, body: String, in file: SourceFile, into intake: inout Intake) {
    var draft = NoteDraft(
      title: value["title"].string?.singleSpaced ?? (value["items"] == .null ? "" : file.path.stem),
      body: body, tags: value["tags"].elements.compactMap(\.string),
      url: value["url"].string, isArchived: value["isArchived"].isTrue, isPinned: value["isPinned"].isTrue)
    draft.created = date(value["created"], of: draft.title, into: &intake)
    draft.modified = date(value["modified"], of: draft.title, into: &intake) ?? draft.created ?? file.modified

    let path: TreePath? = value["path"].string.map { TreePath($0) }.flatMap { Note.isNote($0) ? $0 : nil }
    // Front matter that does not end where the body starts is just more text.
    let whole: String = (path == nil ? "" : value["frontMatter"].string ?? "") + body
    let parsed: NoteText? = whole == body ? nil : NoteText(whole, limits: intake.limits)
    if let parsed { draft.body = String(utf8: parsed.body) }
    // An id that only stands for a path is shared by unrelated notes.
    let id: Note.ID? = Note.ID(uuid: value["id"].string).flatMap {
      $0 == path.map(Note.ID.init(derivedFrom:)) ? nil : $0
    }
    draft.id = parsed?.uniqueID ?? id ?? intake.id(from: format.name, path?.description ?? "", draft.title, whole)

    let firstLine = String(utf8: draft.body.utf8.prefix { !$0.isLineEnd })
    let startsWithTitle: Bool = !draft.title.isEmpty && firstLine.singleSpaced == draft.title
    guard let path else {
      if startsWithTitle {
        draft.body = String(utf8: draft.body.utf8.dropFirst(firstLine.utf8.count).drop(while: \.isLineEnd))
      }
      return intake.add(ImportedNote(draft, folders: file.folders))
    }
    // Scrap's own export: what the file's name or text says is not repeated in the front matter.
    let plain = Note(NoteText(draft.body, limits: intake.limits), modified: .distantPast)
    draft.tags.removeAll(where: Set(plain.tags).contains)
    if draft.title == path.stem || startsWithTitle && path.extension.lowercased() == "txt" { draft.title = "" }
    var note = ImportedNote(draft, folders: file.folders + path.parent.components)
    note.fileName = PortableName.fileName(path.stem) + "." + path.extension
    note.frontMatter = parsed?.head ?? ""
    note.original = NoteText.original(at: path, text: whole).description
    intake.add(note)
  }

  /// `JSONEncoder` counts seconds from 2001. A count that would reach the late 2030s must be from 1970.
  private static func date(_ value: LooseJSON, of name: String, into intake: inout Intake) -> Date? {
    guard let count = value.number else { return intake.date(value.string?.nonEmpty, of: name) }
    return abs(count) < 1.2e9 ? Date(timeIntervalSinceReferenceDate: count) : DateReader.date(count: count)
  }
}
