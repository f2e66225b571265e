/// What a new note's file is made from.
package struct NoteDraft: Sendable {
  package var id: Note.ID?
  /// Empty to let the body or the file's name give the title.
  package var title: String
  /// Markdown. If it starts with the title as a heading, that is not repeated.
  package var body: String
  package var created: Date?
  /// The time for the file. It is not written into it.
  package var modified: Date?
  package var tags: [String]
  package var url: String?
  package var isArchived: Bool
  package var isPinned: Bool
  /// More keys of the front matter, with text for values.
  package var extra: [(key: String, value: String)]
  /// More keys of the front matter, whose value is `true`.
  package var flags: [String] = []

  package init(
    id: Note.ID? = nil, title: String, body: String = "", created: Date? = nil, modified: Date? = nil,
    tags: [String] = [], url: String? = nil, isArchived: Bool = false, isPinned: Bool = false,
    extra: [(key: String, value: String)] = []
  ) {
    self.id = id
    self.title = title
    self.body = body
    self.created = created
    self.modified = modified
    self.tags = tags
    self.url = url
    self.isArchived = isArchived
    self.isPinned = isPinned
    self.extra = extra
  }

  /// The Markdown file, for a name that is `fileStem` and an extension.
  package func bytes(fileStem: String) -> Bytes {
    var text: String = body + (body.utf8.last?.isLineEnd == false ? "\n" : "")
    var declaredTitle: String?
    if !title.isEmpty, case let given = Self.heading(of: text), given?.isIdentical(to: title) != true {
      if NoteText.headingCarries(title, as: title) {
        text = "# \(title)\n" + (text.isEmpty ? "" : "\n" + text)
      } else if !(given ?? fileStem).isIdentical(to: title) {
        declaredTitle = title
      }
    }
    let lines: [String] = metadata(title: declaredTitle).map(\.line)
    // A body that starts with dashes must not be taken for front matter.
    let isBare: Bool = lines.isEmpty && !text.utf8.starts(with: "---".utf8)
    return TextEncoding(.utf8).file(holding: Bytes((isBare ? text : "---\n" + lines.joined() + "---\n" + text).utf8))
  }

  /// The front matter, a line for each key.
  func metadata(title: String? = nil) -> [(key: String, line: String)] {
    let names: [String] = Tag.distinct(tags.compactMap(Tag.name(from:)))
    let known: [(key: String, value: String?)] = [
      ("id", id.map { YAML.scalar($0.description) }), ("title", title.map { YAML.scalar($0) }),
      ("created", created?.iso8601), ("url", url.map { YAML.scalar($0) }),
      ("tags", names.isEmpty ? nil : YAML.list(names)),
      ("archived", isArchived ? "true" : nil), ("pinned", isPinned ? "true" : nil),
    ]
    let others: [(key: String, value: String?)] =
      flags.map { ($0, "true") } + extra.map { ($0.key, YAML.scalar($0.value)) }
    var keys: Set<String> = []
    return (known + others).compactMap { key, value in
      keys.insert(key).inserted ? value.map { (key, "\(YAML.scalar(key)): \($0)\n") } : nil
    }
  }

  /// The words of the heading that a body starts with.
  static func heading(of body: String) -> String? {
    Outline(of: body).heading.map { String(utf8: $0.text[...].trimmed) }
  }
}
