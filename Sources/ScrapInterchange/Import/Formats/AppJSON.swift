/// Notes and checklists as simple Swift apps write them with `JSONEncoder`, and Scrap's own JSON export.
enum AppJSON: FileReader {
  static let format: ImportFormat = .json
  static let isUnmistakable: Bool = false

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    guard file.suffix != "txt", start.hasPrefix("[") || start.hasPrefix("{") else { return false }
    func has(_ keys: String...) -> Bool { keys.contains { start.containsBytes("\"\($0)\"") } }
    return has("text", "body", "ischecked") && has("id", "title") || file.suffix == "checklist"
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let json: LooseJSON = try file.json()
    let values: [LooseJSON] =
      json.members.isEmpty ? json.elements : json["notes"] == .null ? [json] : json["notes"].elements
    for (index, value) in values.enumerated() {
      try intake.report(index, of: values.count)
      if value["text"].string != nil || value["body"].string != nil || value["items"] != .null
        || value["title"].string != nil
      {
        try read(value, in: file, into: &intake)
      } else {
        intake.leaveOut("entry \(index + 1) of \(file.name)", because: Cause.notANote)
      }
    }
  }

  private static func read(_ value: LooseJSON, in file: SourceFile, into intake: inout Intake) throws {
    let items: [String] = value["items"].elements.map {
      MarkdownText.item($0["title"].string ?? $0["text"].string ?? $0.string ?? "", isChecked: $0["isChecked"].isTrue)
    }
    var draft: NoteDraft = NoteDraft(
      title: value["title"].string?.singleSpaced ?? (value["items"] == .null ? "" : file.path.stem),
      body: value["text"].string ?? value["body"].string ?? "", tags: value["tags"].elements.compactMap(\.string),
      url: value["url"].string, isArchived: value["isArchived"].isTrue, isPinned: value["isPinned"].isTrue)
    draft.created = date(value["created"], of: draft.title, into: &intake)
    draft.modified = date(value["modified"], of: draft.title, into: &intake) ?? draft.created ?? file.modified
    if !items.isEmpty { draft.body += (draft.body.isEmpty ? "" : "\n\n") + items.joined(separator: "\n") }

    let path: TreePath? = value["path"].string.map { TreePath($0) }.flatMap { Note.isNote($0) ? $0 : nil }
    // An id that only stands for a path is shared by unrelated notes.
    let id: Note.ID? = Note.ID(uuid: value["id"].string).flatMap {
      $0 == path.map(Note.ID.init(derivedFrom:)) ? nil : $0
    }
    draft.id = id ?? intake.id(from: format.name, path?.description ?? "", draft.title, draft.body)

    let firstLine: String = String(utf8: draft.body.utf8.prefix { !$0.isLineEnd })
    let startsWithTitle: Bool = !draft.title.isEmpty && firstLine.singleSpaced == draft.title
    guard let path else {
      if startsWithTitle {
        draft.body = String(utf8: draft.body.utf8.dropFirst(firstLine.utf8.count).drop(while: \.isLineEnd))
      }
      return intake.add(ImportedNote(draft, folders: file.folders))
    }
    // Scrap's own export: what the file's name or text says is not repeated in the front matter.
    let plain: Note = Note(NoteText(Bytes(draft.body.utf8), limits: intake.limits), modified: .distantPast)
    draft.tags.removeAll(where: Set(plain.tags).contains)
    if draft.title == path.stem || startsWithTitle && path.extension.lowercased() == "txt" { draft.title = "" }
    var note: ImportedNote = ImportedNote(draft, folders: file.folders + path.parent.components)
    note.fileName = PortableName.fileName(path.stem) + "." + path.extension
    intake.add(note)
  }

  /// `JSONEncoder` counts seconds from 2001. A count that would reach the late 2030s must be from 1970.
  private static func date(_ value: LooseJSON, of name: String, into intake: inout Intake) -> Date? {
    guard let count = value.number else { return intake.date(value.string?.nonEmpty, of: name) }
    return abs(count) < 1.2e9 ? Date(timeIntervalSinceReferenceDate: count) : DateReader.date(count: count)
  }
}
