/// What a harmless tag means to a reader.
enum HTMLElement {
  /// It only holds its content.
  case transparent
  /// It sets its content off, as `div` does.
  case division
  case lineBreak
  case span(Markdown.Span)
  /// A picture, a recording or a frame. The label may end in "|" and a width.
  case embed(source: String, label: String)
  case block(Markdown.Block)
  case details(isOpen: Bool)
  case summary
  case item
  case row
  case cell(isHeader: Bool, columns: Int, rows: Int)

  /// `nil` for a tag that is unknown or could do harm. `html` is the text that the tag was found in.
  init?(_ tag: RawHTML.Tag, in html: Bytes) {
    func value(_ name: String) -> String? {
      tag.attributes.first { $0.name == name }.map { Markdown.unescape(html[$0.value], keepingBackslashes: true) }
    }
    func number(_ name: String) -> Int? { value(name).flatMap { UInt16($0) }.map(Int.init) }
    switch tag.name {
    case "span", "font", "abbr", "time", "big", "picture", "thead", "tbody", "tfoot", "colgroup", "col", "wbr", "bdi",
      "q":
      self = .transparent
    case "p", "div", "center", "section", "article", "aside", "header", "footer", "figure", "figcaption", "caption",
      "dl", "dt", "dd":
      self = .division
    case "br": self = .lineBreak
    case "b", "strong": self = .span(.strong)
    case "i", "em", "cite", "var", "dfn": self = .span(.emphasis)
    case "s", "del", "strike": self = .span(.strikethrough)
    case "mark": self = .span(.highlight)
    case "code", "tt", "samp": self = .span(.code)
    case "ins": self = .span(.styled(.underlined))
    case "a":
      let link: Markdown.Span? = value("href").map { .link(destination: $0, title: value("title") ?? "") }
      self = (link ?? (value("id") ?? value("name")).map(Markdown.Span.anchor)).map(Self.span) ?? .transparent
    case "img", "video", "audio", "source", "iframe":
      let label: String = (value("alt") ?? value("title") ?? "") + (number("width").map { "|\($0)" } ?? "")
      self = value("src").map { .embed(source: $0, label: label) } ?? .transparent
    case "h1", "h2", "h3", "h4", "h5", "h6": self = .block(.heading(level: Int(tag.name.dropFirst()) ?? 1))
    case "blockquote": self = .block(.quote)
    case "pre": self = .block(.code(language: ""))
    case "hr": self = .block(.rule)
    case "ul": self = .block(.list(start: nil, isTight: true))
    case "ol": self = .block(.list(start: number("start") ?? 1, isTight: true))
    case "table": self = .block(.table(columns: 0))
    case "details": self = .details(isOpen: value("open") != nil)
    case "summary": self = .summary
    case "li": self = .item
    case "tr": self = .row
    case "td", "th":
      self = .cell(isHeader: tag.name == "th", columns: max(number("colspan") ?? 1, 1), rows: number("rowspan") ?? 1)
    default:
      guard let styling = Markdown.Styling(rawValue: tag.name) else { return nil }
      self = .span(.styled(styling))
    }
  }

  /// Whether a piece of inline HTML is a comment, a harmless tag or a further line of one, and so no part of the words.
  static func isMarkup(_ html: ArraySlice<UInt8>) -> Bool {
    let text = Bytes(html)
    let read = RawHTML(text[...])
    return html.first != "<" || !read.comments.isEmpty || read.tags.first.flatMap { HTMLElement($0, in: text) } != nil
  }
}
