/// Markdown as a flat stream of events: CommonMark with tables, strikethrough, task lists, autolinks and wiki links,
/// and with Obsidian's comments, formulas, footnotes, callouts and block ids.
///
/// Offsets count bytes of the source. The stream has no event for the document itself, and the items of a tight list
/// hold their text without a paragraph.
package enum Markdown {
  package enum Event {
    case enterBlock(Block)
    case leaveBlock(Block)
    case enterSpan(Span)
    case leaveSpan(Span)
    case text(Text)
  }

  package enum Block: Equatable {
    case quote
    /// The first block of a quote that is a callout. It may be empty.
    case calloutTitle(Callout)
    /// Holds text and blocks as an item does. The label is folded.
    case footnote(label: String)
    /// `start` is the first number of a numbered list, and `nil` for bullets.
    case list(start: Int?, isTight: Bool)
    case item(task: TaskMark?)
    case rule
    case heading(level: Int)
    case code(language: String)
    case html
    case paragraph
    case table(columns: Int)
    case tableHead
    case tableBody
    case row
    case cell(isHeader: Bool, alignment: Alignment?)
  }

  package enum Alignment {
    case left, center, right
  }

  /// The character between the brackets of a task.
  package struct TaskMark: Equatable {
    package let offset: Int
    package let character: UInt8

    package var isChecked: Bool { character.isOne(of: "xX") }
    package var isCancelled: Bool { character == "-" }

    init(at offset: Int, in source: Bytes) {
      self.offset = offset
      character = source[safe: offset] ?? 32
    }
  }

  package enum Span: Equatable {
    case emphasis
    case strong
    case strikethrough
    /// Only ``Markdown/displayed(_:)`` finds this and the next two.
    case highlight
    case inlineFootnote
    case styled(Styling)
    /// Holds one text of the kind `code`: the formula with its dollar signs.
    case formula(Formula)
    /// Holds no words. The label is folded.
    case footnoteReference(label: String)
    /// A place that links can lead to, such as the block id "^a1".
    case anchor(String)
    case code
    /// The destination has its entities and backslashes decoded, but not its percent signs. It may have any scheme.
    case link(destination: String, title: String)
    case image(source: String, title: String)
    /// Holds one text: the link's ``WikiLink/label``.
    case wikiLink(WikiLink)
  }

  package struct Text {
    package enum Kind {
      case normal
      /// Text in a code span or block. Each line of a block ends in "\n".
      case code
      /// Raw HTML, in a paragraph or as a block.
      case html
      case softBreak
      case hardBreak
      /// Source that shows nothing, such as a comment within a line or a block id. It has no bytes.
      case marker
    }

    package var kind: Kind
    /// The text in UTF-8, with entities decoded. Both kinds of break are "\n".
    package var bytes: ArraySlice<UInt8>
    /// Where it stands in the source, or `nil` for breaks and indentation, which the parser makes up.
    package var range: Range<Int>?

    package var string: String { String(utf8: bytes) }
  }

  /// Passes the events of UTF-8 text to `visit`, from the offset `start` on.
  ///
  /// Throws an error that names `file` if the text nests deeper than the limit.
  package static func parse(
    _ source: Bytes, from start: Int = 0, file: String, limits: Limits = Limits(), visit: (Event) throws -> Void
  ) throws {
    try parse(MarkdownSource(source, from: start, limits: limits), file: file, limits: limits, visit: visit)
  }

  static func parse(_ source: MarkdownSource, file: String, limits: Limits, visit: (Event) throws -> Void) throws {
    try withoutActuallyEscaping(visit) { visit in
      try MarkdownParser(source: source, file: file, limits: limits, visit: visit).run()
    }
  }

  /// All the events of a text.
  package static func events(in text: String, file: String, limits: Limits = Limits()) throws -> [Event] {
    var events: [Event] = []
    try parse(Bytes(text.utf8), file: file, limits: limits) { events.append($0) }
    return events
  }
}
