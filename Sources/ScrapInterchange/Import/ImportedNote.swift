/// A note from another app, in Markdown, which has no place in a document yet.
struct ImportedNote: Sendable {
  struct Attachment: Sendable {
    /// The destination, without percent signs, by which the body links to it.
    var reference: String
    var name: String
    var content: FileContent
  }

  var draft: NoteDraft
  /// The names of its folders, outermost first, as the other app spells them.
  var folders: [String]
  var fileName: String
  var attachments: [Attachment] = []
  /// For each destination in the body that stands for another note, that note's title.
  var linkedTitles: [String: String] = [:]
  /// Where its text lay among all sources, if other notes may link to it there.
  var origin: TreePath?
  /// Front matter that the note came with, dashes included.
  var frontMatter: String = ""

  /// A note whose file is named for its title, or else for its first words.
  init(_ draft: NoteDraft, folders: [String]) {
    let line: String = draft.title.isEmpty ? String(draft.body.trimmed.prefix(60).prefix { !$0.isNewline }) : ""
    let words: Substring = line.dropFirst(["- [ ] ", "- [x] "].contains(where: line.hasPrefix) ? 6 : 0)
    (self.draft, self.folders) = (draft, folders)
    fileName = PortableName.stem(for: draft.title.nonEmpty ?? String(words)) + ".md"
  }

  /// Whether any note with the same address is this one.
  var isBookmark: Bool { draft.url.map { draft.id == Note.ID(bookmark: $0) } ?? false }

  var name: String { draft.title.nonEmpty ?? TreePath(fileName).stem }

  /// The note's file. Its own front matter stays as it is, and gains the keys that it lacks.
  func bytes(body: String, at path: TreePath) -> Bytes {
    var draft: NoteDraft = draft
    draft.body = frontMatter.isEmpty ? body : ""
    let file: Bytes = draft.bytes(fileStem: path.stem)
    guard let dashes = frontMatter.utf8.firstIndex(of: 10) else { return file }
    func key(_ line: String) -> String? { line.utf8.split(separator: UInt8(ascii: ":")).first.map { String(utf8: $0) } }
    let present: Set<String?> = Set(frontMatter.textLines.map(key))
    let ending: String = frontMatter.containsBytes("\r\n") ? "\r\n" : "\n"
    let added: [String] = String(utf8: file).textLines.filter { $0.containsBytes(": ") && !present.contains(key($0)) }
    let rest: Substring.UTF8View = frontMatter.utf8[dashes...].dropFirst()
    return Bytes(frontMatter.utf8[...dashes]) + added.flatMap { ($0 + ending).utf8 } + rest + body.utf8
  }
}

extension Note {
  /// The note that some text would be as a Markdown file.
  init(reading text: FileContent, limits: Limits) throws {
    var files: FileTree = FileTree(over: nil, limits: limits)
    try files.write(text, to: "note.md")
    try self.init(at: "note.md", in: files)
  }

  /// The id in the front matter, if no unrelated note is likely to have the same.
  var uniqueID: Note.ID? { id == Note.ID(derivedFrom: path) ? nil : Note.ID(uuid: id.description) }
}

extension Identifier<Note> {
  init(bookmark url: String) { self.init(hashing: "bookmark\0" + url) }

  /// Whether this is a UUID of version 8, as those made by hashing are.
  var isDerived: Bool { description.utf8.dropFirst(14).first == UInt8(ascii: "8") }

  init?(uuid text: String?) {
    guard let uuid = text.flatMap({ UUID(uuidString: $0.trimmed) }) else { return nil }
    self.init(uuid.uuidString.lowercased())
  }
}
