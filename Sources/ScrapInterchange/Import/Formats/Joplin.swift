/// Joplin's export: a file for each note, notebook, tag and attachment, which name each other by id.
///
/// A JEX file is a tar of those, and a RAW export is the same as a folder.
struct Joplin: TreeReader {
  static let format: ImportFormat = .jex

  /// The values of `type_`.
  private enum Kind: String {
    case note = "1"
    case notebook = "2"
    case resource = "4"
    case tag = "5"
    case tagging = "6"
  }

  /// A title, an empty line, a text, an empty line, and then a line for each field.
  private struct Item {
    let file: SourceFile
    let id: Note.ID
    let title: String
    let body: String
    private(set) var fields: [String: String] = [:]

    init?(_ text: String, in file: SourceFile) {
      let lines: [String] = text.textLines
      let end: Int = lines.lastIndex { !$0.trimmed.isEmpty }.map { $0 + 1 } ?? 0
      let start: Int = lines[..<end].lastIndex { $0.trimmed.isEmpty }.map { $0 + 1 } ?? 0
      for line in lines[start..<end] {
        let key: Substring.UTF8View = line.utf8.prefix { $0 != UInt8(ascii: ":") }
        fields[String(utf8: key).trimmed] = String(utf8: line.utf8.dropFirst(key.count + 1)).trimmed.nonEmpty
      }
      guard fields["type_"] != nil, let id = fields["id"].flatMap({ Note.ID(hex: $0.utf8) }) else { return nil }
      self.file = file
      self.id = id
      title = lines[..<start].first?.singleSpaced ?? ""
      body = lines[..<start].dropLast().dropFirst(2).joined(separator: "\n")
    }

    var kind: Kind? { fields["type_"].flatMap(Kind.init) }
    var name: String { title.nonEmpty ?? file.name }

    /// A field's value. Joplin writes a zero for one that is not set.
    subscript(key: String) -> String? { fields[key].flatMap { Double($0) == 0 && $0.utf8.count != 32 ? nil : $0 } }

    func other(_ key: String) -> Note.ID? { fields[key].flatMap { Note.ID(hex: $0.utf8) } }
  }

  /// The fields of a note that are read, and those that are only Joplin's bookkeeping.
  private static let knownFields: Set<String> = [
    "id", "parent_id", "type_", "created_time", "updated_time", "user_created_time", "user_updated_time", "is_conflict",
    "latitude", "longitude", "author", "source_url", "is_todo", "todo_due", "todo_completed", "markup_language",
    "source", "source_application", "order", "is_shared", "share_id", "master_key_id", "conflict_original_id",
  ]
  private static let linkStarts: [String] = [":/", "joplin://x-callback-url/openNote?id="]

  private var items: [Note.ID: Item] = [:]
  private var resources: [Note.ID: SourceFile] = [:]
  private var tags: [Note.ID: [Item]] = [:]
  /// The notebooks, tags and attachments that some note has.
  private var used: Set<Note.ID> = []

  static func read(among files: [SourceFile], isNamed: Bool, into intake: inout Intake) throws {
    var export = Joplin()
    var all: [Item] = []
    for (index, file) in files.enumerated() {
      guard let id = Note.ID(hex: file.path.stem.utf8) else { continue }
      try intake.report(index, of: files.count)
      if file.path.parent.name == "resources" {
        export.resources[id] = file
      } else if file.suffix == "md", let text = try? file.text(for: &intake), let item = Item(text, in: file) {
        intake.claimed.insert(file.path)
        export.items[item.id] = item
        all.append(item)
      }
    }
    for item in all where item.kind == .tagging {
      guard let note = item.other("note_id"), let tag = item.other("tag_id").flatMap({ export.items[$0] }) else {
        continue
      }
      export.tags[note, default: []].append(tag)
    }
    for item in all where item.kind == .note {
      try intake.attempt(item.name) { try export.read(note: item, into: &$0) }
    }
    for item in all { export.finish(item, in: &intake) }
  }

  /// Tells of an item that is not a note, unless it came in with one.
  private func finish(_ item: Item, in intake: inout Intake) {
    if item.kind == .resource, let file = resources[item.id] { intake.claimed.insert(file.path) }
    if item.kind == .notebook && item["icon"] != nil { intake.drop([Dropped.icons], of: item.name) }
    if item.kind == .resource && item["ocr_text"] != nil { intake.drop([Dropped.field("ocr_text")], of: item.name) }
    guard !used.contains(item.id) else { return }
    switch item.kind {
    case .note, .tagging: break
    case .notebook: intake.leaveOut(item.name, because: Cause.emptyFolder)
    case .resource: intake.leaveOut(item.name, because: Cause.unlinked)
    case .tag: intake.leaveOut(item.name, because: Cause.unusedTag)
    case nil: intake.leaveOut(item.name, because: Cause.notANote)
    }
  }

  private mutating func read(note item: Item, into intake: inout Intake) throws {
    let name: String = item.name
    guard item["encryption_applied"] == nil else { return intake.leaveOut(name, because: Cause.encrypted) }
    guard item["deleted_time"] == nil else { return intake.leaveOut(name, because: Cause.trashed) }
    var body: String = item.body
    if item["markup_language"] == "2" {
      body = intake.markdown(of: MarkupNode(try Markup.html(body, file: name), limits: intake.limits), in: name)
    }
    if item["is_todo"] != nil {
      // A note that is itself a to-do starts with an item, so that it is listed among the others.
      let due: String? = intake.date(item["todo_due"], of: name).map {
        MarkdownText.due($0.localTime, showsClock: true)
      }
      let text: String = PlainText.markdown(item.title.nonEmpty ?? "To do", tags: []) + (due ?? "")
      body = MarkdownText.item(text, isChecked: item["todo_completed"] != nil) + (body.isEmpty ? "" : "\n\n" + body)
    }
    let labels: [Item] = tags[item.id, default: []]
    var draft = NoteDraft(
      id: item.id, title: item.title, body: body,
      created: intake.date(item["user_created_time"] ?? item["created_time"], of: name),
      modified: intake.date(item["user_updated_time"] ?? item["updated_time"], of: name),
      tags: labels.map(\.title).sorted())
    let place: String? = (item["latitude"] ?? item["longitude"]).map { _ in
      "\(item["latitude"] ?? "0"), \(item["longitude"] ?? "0")"
    }
    let extra: [(String, String?)] = [
      ("author", item["author"]), ("source", item["source_url"]), ("location", place),
      ("completed", intake.date(item["todo_completed"], of: name)?.iso8601),
    ]
    draft.extra = extra.compactMap { key, value in value.map { (key, $0) } }
    if item["is_conflict"] != nil { draft.flags = ["conflict"] }
    let others: [String] = item.fields.keys.filter { !Self.knownFields.contains($0) && item[$0] != nil }
    intake.drop(others.map(Dropped.field), of: name)

    let notebooks: [Item] = notebooks(around: item, deepest: intake.limits.pathDepth)
    used.formUnion((labels + notebooks).map(\.id))
    var note = ImportedNote(draft, folders: item.file.folders + notebooks.map(\.title))
    note.hasOwnID = true
    for (reference, id) in Self.links(in: item.body) {
      guard let resource = items[id], resource.kind == .resource else {
        note.linkedIDs[reference] = id
        continue
      }
      used.insert(id)
      try intake.attempt(name) { note.attachments += try attachment(resource, as: reference, of: name, for: &$0) }
    }
    intake.add(note)
  }

  /// Outermost first. Notebooks that hold each other end where they repeat.
  private func notebooks(around item: Item, deepest: Int) -> [Item] {
    var chain: [Item] = []
    while chain.count < deepest, let parent = (chain.last ?? item).other("parent_id").flatMap({ items[$0] }),
      parent.kind == .notebook, !chain.contains(where: { $0.id == parent.id })
    {
      chain.append(parent)
    }
    return chain.reversed()
  }

  private func attachment(_ resource: Item, as reference: String, of note: String, for intake: inout Intake) throws
    -> [ImportedNote.Attachment]
  {
    guard let file = resources[resource.id], resource["encryption_blob_encrypted"] == nil else {
      let isThere: Bool = resources[resource.id] != nil
      intake.leaveOut(
        isThere ? resource.name : note, because: isThere ? Cause.encrypted : Cause.missingAttachment(resource.name))
      return []
    }
    let title: String = PortableName.fileName(resource.title.nonEmpty ?? resource["filename"] ?? file.path.name)
    let lacksSuffix: Bool = TreePath(title).extension.isEmpty && !file.suffix.isEmpty
    let name: String = MediaType.fileName(lacksSuffix ? "\(title).\(file.suffix)" : title, type: resource["mime"])
    return [.init(reference: reference, name: name, content: try file.content.verified())]
  }

  /// Each destination that names an item, once.
  private static func links(in body: String) -> [(reference: String, id: Note.ID)] {
    var seen: Set<String> = []
    return body.fields(separatedBy: "()<>\"'# \t\n").compactMap { word in
      guard let start = linkStarts.first(where: word.hasPrefix),
        let id = Note.ID(hex: word.utf8.dropFirst(start.utf8.count)), seen.insert(word).inserted
      else { return nil }
      return (word, id)
    }
  }
}
