extension NoteText {
  /// Whether a heading with this Markdown reads as exactly the title, and adds no tag to the note.
  static func headingCarries(_ title: String, as markdown: String) -> Bool {
    let outline = Outline(of: "# \(markdown)\n")
    return outline.heading?.text[...].trimmed.elementsEqual(title.utf8) == true && outline.tags.isEmpty
      && !title.utf8.contains(where: \.isControl)
  }

  /// The words of the heading that the body starts with, if it has any.
  var heading: String? { outline().heading.flatMap { $0.range == nil ? nil : String(utf8: $0.text[...].trimmed) } }

  /// Rewrites whatever gives the title, and keeps its tags. A heading below a `title` key follows if it said the same.
  mutating func setTitle(_ title: String) throws {
    let outline: Outline = outline()
    let tags: [String] = tags(outline)
    let declared: String? = frontMatter.string("title")
    let written: String? = bodyTitle(outline)
    if let written, declared ?? written == written, !written.isIdentical(to: title) {
      if let words = outline.heading?.range {
        replaceHeading(words, with: title, keeping: outline.heading?.asides ?? [])
      } else if let line = titleLine, outline.tasks.first.map({ line.contains($0.mark) }) != true {
        applyToBody([Splice(line, with: title.singleLine.utf8)])
      }
    }
    try keepTitle(title)
    try addTags(tags)
  }

  /// Declares the title in the front matter, unless the note has it anyway.
  package mutating func keepTitle(_ wanted: String) throws {
    if !title(outline()).isIdentical(to: wanted) { try setText(wanted, for: "title") }
  }

  /// `words` leaves out emphasis and link syntax at the heading's ends, which go too.
  private mutating func replaceHeading(_ words: Range<Int>, with title: String, keeping asides: [Range<Int>]) {
    let words: Range<Int> = asides.reduce(words) {
      min($0.lowerBound, $1.lowerBound)..<max($0.upperBound, $1.upperBound)
    }
    var text: ArraySlice<UInt8> = bytes[bytes.lineStart(at: words.lowerBound)..<bytes.lineEnd(at: words.upperBound)]
      .trimmed
    let afterHashes: ArraySlice<UInt8> = text.drop { $0 == "#" }
    let isUnderlined: Bool = afterHashes.count == text.count || afterHashes.first?.isBlank != true
    if !isUnderlined {
      text = afterHashes
      while text.endIndex > words.upperBound, text.last == "#" { text = text.dropLast() }
    }
    let isVerbatim: Bool = Self.headingCarries(title, as: title) && (!isUnderlined || title.first?.isLetter == true)
    let written = Bytes((isVerbatim ? title : Markdown.escape(title)).utf8)
    applyToBody([Splice(text.trimmed.indices, with: written + asides.flatMap { [32] + bytes[$0] })])
  }
}
