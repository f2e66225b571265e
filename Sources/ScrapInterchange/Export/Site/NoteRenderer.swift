/// Turns a note's Markdown into HTML for one page of a site.
///
/// All running text goes into paragraphs, and pictures, code and tables into figures between them. That way the style
/// sheet can rule each paragraph on its own, whatever height came before.
struct NoteRenderer {
  /// A line of source at least this long was wrapped by an editor, so the break after it is not kept.
  private static let wrappedLength: Int = 60

  private(set) var html: HTML = ""
  /// The words alone, for searching.
  private(set) var words: Bytes = []
  private let links: PageLinks
  private let note: TreePath
  /// The tags of the open spans, which are written again in each paragraph that a picture splits off.
  private var spans: [(start: HTML, end: HTML, isLink: Bool)] = []
  /// What ends the open run of text.
  private var runEnd: HTML?
  /// Whether the run is a heading, a cell or code, which nothing may split.
  private var isRunFixed: Bool = false
  private var isAtItemStart: Bool = false
  private var isApart: Bool = false
  private var itemDepth: Int = 0
  private var lineLength: Int = 0

  /// Renders events of `note`, which is the page's own or one that it embeds.
  init(_ events: ArraySlice<Markdown.Event>, of note: TreePath, links: PageLinks) throws {
    self.note = note
    self.links = links
    var rest: ArraySlice<Markdown.Event> = Markdown.displayed(events)[...]
    while let event = rest.popFirst() {
      switch event {
      case .enterBlock(let block): enter(block, before: rest)
      case .leaveBlock(let block): leave(block)
      case .enterSpan(let span): enter(span, before: &rest)
      case .leaveSpan: if let span = spans.popLast(), runEnd != nil { html += span.end }
      case .text(let text): add(text)
      }
      // A link's address is written again for each picture within it, so a page can outgrow its note.
      guard html.bytes.count <= links.limits.textSize else {
        throw ScrapError.overLimit("the page of \(note)", limit: "text-size", value: links.limits.textSize)
      }
    }
    endRun()
  }

  private mutating func enter(_ block: Markdown.Block, before rest: ArraySlice<Markdown.Event>) {
    defer { if case .item = block { isAtItemStart = true } else { isAtItemStart = false } }
    // A task's text joins its box.
    if block == .paragraph && isAtItemStart { return }
    endRun()
    switch block {
    case .paragraph: isApart = itemDepth > 0
    case .quote: html += "<blockquote>\n"
    case .list(let start, let isTight):
      html += start.map { "<ol start=\"\($0)\"" } ?? "<ul"
      html += "\(" class=\"loose\"", if: !isTight)>\n"
    case .item(let task):
      itemDepth += 1
      html += task == nil ? "<li>" : "<li class=\"task\">"
      if let task { write("<input type=\"checkbox\" disabled\(" checked", if: task.isChecked)>") }
    case .rule: html += "<figure><hr></figure>\n"
    case .heading(let level):
      let anchor: HTML = links.claimAnchor(for: rest.enclosed.plainText).map { " id=\"\(text: $0)\"" } ?? ""
      startFixedRun("<h\(level)\(anchor) dir=\"auto\">", end: "</h\(level)>\n")
    case .code: startFixedRun("<figure><pre><code>", end: "</code></pre></figure>\n")
    case .html: startFixedRun("<p class=\"source\">", end: "</p>\n")
    case .table: html += "<figure><div><table>\n"
    case .tableHead, .tableBody: break
    case .row: html += "<tr>"
    case .cell(let isHeader, let alignment):
      let name: HTML = isHeader ? "th" : "td"
      let style: HTML = alignment == .center ? " class=\"center\"" : alignment == .right ? " class=\"right\"" : ""
      startFixedRun("<\(name)\(style)>", end: "</\(name)>")
    }
  }

  private mutating func leave(_ block: Markdown.Block) {
    // An empty item still takes a line.
    if isAtItemStart { write("<br>") }
    isAtItemStart = false
    endRun()
    switch block {
    case .quote: html += "</blockquote>\n"
    case .list(let start, _): html += start == nil ? "</ul>\n" : "</ol>\n"
    case .item:
      itemDepth -= 1
      html += "</li>\n"
    case .table: html += "</table></div></figure>\n"
    case .row: html += "</tr>\n"
    default: break
    }
  }

  private mutating func enter(_ span: Markdown.Span, before rest: inout ArraySlice<Markdown.Event>) {
    switch span {
    case .emphasis: open("<em>", "</em>")
    case .strong: open("<strong>", "</strong>")
    case .strikethrough: open("<del>", "</del>")
    case .highlight: open("<mark>", "</mark>")
    case .code: open("<code>", "</code>")
    case .link(let destination, let title): open(links.target(of: destination, in: note), title: title)
    case .wikiLink(let link) where !link.isEmbed: open(links.target(at: LinkAddress(link), in: note))
    case .wikiLink(let link):
      rest.removeFirst(min(rest.count, rest.enclosed.count + 1))
      embed(links.target(at: LinkAddress(link), in: note), label: link.label, size: link.alias)
    case .image(let source, _):
      let inside: ArraySlice<Markdown.Event> = rest.enclosed
      rest.removeFirst(min(rest.count, inside.count + 1))
      let label: String = inside.plainText
      embed(links.target(of: source, in: note), label: label, size: label.fields(separatedBy: "|").dropFirst().last)
    }
  }

  private mutating func open(_ start: HTML, _ end: HTML, isLink: Bool = false) {
    if runEnd != nil { html += start }
    spans.append((start, end, isLink))
  }

  private mutating func open(_ target: PageLinks.Target, title: String = "") {
    if spans.contains(where: \.isLink) { return open("", "") }
    guard let address = target.address else { return open("<span class=\"missing\">", "</span>") }
    open("<a href=\"\(text: address)\"\(" title=\"\(text: title)\"", if: !title.isEmpty)>", "</a>", isLink: true)
  }

  /// Shows a picture, a recording or a note in place, and links to anything else.
  private mutating func embed(_ target: PageLinks.Target, label: String, size: String?) {
    if let media = links.media(for: target, label: label, size: size) {
      if isRunFixed { return write(media) }
      endRun()
      html += "<figure>\(spanStarts)\(media)\(spanEnds)</figure>\n"
    } else if !isRunFixed, let embedded = links.embeddedNote(target) {
      endRun()
      html += embedded
    } else {
      open(target)
      write("\(text: label.nonEmpty ?? target.path?.name ?? "picture")")
      if let span = spans.popLast() { html += span.end }
    }
    isAtItemStart = false
  }

  private mutating func add(_ text: Markdown.Text) {
    let string: String = text.string
    // Tables have no other way to break a line, so this one tag is honoured.
    let isBreakTag: Bool = text.kind == .html && ["<br>", "<br/>", "<br />"].contains(string.lowercased())
    words += isBreakTag ? [32] : text.bytes
    if text.kind == .softBreak || text.kind == .hardBreak || isBreakTag {
      let isWrap: Bool = text.kind == .softBreak && lineLength >= Self.wrappedLength
      if runEnd != nil { html += isWrap ? "\n" : "<br>" }
      lineLength = 0
    } else if runEnd != nil || !text.bytes.allSatisfy(\.isSpace) {
      lineLength += text.bytes.count
      write(text.kind == .html && !isRunFixed ? "<samp>\(text: string)</samp>" : "\(text: string)")
    }
  }

  private mutating func write(_ markup: HTML) {
    if runEnd == nil {
      html += "<p dir=\"auto\"\(" class=\"apart\"", if: isApart)>\(spanStarts)"
      runEnd = "</p>\n"
    }
    html += markup
    isAtItemStart = false
  }

  private mutating func startFixedRun(_ start: HTML, end: HTML) {
    html += start
    runEnd = end
    isRunFixed = true
  }

  private mutating func endRun() {
    if let runEnd {
      html += "\(spanEnds)\(runEnd)"
      words.append(32)
    }
    runEnd = nil
    isRunFixed = false
    isApart = false
    lineLength = 0
  }

  private var spanStarts: HTML { HTML(spans.map(\.start)) }
  private var spanEnds: HTML { HTML(spans.reversed().map(\.end)) }
}
