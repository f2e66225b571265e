import ScrapFiles
import ScrapNotes

/// Gathers the text of one Markdown block, in the styles of the spans around it.
struct InlineText {
  /// Whether styles will be lost, so that what they mean has to be spelled out.
  let isPlain: Bool
  var baseStyle: Style = .plain
  private var finished: [StyledText] = []
  private var line = StyledText()
  /// For each open span, its style together with those around it, and whether it has had any text.
  private var spans: [(style: Style, hasText: Bool)] = []
  /// The text since the last link began.
  private var label: Bytes = []

  init(isPlain: Bool) { self.isPlain = isPlain }

  private var style: Style { spans.last?.style ?? baseStyle }

  /// The lines so far, after which it starts afresh.
  mutating func take() -> [StyledText] {
    defer {
      finished = []
      line = StyledText()
      label = []
    }
    return line.isEmpty ? finished : finished + [line]
  }

  mutating func append(_ text: Markdown.Text) {
    switch text.kind {
    case .html: appendHTML(text.bytes)
    // People who write notes mean their line breaks.
    case .softBreak, .hardBreak: endLine()
    case .code where text.bytes.last == 0x0A:
      add(String(utf8: text.bytes.dropLast()))
      endLine()
    case .normal, .code: add(text.string)
    }
  }

  mutating func enter(_ span: Markdown.Span) {
    let added: Style =
      switch span {
      case .emphasis: .italic
      case .strong: .bold
      case .strikethrough: .strikethrough
      case .highlight: .inverse
      case .code: .cyan
      case .link(let destination, _): [.blue, .underline, .link(destination)]
      case .image(let source, _): [.magenta, style.target == nil ? .link(source) : .plain]
      case .wikiLink(let link): link.isEmbed ? .magenta : .blue
      }
    if case .link = span { label = [] }
    spans.append(([style, added], false))
    line += StyledText(marks(around: span).open, style)
  }

  mutating func leave(_ span: Markdown.Span) {
    if case .image(let source, _) = span, spans.last?.hasText == false { add(Self.fileName(in: source)) }
    line += StyledText(marks(around: span).close, style)
    let inner: (style: Style, hasText: Bool)? = spans.popLast()
    guard case .link(let destination, _) = span, isPlain || inner?.hasText == false, !destination.isEmpty else {
      return
    }
    let text = String(utf8: label)
    if ![text, "mailto:" + text, "http://" + text].contains(destination) { add(" <\(destination)>") }
  }

  private func marks(around span: Markdown.Span) -> (open: String, close: String) {
    switch span {
    case .image: ("[image: ", "]")
    case .wikiLink(let link) where link.isEmbed: ("[embed: ", "]")
    case .wikiLink where isPlain: ("[[", "]]")
    case .strikethrough where isPlain: ("~~", "~~")
    case .highlight where isPlain: ("==", "==")
    case .code where isPlain: ("`", "`")
    default: ("", "")
    }
  }

  private static func fileName(in source: String) -> String {
    if source.hasPrefix("data:") { return "inline" }
    return String(source.prefix { $0 != "?" }.split(separator: "/").last ?? "")
  }

  /// HTML is shown as it is written, but faint.
  private mutating func appendHTML(_ html: ArraySlice<UInt8>) {
    if ["<br>", "<br/>", "<br />"].contains(String(utf8: html)) { return endLine() }
    line += StyledText(String(utf8: html.dropLast(html.last == 0x0A ? 1 : 0)), [style, .dim])
    if html.last == 0x0A { endLine() }
  }

  private mutating func add(_ text: String) {
    line += StyledText(text, style)
    label += text.utf8
    for index in spans.indices { spans[index].hasText = true }
  }

  private mutating func endLine() {
    finished.append(line)
    line = StyledText()
  }
}
