/// A text, prepared so that md4c reads it as Obsidian does.
///
/// md4c knows no wiki links, comments, formulas, footnotes, callouts or block ids, and its versions disagree about bare
/// addresses. So it reads a copy in which each of those is masked. A mask that comes back as ordinary text, rather
/// than code, is a ``Token``.
struct MarkdownSource {
  struct Token {
    enum Kind {
      case wikiLink(WikiLink)
      case comment
      case formula(Markdown.Formula)
      case address(scheme: String)
      case footnoteReference(String)
      /// The start of a footnote, which md4c is made to see as a list item.
      case footnoteLabel(String)
      /// The start of a callout's title, which md4c is made to see as a heading.
      case callout(Markdown.Callout)
      case blockID
    }

    var range: Range<Int>
    var kind: Kind
  }

  /// A byte that is in no UTF-8, and that md4c takes for a letter.
  static let mask: UInt8 = 0xFF

  let bytes: Bytes
  /// The offset from which the text is Markdown.
  let start: Int
  /// The `%%` comments, with their marks, in order.
  private(set) var comments: [Range<Int>] = []
  /// The comments and the formulas, in order.
  let verbatim: [Range<Int>]
  /// In order.
  private(set) var tokens: [Token] = []
  /// What md4c reads, and one byte more, since it may look past the end.
  private(set) var copy: Bytes
  /// Leads from offsets in ``copy`` to those in ``bytes``.
  private(set) var offsets: OffsetMap = OffsetMap([])

  /// Costs a parse of its own if the text may have comments or formulas, since those do not count in code.
  init(_ bytes: Bytes, from offset: Int, limits: Limits) {
    let start: Int = offset + (bytes[offset...].starts(with: TextEncoding.utf8Mark) ? 3 : 0)
    self.init(bytes, from: start, verbatim: VerbatimScanner.tokens(in: bytes, from: start, limits: limits))
  }

  /// `verbatim` has the comments and formulas.
  init(_ bytes: Bytes, from start: Int, verbatim: [Token]) {
    self.bytes = bytes
    self.start = start
    self.verbatim = verbatim.map(\.range)
    copy = bytes
    var splices: [Splice] = []
    for token in verbatim {
      // The outer signs stay, so that emphasis beside them still sees punctuation.
      hide(token.range.dropFirst().dropLast())
      tokens.append(token)
      guard case .comment = token.kind else { continue }
      comments.append(token.range)
      if bytes.startsLine(at: token.range.lowerBound), bytes.endsLine(at: token.range.upperBound) {
        splices.append(
          Splice(
            removing: max(
              start, bytes.lineStart(at: token.range.lowerBound))..<bytes.nextLine(after: token.range.upperBound)))
      }
    }
    add(WikiLink.candidates(in: copy, range: start..<copy.count).map { Token(range: $0.range, kind: .wikiLink($0)) })
    add(LineSyntax.footnotes(in: copy, from: start))
    add(LineSyntax.callouts(in: copy, from: start))
    add(LineSyntax.blockIDs(in: copy, from: start))
    for token in AddressScanner.tokens(in: copy, from: start) {
      tokens.append(token)
      hide(token.range.filter { bytes[$0].isOne(of: "*_~&\\[]") })
    }
    for mark in TaskRecovery.otherMarks(in: copy, from: start) { copy[mark] = 32 }
    for separator in LinkSyntax.separators(in: copy, from: start) { copy[separator] = UInt8(ascii: "/") }
    tokens.sort { $0.range.lowerBound < $1.range.lowerBound }
    for token in tokens {
      if case .footnoteLabel = token.kind { splices.append(Splice(at: token.range.lowerBound, insert: "1)  ".utf8)) }
      if case .callout = token.kind { splices.append(Splice(at: token.range.lowerBound, insert: "###### ".utf8)) }
    }
    splices += TablePadding.splices(for: copy, from: start)
    if !splices.isEmpty {
      copy = copy.applying(splices)
      offsets = OffsetMap(splices)
    }
    copy.append(0)
  }

  /// The text at the same offsets, with blanks in place of its comments.
  var blankingComments: Bytes {
    var text: Bytes = bytes
    for offset in comments.joined() where !text[offset].isLineEnd { text[offset] = 32 }
    return text
  }

  /// The parts of a range that lie in no comment.
  func visibleParts(of range: Range<Int>) -> [Range<Int>] {
    var parts: [Range<Int>] = []
    var offset: Int = range.lowerBound
    for comment in comments[comments.partitionPoint(where: { $0.upperBound > offset })...] {
      guard comment.lowerBound < range.upperBound else { break }
      if offset < comment.lowerBound { parts.append(offset..<comment.lowerBound) }
      offset = comment.upperBound
    }
    return offset < range.upperBound ? parts + [offset..<range.upperBound] : parts
  }

  private mutating func add(_ found: [Token]) {
    for token in found { hide(token.range) }
    tokens += found
  }

  private mutating func hide(_ offsets: some Sequence<Int>) { for offset in offsets { copy[offset] = Self.mask } }
}

extension [UInt8] {
  /// Whether only blanks and the marks of quotes come before an offset in its line.
  func startsLine(at offset: Int) -> Bool { self[..<offset].last { !$0.isBlank && $0 != ">" }?.isLineEnd != false }

  /// Whether only blanks follow an offset in its line.
  func endsLine(at offset: Int) -> Bool { self[offset...].first { !$0.isBlank }?.isLineEnd != false }

  /// Whether a backslash takes the meaning from the byte at an offset.
  func isEscaped(at offset: Int) -> Bool { !self[..<offset].reversed().prefix { $0 == "\\" }.count.isMultiple(of: 2) }

  /// Where a mark stands, from an offset on. No two places overlap.
  func offsets(of mark: String, from start: Int) -> [Int] {
    let needle = Bytes(mark.utf8)
    var found: [Int] = []
    while let offset = firstOffset(of: needle, from: found.last.map { $0 + needle.count } ?? start) {
      found.append(offset)
    }
    return found
  }
}
