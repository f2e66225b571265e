/// Finds where a note's links stand, which md4c does not tell.
///
/// The events say which links there are and where their text lies. The rest of a link is read from the source next to
/// that text, and is trusted only if it spells the destination that md4c reported.
struct LinkScanner {
  private struct OpenLink {
    var contentStart: Int?
    var text: Bytes = []
  }

  private(set) var links: [WrittenLink] = []
  /// How far the source has been accounted for.
  private(set) var offset: Int
  private let source: Bytes
  private var open: [OpenLink] = []
  /// The colons of all "]:" that no text has covered yet. Those that none ever does may be definitions.
  private var colons: ArraySlice<Int> = []

  init(_ source: Bytes, from start: Int) {
    self.source = source
    offset = start
    var next: Int = start
    while let bracket = source.firstOffset(of: "]", in: next..<source.count) {
      next = bracket + 1
      if source[safe: next] == ":" { colons.append(next) }
    }
  }

  var isInLink: Bool { !open.isEmpty }

  mutating func skip(to end: Int) { offset = min(end, source.count) }

  mutating func enter(_ span: Markdown.Span) {
    switch span {
    case .link, .image, .wikiLink: open.append(OpenLink())
    default: break
    }
  }

  mutating func read(_ text: Markdown.Text) {
    if isInLink { open[open.count - 1].text += text.bytes }
    guard let range = text.range else { return }
    while let colon = colons.first, colon < range.upperBound {
      if colons.removeFirst() < range.lowerBound { addDefinition(at: colon) }
    }
    if text.kind == .html { links += LinkSyntax.htmlLinks(in: source, range: range) }
    cover(range)
  }

  mutating func leave(_ span: Markdown.Span) {
    switch span {
    case .link(let destination, _): close(destination, isEmbed: false)
    case .image(let destination, _): close(destination, isEmbed: true)
    case .wikiLink(let link):
      _ = open.popLast()
      links.append(WrittenLink(link))
      if isInLink { open[open.count - 1].text += link.label.utf8 }
      cover(link.range)
    default: break
    }
  }

  /// If the parse was cut short, all that looks like a link in the rest counts, so that no attachment seems unused.
  mutating func finish(isComplete: Bool) {
    for colon in colons { addDefinition(at: colon) }
    guard !isComplete else { return }
    links += WikiLink.candidates(in: source, range: offset..<source.count).map { WrittenLink($0) }
    while let bracket = source.firstOffset(of: Bytes("](".utf8), from: offset) {
      let range: Range<Int> = LinkSyntax.destination(in: source, from: bracket + 2).range
      links.append(
        WrittenLink(syntax: .markdown, text: "", destination: Markdown.unescape(source[range]), range: range))
      offset = range.upperBound
    }
  }

  private mutating func cover(_ range: Range<Int>) {
    offset = range.upperBound
    if isInLink, open[open.count - 1].contentStart == nil { open[open.count - 1].contentStart = range.lowerBound }
  }

  private mutating func close(_ destination: String, isEmbed: Bool) {
    guard let content = open.popLast() else { return }
    var link = WrittenLink(
      syntax: .markdown, text: String(utf8: content.text).singleLine, isEmbed: isEmbed, destination: destination,
      range: min(content.contentStart ?? offset, offset)..<offset)
    let brackets: Range<Int>? = content.contentStart.map(bracketedText(startingAt:)) ?? emptyBrackets()
    if let text = brackets {
      var end: Int = text.upperBound + 1
      if source[safe: end] == "(", case let written = LinkSyntax.destination(in: source, from: end + 1),
        LinkSyntax.spells(destination, as: source[written.range])
      {
        link.pathRange = LinkSyntax.path(of: written.range, in: source)
        link.headingRange = LinkSyntax.heading(of: written.range, in: source)
        end = LinkSyntax.endOfInlineLink(in: source, from: written.end)
      } else if source[safe: end] == "[",
        let close = source[(end + 1)...].firstIndex(where: { $0.isOne(of: "[]\r\n") }), source[close] == "]"
      {
        end = close + 1
      }
      link.textRange = text
      link.range = max(0, text.lowerBound - (isEmbed ? 2 : 1))..<end
    }
    links.append(link)
    if isInLink { open[open.count - 1].text += content.text }
    // An autolink may be the words of another link.
    let isAngled: Bool = brackets == nil && source[safe: link.range.lowerBound - 1] == "<"
    cover(link.range.lowerBound - (isAngled ? 1 : 0)..<link.range.upperBound)
  }

  /// What lies between the brackets of the link that has just ended, or `nil` for an autolink, which has none.
  ///
  /// Only marks that give no text can stand between a bracket and the link's words.
  private func bracketedText(startingAt start: Int) -> Range<Int>? {
    guard let opening = source[..<start].lastIndex(where: { !Self.isSilent($0) }), source[opening] == "[",
      let close = source[offset...].firstIndex(where: { !Self.isSilent($0) }), source[close] == "]", opening < close
    else { return nil }
    return opening + 1..<close
  }

  /// Whether md4c may tell no place for a byte: a mark of a span, a quote or a line's end, or a zero.
  private static func isSilent(_ byte: UInt8) -> Bool { byte.isOne(of: "*_~`\\> \t\r\n\0") }

  /// The inside of the next pair of empty brackets, which is where a link without text stands.
  private func emptyBrackets() -> Range<Int>? {
    var next: Int = offset
    while let opening = source.firstOffset(of: "[", in: next..<source.count) {
      next = source[(opening + 1)...].drop(while: Self.isSilent).startIndex
      if source[safe: next] == "]" { return opening + 1..<next }
    }
    return nil
  }

  private mutating func addDefinition(at colon: Int) {
    if let link = LinkSyntax.definition(in: source, colon: colon) { links.append(link) }
  }
}
