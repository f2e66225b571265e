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
  /// For each destination in the body that stands for another note, the labels that may be that note's title.
  var linkedTitles: [String: [String]] = [:]
  /// For each destination in the body that stands for another note, that note's id.
  var linkedIDs: [String: Note.ID] = [:]
  /// Whether its id is the other app's, which stays while the text changes.
  var hasOwnID: Bool = false
  /// Where its text lay among all sources, if other notes may link to it there.
  var origin: TreePath?
  /// Front matter that the note came with, dashes included.
  var frontMatter: String = ""
  /// The ``NoteText/original`` of the note that Scrap exported this one from.
  var original: String?
  /// Whether the other app pins and archives, so that a state which is off was meant to be.
  var tellsStates: Bool = false

  /// A note whose file is named for its title, or else for its first words.
  init(_ draft: NoteDraft, folders: [String]) {
    let line: String = draft.title.isEmpty ? String(draft.body.trimmed.prefix(60).prefix { !$0.isNewline }) : ""
    let words: Substring = line.dropFirst(["- [ ] ", "- [x] "].contains(where: line.hasPrefix) ? 6 : 0)
    self.draft = draft
    self.folders = folders
    fileName = PortableName.stem(for: draft.title.nonEmpty ?? Markdown.unescape(ArraySlice(words.utf8))) + ".md"
  }

  /// Whether any note with the same address is this one.
  var isBookmark: Bool { draft.url.map { draft.id == Note.ID(bookmark: $0) } ?? false }

  var name: String { draft.title.nonEmpty ?? TreePath(fileName).stem }

  /// What ``Attachment/reference`` and the other tables know a link's destination by.
  static func reference(_ destination: String, _ address: LinkAddress?) -> String {
    address.map { TreePath.root.resolving($0.path)?.description ?? $0.path } ?? destination
  }

  /// The note's file. Its own front matter stays as it is, and gains the keys that it lacks.
  func text(at path: TreePath, limits: Limits) -> NoteText {
    guard !frontMatter.isEmpty else {
      return NoteText(file: draft.bytes(fileStem: path.stem), path: path, limits: limits)
    }
    var text = NoteText(text: frontMatter + draft.body, path: path, limits: limits)
    text.addMetadata(of: draft)
    if let id = draft.id, text.uniqueID != id {
      text.addMetadata(of: NoteDraft(title: "", extra: [(NoteText.importKey, id.description)]))
    }
    var titled: NoteText = text
    if !draft.title.isEmpty, (try? titled.keepTitle(draft.title)) != nil { return titled }
    return text
  }
}

extension NoteText {
  /// Holds what a later import knows a note by, where `id` is taken by another app.
  fileprivate static let importKey: String = "import-id"

  /// The id in the front matter, if no unrelated note is likely to have the same.
  var uniqueID: Note.ID? { Note.ID(uuid: text(for: Self.importKey)) ?? Note.ID(uuid: text(for: "id")) }

  /// The words of the body, without those that say where its links lead.
  var words: [Substring] {
    var text: NoteText = self
    text.relink { _, _ in path }
    return String(utf8: text.body).split(whereSeparator: \.isWhitespace)
  }

  /// What a document knows its own export of this note by, whether or not the note has an id.
  var original: Digest { Self.original(at: path, text: String(utf8: bytes)) }

  static func original(at path: TreePath, text: String) -> Digest { Digest(of: Bytes("\(path)\0\(text)".utf8)) }

  /// Markdown that has no place in a document.
  init(_ markdown: String, limits: Limits) { self.init(text: markdown, path: "note.md", limits: limits) }
}

extension Identifier<Note> {
  init(bookmark url: String) { self.init(hashing: "bookmark\0" + url) }

  /// Whether this is a UUID of version 8, as those made by hashing are.
  var isDerived: Bool { description.utf8.dropFirst(14).first == UInt8(ascii: "8") }

  /// The UUID that 32 hexadecimal digits spell.
  init?(hex text: some Collection<UInt8>) {
    let digits = Bytes(text)
    guard digits.count == 32 else { return nil }
    let groups: [ArraySlice<UInt8>] = [digits[..<8], digits[8..<12], digits[12..<16], digits[16..<20], digits[20...]]
    self.init(uuid: groups.map { String(utf8: $0) }.joined(separator: "-"))
  }

  init?(uuid text: String?) {
    guard let uuid = text.flatMap({ UUID(uuidString: $0.trimmed) }) else { return nil }
    self.init(uuid.uuidString.lowercased())
  }
}

extension NoteDraft {
  /// Keeps the two marks that bookmarking services have besides tags.
  mutating func mark(isPrivate: Bool, isUnread: Bool) {
    flags += (isPrivate ? ["private"] : []) + (isUnread ? ["toread"] : [])
  }
}
