/// Makes a note of a whole Markdown text, which may have front matter, and loses nothing of it.
package struct NewNoteFromText: Command, Sendable {
  private static let longestTitle: Int = 100
  private let draft: NoteDraft
  private let title: String
  private let folder: TreePath

  /// A text that has no title gets one from its first line. If that line is only a few words, it becomes a heading.
  package init(_ markdown: String, in folder: TreePath = .root) {
    var bytes = Bytes(markdown.utf8)
    bytes.removeFirst(bytes.lineStart(at: bytes.prefix(while: \.isSpace).count))
    var text = NoteText(text: String(utf8: bytes), path: "New Note.md", limits: Limits())
    if let own = text.frontMatter.string("title") ?? text.heading {
      title = own
    } else {
      let line: ArraySlice<UInt8> = text.body.drop(while: \.isSpace).prefix { !$0.isLineEnd }.trimmed
      var words: String = text.hasTOMLFrontMatter ? "" : Self.title(from: Bytes(line))
      let next: Int = text.bytes.nextLine(after: line.endIndex)
      // What looks like plain words alone may open a link or an emphasis that a later line closes.
      if line.elementsEqual(words.utf8), let read = Self.firstLine(of: text) { words = Self.title(from: read) }
      title = words
      // The next line may make this one a lower heading or the head of a table.
      if !title.isEmpty, line.elementsEqual(title.utf8), NoteText.headingCarries(title, as: title),
        Outline(of: String(utf8: text.bytes[text.frontMatter.bodyStart..<next])).lastBlock == .paragraph,
        case let below = text.bytes[next...].prefix(while: { !$0.isLineEnd }).trimmed,
        below.isEmpty || !below.allSatisfy({ $0.isOne(of: "-|: ") })
      {
        let gap: Bytes = below.isEmpty ? [] : text.newline
        text.apply([Splice(at: line.startIndex, insert: "# ".utf8), Splice(at: next, insert: gap)])
      }
    }
    draft = NoteDraft(
      id: Note.ID(), title: "", body: String(utf8: text.bytes), created: Date(unixSeconds: Date().unixSeconds))
    self.folder = folder
  }

  package var name: String { title.isEmpty ? "New note" : "New note \(Wording.quoted(title))" }

  package func perform(on files: inout FileTree) throws {
    let path: TreePath = try files.newNotePath(title: title.isEmpty ? "New Note" : title, in: folder)
    var text = NoteText(text: draft.body, path: path, limits: files.limits)
    if text.frontMatter.range != nil {
      // A UUID is the id of the note that the text was copied from. Any other id is some app's name for a page.
      if text.frontMatter.problem == nil, text.ownID.flatMap({ UUID(uuidString: $0.description) }) != nil {
        try text.setText(draft.id?.description, for: "id")
      }
      text.addMetadata(of: draft)
    } else if !text.hasTOMLFrontMatter {
      text = NoteText(file: draft.bytes(fileStem: path.stem), path: path, limits: files.limits)
    }
    if !title.isEmpty, text.frontMatter.problem == nil { try text.keepTitle(title) }
    try files.save(text)
  }

  /// The text up to the first line break, as it reads in the whole body. `nil` if that starts with a table.
  private static func firstLine(of text: NoteText) -> Bytes? {
    var line: Bytes = []
    var isOver: Bool = false
    var isTable: Bool = false
    try? Markdown.parse(text.bytes, from: text.frontMatter.bodyStart, file: "", limits: text.limits) { event in
      guard !isOver else { return }
      switch event {
      case .text(let part) where part.kind == .softBreak || part.kind == .hardBreak: isOver = true
      case .text(let part): line += part.bytes
      case .enterBlock(.table): isTable = true
      case .leaveBlock: isOver = true
      default: break
      }
    }
    return isTable ? nil : line
  }

  /// A line's words, without its Markdown and its tags.
  private static func title(from line: Bytes) -> String {
    let tags: [Splice] = Outline(of: String(utf8: line)).tags.map {
      Splice(removing: $0.lowerBound - 1..<$0.upperBound)
    }
    return String(Outline(of: String(utf8: line.applying(tags)[...].trimmed)).preview.prefix(longestTitle)).singleLine
  }
}
