/// One note of Google Keep's Takeout: a JSON file beside its attachments and a copy of itself in HTML.
enum GoogleKeep: FileReader {
  static let format: ImportFormat = .keep
  static let isUnmistakable: Bool = true

  static func recognizes(_ file: SourceFile, start: String) -> Bool {
    start.hasPrefix("{")
      && ["\"usereditedtimestampusec\"", "\"textcontent\"", "\"listcontent\""].contains(where: start.containsBytes)
  }

  static func read(_ file: SourceFile, into intake: inout Intake) throws {
    let folder: TreePath = file.path.parent
    intake.claimed.formUnion([
      folder.appending(file.path.stem + ".html"), folder.appending("Labels.txt"),
      folder.parent.appending("archive_browser.html"),
    ])
    let json: LooseJSON = try file.json()
    guard ["textContent", "listContent", "userEditedTimestampUsec"].contains(where: { json[$0] != .null }) else {
      throw ScrapError.notInFormat(file.name, format)
    }
    let title: String = json["title"].string?.singleSpaced ?? ""
    let name: String = title.nonEmpty ?? file.name
    let wanted: [String] = json["attachments"].elements.compactMap { $0["filePath"].string }.map { TreePath($0).name }
    let found: [TreePath?] = wanted.map { attachment(named: $0, beside: file) }
    intake.claimed.formUnion(found.compactMap(\.self))
    guard !json["isTrashed"].isTrue else { return intake.leaveOut(name, because: Cause.trashed) }

    var draft: NoteDraft = NoteDraft(
      title: title, body: body(of: json), tags: json["labels"].elements.compactMap { $0["name"].string },
      isArchived: json["isArchived"].isTrue, isPinned: json["isPinned"].isTrue)
    draft.modified = json["userEditedTimestampUsec"].number.flatMap(DateReader.date(count:))
    draft.created = json["createdTimestampUsec"].number.flatMap(DateReader.date(count:)) ?? draft.modified
    draft.id = intake.id(from: format.name, draft.created?.iso8601 ?? "", title, draft.body)
    if let color = json["color"].string?.trimmed.lowercased(), color != "default" { draft.extra = [("color", color)] }

    // Takeout's folders are not the user's: Keep has none.
    var note: ImportedNote = ImportedNote(draft, folders: [])
    for (reference, path) in zip(wanted, found) {
      guard let path else {
        intake.leaveOut(name, because: Cause.missingAttachment(reference))
        continue
      }
      try intake.attempt(name) { _ in
        note.attachments.append(
          .init(reference: reference, name: path.name, content: try file.tree.content(at: path).verified()))
      }
    }
    intake.add(note)
  }

  private static func body(of json: LooseJSON) -> String {
    let text: String = json["textContent"].string?.textLines.joined(separator: "\n") ?? ""
    let items: [String] = json["listContent"].elements.map {
      MarkdownText.item($0["text"].string ?? "", isChecked: $0["isChecked"].isTrue)
    }
    let links: [String] = json["annotations"].elements.compactMap { annotation in
      annotation["url"].string.map { url in
        MarkdownText.link(annotation["title"].string?.nonEmpty ?? url, to: MarkdownText.destination(url))
      }
    }
    return ([text, items.joined(separator: "\n")] + links).filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  /// Takeout often gives a file another extension than the note says.
  private static func attachment(named name: String, beside file: SourceFile) -> TreePath? {
    let others: [String] = ["jpg", "jpeg", "png", "gif", "webp", "3gp", "3gpp", "aac", "m4a", "amr", "awb", "mp3"]
    return ([name] + others.map { TreePath(name).stem + "." + $0 }).lazy.map(file.path.parent.appending)
      .first { (try? file.tree.content(at: $0)) != nil }
  }
}
