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
    (self.source, offset) = (source, start)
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
    var link: WrittenLink = WrittenLink(
      syntax: .markdown, text: String(utf8: content.text).singleLine, isEmbed: isEmbed, destination: destination,
      range: min(content.contentStart ?? offset, offset)..<offset)
    let isAutolink: Bool =
      !content.text.isEmpty && destination.utf8.reversed().starts(with: content.text.reversed()) && link.address == nil
      && source[safe: link.range.lowerBound - 1] != "["
    if !isAutolink, let text = bracketedText(startingAt: content.contentStart) {
      var end: Int = text.upperBound + 1
      if source[safe: end] == "(", case let written = LinkSyntax.destination(in: source, from: end + 1),
        Markdown.unescape(source[written.range]).isIdentical(to: destination)
      {
        link.pathRange = LinkSyntax.path(of: written.range, in: source)
        end = LinkSyntax.endOfInlineLink(in: source, from: written.end)
      } else if source[safe: end] == "[", let close = source.firstOffset(of: "]", in: end..<source.count) {
        end = close + 1
      }
      (link.textRange, link.range) = (text, max(0, text.lowerBound - (isEmbed ? 2 : 1))..<end)
    }
    // A footnote is no link, though it reads like a reference.
    if link.pathRange != nil || content.text.first != "^" { links.append(link) }
    if isInLink { open[open.count - 1].text += content.text }
    cover(link.range)
  }

  /// What lies between the brackets of the link that has just ended.
  private func bracketedText(startingAt contentStart: Int?) -> Range<Int>? {
    var next: Int = offset
    while let close = source.firstOffset(of: "]", in: next..<source.count) {
      let before: ArraySlice<UInt8> = source[..<min(contentStart ?? close, close)]
      // A link without text is the next pair of empty brackets.
      let opening: Int? = before.lastIndex { contentStart == nil ? !$0.isSpace : $0 == "[" }
      if let opening, source[opening] == "[" { return opening + 1..<close }
      guard contentStart == nil else { break }
      next = close + 1
    }
    return nil
  }

  private mutating func addDefinition(at colon: Int) {
    if let link = LinkSyntax.definition(in: source, colon: colon) { links.append(link) }
  }
}
