/// One line of styled text, gathered piece by piece and spelled as Markdown at the end.
struct MarkdownLine {
  /// A kind of emphasis, by its delimiter.
  enum Emphasis: String, CaseIterable {
    case raised = "<sup>"
    case lowered = "<sub>"
    case highlight = "=="
    case bold = "**"
    case italic = "*"
    case struck = "~~"

    /// Whether it is written as HTML, which works beside any character.
    var isTag: Bool { self == .raised || self == .lowered }
    var end: String { isTag ? "</" + rawValue.dropFirst() : rawValue }
  }

  struct Style: Equatable {
    var emphasis: Set<Emphasis> = []
    var isCode: Bool = false
    /// The destination, as Markdown spells it.
    var link: String?
  }

  private enum Kind { case space, word, punctuation }

  private struct Piece {
    var text: String
    var style: Style
    var isMarkdown: Bool = false
    var kind: Kind = .punctuation
  }

  private var pieces: [Piece] = []
  /// The style of white space that is written only if something follows it.
  private var pendingSpace: Style?

  var isEmpty: Bool { pieces.isEmpty }

  /// Adds text, with its white space collapsed as in a page.
  mutating func append(_ text: String, style: Style) {
    var word = String.UnicodeScalarView()
    func endWord() {
      if !word.isEmpty { append(Piece(text: String(word), style: style)) }
      word.removeAll(keepingCapacity: true)
    }
    for scalar in text.unicodeScalars {
      switch scalar {
      case " ", "\t", "\r", "\n", "\u{A0}":
        endWord()
        if !isEmpty && pendingSpace == nil { pendingSpace = style }
      case "\u{200B}", "\u{FEFF}": break
      default: word.append(scalar)
      }
    }
    endWord()
  }

  /// Adds what is Markdown already, such as a picture.
  mutating func append(markdown: String, link: String? = nil) {
    append(Piece(text: markdown, style: Style(link: link), isMarkdown: true))
  }

  private mutating func append(_ piece: Piece) {
    if let style = pendingSpace {
      pendingSpace = nil
      // A space belongs to a link or to code only inside it.
      let isInside: Bool = [pieces.last?.style, piece.style].allSatisfy {
        $0?.link == style.link && $0?.isCode == style.isCode
      }
      append(Piece(text: " ", style: isInside ? style : Style(emphasis: style.emphasis)))
    }
    guard let last = pieces.last, last.style == piece.style, !last.isMarkdown, !piece.isMarkdown else {
      return pieces.append(piece)
    }
    pieces[pieces.count - 1].text += piece.text
  }

  /// The line as Markdown, for a place that has some emphasis already.
  func markdown(inside given: Set<Emphasis> = []) -> String {
    var line: MarkdownText.Surroundings = .init(line: pieces.map { $0.isMarkdown ? "" : $0.text }.joined())
    if pieces.contains(where: { $0.style.emphasis.contains(.highlight) }) { line.mayHighlight = true }
    let pieces: [Piece] = pieces.flatMap { Self.linkingAddresses(in: $0, line: line) }
    var tokens: [Piece] = []
    var start: Int = 0

    if pieces.count == 1, let piece = pieces.first, piece.style == Style(), !piece.isMarkdown {
      return MarkdownText.escaped(piece.text, in: line, isLabel: false, isEmphasized: false)
    }
    while start < pieces.count {
      let link: String? = pieces[start].style.link
      let group: ArraySlice<Piece> = pieces[start...].prefix { $0.style.link == link }
      start = group.endIndex
      guard let link else {
        tokens += group.flatMap { Self.tokens(of: $0, in: line) }
        continue
      }
      if let last = tokens.last, last.text.utf8.last == UInt8(ascii: "!") {
        tokens[tokens.count - 1].text = String(utf8: last.text.utf8.dropLast()) + "\\!"
      }
      let shared: Set<Emphasis> = group.reduce(Set(Emphasis.allCases)) { $0.intersection($1.style.emphasis) }
      let bare: String? = group.count == 1 ? group.first.flatMap { BareAddress.autolink($0.text, to: link) } : nil
      let label: String = Self.spell(group.flatMap { Self.tokens(of: $0, in: line) }[...], inside: shared.union(given))
      tokens.append(Piece(text: bare ?? "[\(label)](\(link))", style: Style(emphasis: shared)))
    }
    return Self.spell(tokens[...], inside: given)
  }

  private static func linkingAddresses(in piece: Piece, line: MarkdownText.Surroundings) -> [Piece] {
    guard !piece.isMarkdown, !piece.style.isCode, piece.style.link == nil else { return [piece] }
    return BareAddress.parts(of: piece.text, in: line).map {
      Piece(text: $0.text, style: Style(emphasis: piece.style.emphasis, link: $0.link))
    }
  }

  /// A piece as Markdown, cut wherever a delimiter may have to go.
  private static func tokens(of piece: Piece, in line: MarkdownText.Surroundings) -> [Piece] {
    if piece.isMarkdown { return [piece] }
    if piece.style.isCode {
      let fence: String = MarkdownText.fence(around: piece.text, atLeast: 1)
      let padding: String = fence.count > 1 ? " " : ""
      return [Piece(text: fence + padding + piece.text + padding + fence, style: piece.style)]
    }
    let text: String = MarkdownText.escaped(
      piece.text, in: line, isLabel: piece.style.link != nil, isEmphasized: !piece.style.emphasis.isEmpty)
    var tokens: [Piece] = []
    for scalar in text.unicodeScalars {
      let isWord: Bool =
        scalar.properties.isAlphabetic || scalar.properties.isGraphemeExtend || ("0"..."9").contains(scalar)
      let kind: Kind = isWord ? .word : scalar.properties.isWhitespace ? .space : .punctuation
      if tokens.last?.kind != kind { tokens.append(Piece(text: "", style: piece.style, kind: kind)) }
      tokens[tokens.count - 1].text.unicodeScalars.append(scalar)
    }
    return tokens
  }

  /// Puts the longest emphasis outermost. A delimiter does not work beside a space on its inner side, or between
  /// punctuation on that side and a word on the other, so those are left outside.
  private static func spell(_ tokens: ArraySlice<Piece>, inside open: Set<Emphasis>) -> String {
    var result: String = ""
    var start: Int = tokens.startIndex
    func isEdge(_ index: Int, of emphasis: Emphasis, beside outer: Int) -> Bool {
      let touchesWord: Bool = !emphasis.isTag && tokens.indices.contains(outer) && tokens[outer].kind == .word
      return tokens[index].kind == .word || tokens[index].kind == .punctuation && !touchesWord
    }
    while start < tokens.endIndex {
      var longest: (emphasis: Emphasis, end: Int)?
      for emphasis in Emphasis.allCases where !open.contains(emphasis) && isEdge(start, of: emphasis, beside: start - 1)
      {
        var end: Int = tokens[start...].prefix { $0.style.emphasis.contains(emphasis) }.endIndex
        while end > start && !isEdge(end - 1, of: emphasis, beside: end) { end -= 1 }
        if end > longest?.end ?? start { longest = (emphasis, end) }
      }
      if let (emphasis, end) = longest {
        result += emphasis.rawValue + spell(tokens[start..<end], inside: open.union([emphasis])) + emphasis.end
      } else {
        result += tokens[start].text
      }
      start = longest?.end ?? start + 1
    }
    return result
  }
}
