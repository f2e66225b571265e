/// A note's file as UTF-8, which is read and edited in place and never rendered again.
package struct NoteText: Sendable {
  package var path: TreePath
  let limits: Limits
  let encoding: TextEncoding
  /// Whether decoding lost nothing, so that the file may be written again.
  let isLossless: Bool
  /// The whole text, without a byte order mark.
  package private(set) var bytes: Bytes
  private(set) var frontMatter: FrontMatter

  package init(file: Bytes, path: TreePath, limits: Limits) {
    self.path = path
    self.limits = limits
    encoding = TextEncoding(detecting: file)
    bytes = encoding.decode(file)
    isLossless = encoding.form == .utf8 || encoding.encode(bytes) == file
    frontMatter = FrontMatter(in: bytes, limits: limits)
  }

  /// A note that is not from a file, so that there is no encoding to guess.
  package init(text: String, path: TreePath, limits: Limits) {
    let utf8: Bytes = TextEncoding(.utf8, hasByteOrderMark: true).decode(Bytes(text.utf8))
    self.init(file: TextEncoding(.utf8).file(holding: utf8), path: path, limits: limits)
  }

  /// The bytes to store.
  package var file: Bytes { encoding.file(holding: bytes) }

  /// The front matter with its dashes.
  package var head: String { String(utf8: bytes[..<body.startIndex]) }

  package var body: ArraySlice<UInt8> { bytes[frontMatter.bodyStart...] }

  /// The text under a key of the front matter.
  package func text(for key: String) -> String? { frontMatter.string(key) }

  /// Whether a key of the front matter is on.
  package func isOn(_ key: String) -> Bool { frontMatter.flag(key) }

  /// Changes the text, and reads the front matter again.
  mutating func apply(_ splices: [Splice]) {
    guard !splices.isEmpty else { return }
    bytes = bytes.applying(splices)
    frontMatter = FrontMatter(in: bytes, limits: limits)
  }

  /// Replaces the whole text, and keeps the encoding.
  package mutating func replaceAll(with text: String) { apply([Splice(bytes.indices, with: text.utf8)]) }

  /// The line that is the title of a plain text file.
  var titleLine: Range<Int>? {
    guard path.extension.lowercased() == "txt" else { return nil }
    let line: ArraySlice<UInt8> = body.prefix { !$0.isLineEnd }.trimmed
    return line.isEmpty ? nil : line.indices
  }

  /// Parses the body, which costs its length.
  func outline() -> Outline {
    Outline(
      of: bytes, from: frontMatter.bodyStart, previewStart: titleLine?.upperBound ?? 0, file: path, limits: limits)
  }

  /// The outline for an edit, which must not work from half of one.
  func wholeOutline() throws -> Outline {
    let outline: Outline = outline()
    if let failure = outline.failure { throw failure }
    return outline
  }

  /// The title that the body gives.
  func bodyTitle(_ outline: Outline) -> String? {
    guard let title = outline.heading?.text[...].trimmed ?? titleLine.map({ bytes[$0] }), !title.isEmpty else {
      return nil
    }
    return String(utf8: title)
  }

  func title(_ outline: Outline) -> String { frontMatter.string("title") ?? bodyTitle(outline) ?? path.stem }

  func tags(_ outline: Outline) -> [String] {
    Tag.distinct(frontMatter.tags + outline.tags.map { String(utf8: bytes[$0]) })
  }

  var ownID: Note.ID? { frontMatter.string("id").map { Note.ID($0) } }
  var id: Note.ID { ownID ?? Note.ID(derivedFrom: path) }
  var created: Date? { frontMatter.string("created").flatMap { Date(iso8601: $0, isLocal: true) } }

  /// The text of a task's first line, after its box.
  func titleRange(of task: Outline.Task) -> Range<Int> {
    bytes[task.mark + 2..<bytes.lineEnd(at: task.mark)].trimmed.indices
  }
}
