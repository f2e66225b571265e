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
    // HTML that is not harmless is shown as it is written, but faint.
    case .html: appendCode(text.bytes, .dim)
    // People who write notes mean their line breaks.
    case .softBreak, .hardBreak: endLine()
    case .marker: break
    // A formula may have several lines.
    case .code where text.bytes.contains(0x0A): appendCode(text.bytes, .plain)
    case .normal, .code: add(text.string)
    }
  }

  /// Lines of code, or a part of one.
  mutating func appendCode(_ code: ArraySlice<UInt8>, _ colour: Style) {
    for (index, part) in code.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
      if index > 0 { endLine() }
      line += StyledText(String(utf8: part.dropLast(part.last == 0x0D ? 1 : 0)), [style, colour])
    }
  }

  mutating func enter(_ span: Markdown.Span) {
    let added: Style =
      switch span {
      case .emphasis: .italic
      case .strong: .bold
      case .strikethrough: .strikethrough
      case .highlight: .inverse
      case .code, .formula: .cyan
      case .styled(.keyboard): .inverse
      case .styled(.underlined): .underline
      case .footnoteReference, .inlineFootnote: .dim
      case .styled, .anchor: .plain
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
    case .footnoteReference(let label): ("[\(label)", "]")
    case .inlineFootnote: ("[", "]")
    case .styled(.lowered): ("_", "")
    case .styled(.raised): ("^", "")
    case .code where isPlain: ("`", "`")
    default: ("", "")
    }
  }

  private static func fileName(in source: String) -> String {
    if source.hasPrefix("data:") { return "inline" }
    return String(source.prefix { $0 != "?" }.split(separator: "/").last ?? "")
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
