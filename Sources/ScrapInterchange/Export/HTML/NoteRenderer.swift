/// Turns a note's Markdown into HTML for one page. All that it knows of other files comes from ``PageLinks``.
///
/// All running text goes into paragraphs, and pictures, code and tables into figures between them. That way the style
/// sheet can rule each paragraph on its own, whatever height came before.
struct NoteRenderer {
  /// A line of source at least this long was wrapped by an editor, so the break after it is not kept.
  private static let wrappedLength: Int = 60

  private var html: HTML = ""
  /// The words alone, for searching.
  private(set) var words: Bytes = []
  private let links: PageLinks
  private let note: TreePath
  /// An embedded note has no ids but those of its footnotes, and only the footnotes that the part shown refers to.
  private let isEmbedded: Bool
  private let idPrefix: String
  private var headings: ArraySlice<Headings.Heading>
  private var footnotes: FootnoteList
  /// The numbers of the footnotes that the page refers to.
  private var referred: Set<Int> = []
  /// What ends each open quote.
  private var quoteEnds: [HTML] = []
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

  /// A renderer for `note`, which is the page's own or one that it embeds.
  init(for body: NoteBody, of note: TreePath, links: PageLinks, isEmbedded: Bool) {
    self.note = note
    self.links = links
    self.isEmbedded = isEmbedded
    idPrefix = links.claimPrefix()
    headings = isEmbedded ? [] : body.headings.all[...]
    footnotes = FootnoteList(body.footnotes)
  }

  /// The heading that gives the title. It has to come first.
  mutating func title(_ events: NoteBody.Events) throws -> HTML {
    try add([.enterBlock(.heading(level: 1))] + events + [.leaveBlock(.heading(level: 1))])
    defer {
      html = ""
      words = []
    }
    return html
  }

  /// All of the body or a part of it, and then its footnotes.
  mutating func render(_ events: NoteBody.Events) throws -> HTML {
    try add(events)
    var count: Int = 0
    // A footnote may refer to further ones.
    for addsUnused in [false, !isEmbedded] {
      if addsUnused { footnotes.addUnused() }
      while count < footnotes.entries.count {
        count += 1
        html += "\("<ol class=\"footnotes\">\n", if: count == 1)<li id=\"fn:\(text: idPrefix)\(count)\">"
        itemDepth += 1
        isAtItemStart = true
        var entry: NoteBody.Events = footnotes.entries[count - 1]
        if case .leaveBlock(.paragraph) = entry.last { entry.removeLast() }
        try add(entry)
        if referred.contains(count) {
          write(" <a class=\"back\" href=\"#ref:\(text: idPrefix)\(count)\" aria-label=\"Back\">↩&#xFE0E;</a>")
        }
        leave(.item(task: nil))
      }
    }
    endRun()
    return "\(html)\("</ol>\n", if: count > 0)"
  }

  private mutating func add(_ events: NoteBody.Events) throws {
    var rest: NoteBody.Events = events
    while let event = rest.popFirst() {
      switch event {
      case .enterBlock(let block): enter(block, before: &rest)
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
  }

  private mutating func enter(_ block: Markdown.Block, before rest: inout NoteBody.Events) {
    defer { if case .item = block { isAtItemStart = true } else { isAtItemStart = false } }
    // A task's text joins its box.
    if block == .paragraph && isAtItemStart { return }
    endRun()
    switch block {
    case .paragraph: isApart = itemDepth > 0
    case .quote:
      guard case .enterBlock(.calloutTitle(let callout)) = rest.first else {
        html += "<blockquote>\n"
        return quoteEnds.append("</blockquote>\n")
      }
      let name: HTML = callout.fold == nil ? "section" : "details"
      html += "<\(name) class=\"callout \(text: callout.tone.rawValue)\"\(" open", if: callout.fold == .open)>\n"
      quoteEnds.append("</\(name)>\n")
    case .calloutTitle(let callout):
      let name: HTML = callout.fold == nil ? "p" : "summary"
      startFixedRun("<\(name) class=\"title\" dir=\"auto\">", end: "</\(name)>\n")
      if rest.enclosed.isEmpty { write("\(text: callout.name)") }
    case .list(let start, let isTight):
      html += start.map { "<ol start=\"\($0)\"" } ?? "<ul"
      html += "\(" class=\"loose\"", if: !isTight)>\n"
    case .item(let task):
      itemDepth += 1
      guard let task else {
        html += "<li>"
        return
      }
      html += "<li class=\"task\(" cancelled", if: task.isCancelled)\">"
      let mark: HTML = " data-mark=\"\(text: String(utf8: [task.character]))\""
      write("<input type=\"checkbox\" disabled\(task.isChecked ? " checked" : task.character == 32 ? "" : mark)>")
    case .rule: html += "<figure><hr></figure>\n"
    case .heading(let level):
      let anchor: HTML = headings.popFirst().map { " id=\"\(text: $0.anchor)\"" } ?? ""
      startFixedRun("<h\(level)\(anchor) dir=\"auto\">", end: "</h\(level)>\n")
    case .code(let language):
      startFixedRun("<figure><pre><code>", end: "</code></pre></figure>\n")
      let code: Bytes = rest.takeEnclosed().textBytes
      words += code
      for part in CodeColouring.parts(of: code, language: language) {
        let text: HTML = "\(text: String(utf8: part.bytes))"
        html += part.role.map { "<span class=\"\(text: $0.rawValue)\">\(text)</span>" } ?? text
      }
      endRun()
    case .table: html += "<figure><div><table>\n"
    case .tableHead, .tableBody, .html, .footnote: break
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
    case .quote: html += quoteEnds.popLast() ?? ""
    case .list(let start, _): html += start == nil ? "</ul>\n" : "</ol>\n"
    case .item:
      itemDepth -= 1
      html += "</li>\n"
    case .table: html += "</table></div></figure>\n"
    case .row: html += "</tr>\n"
    default: break
    }
  }

  private mutating func enter(_ span: Markdown.Span, before rest: inout NoteBody.Events) {
    switch span {
    case .emphasis: open("<em>", "</em>")
    case .strong: open("<strong>", "</strong>")
    case .strikethrough: open("<del>", "</del>")
    case .highlight: open("<mark>", "</mark>")
    case .code: open("<code>", "</code>")
    case .styled(let styling): open("<\(text: styling.rawValue)>", "</\(text: styling.rawValue)>")
    case .formula(let formula):
      _ = rest.takeEnclosed()
      add(formula)
    case .footnoteReference(let label):
      _ = rest.takeEnclosed()
      if let number = footnotes.refer(to: label) { refer(toFootnote: number) } else { write("[^\(text: label)]") }
    case .inlineFootnote: refer(toFootnote: footnotes.add(rest.takeEnclosed()))
    case .anchor(let name):
      if !isEmbedded { html += "<span class=\"anchor\" id=\"\(text: name.lowercased())\"></span>" }
      open("", "")
    case .link(let destination, let title): open(links.target(of: destination, in: note), title: title)
    case .wikiLink(let link) where !link.isEmbed: open(links.target(at: LinkAddress(link), in: note))
    case .wikiLink(let link):
      _ = rest.takeEnclosed()
      embed(links.target(at: LinkAddress(link), in: note), label: link.label, size: link.alias)
    case .image(let source, _):
      let text: String = rest.takeEnclosed().plainText
      let size: Substring? = text.lastIndex(of: "|").map { text[$0...].dropFirst() }.flatMap {
        $0.allSatisfy { $0.isNumber || "x ".contains($0) } ? $0 : nil
      }
      embed(
        links.target(of: source, in: note), label: String(text.dropLast(size.map { $0.count + 1 } ?? 0)),
        size: size.map(String.init))
    }
  }

  /// The TeX stays readable until a script typesets it.
  private mutating func add(_ formula: Markdown.Formula) {
    links.hasFormulas = true
    words += formula.tex.utf8
    lineLength += formula.tex.utf8.count
    guard formula.isDisplay, !isRunFixed else { return write("<span class=\"formula\">\(text: formula.tex)</span>") }
    endRun()
    html += "<figure><div class=\"formula\">\(text: formula.tex)</div></figure>\n"
    isAtItemStart = false
  }

  private mutating func refer(toFootnote number: Int) {
    let name: HTML = "\(text: idPrefix)\(number)"
    let id: HTML = referred.insert(number).inserted ? " id=\"ref:\(name)\"" : ""
    let label: HTML = spans.contains(where: \.isLink) ? "\(number)" : "<a href=\"#fn:\(name)\">\(number)</a>"
    write("<sup class=\"reference\"\(id)>\(label)</sup>")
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
      write("\(text: label.nonEmpty ?? target.path?.name ?? target.address ?? "picture")")
      if let span = spans.popLast() { html += span.end }
    }
    isAtItemStart = false
  }

  private mutating func add(_ text: Markdown.Text) {
    let string: String = text.string
    words += text.bytes
    if text.kind == .softBreak || text.kind == .hardBreak {
      let isWrap: Bool = text.kind == .softBreak && lineLength >= Self.wrappedLength
      if runEnd != nil { html += isWrap ? "\n" : "<br>" }
      lineLength = 0
    } else if runEnd != nil || !text.bytes.allSatisfy(\.isSpace) {
      lineLength += text.bytes.count
      write(text.kind == .html ? "<samp>\(text: string)</samp>" : "\(text: string)")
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

extension NoteBody.Events {
  /// Removes the rest of the block or span that has just been entered, and returns what it holds.
  fileprivate mutating func takeEnclosed() -> NoteBody.Events {
    let inside: NoteBody.Events = enclosed
    self = dropFirst(inside.count + 1)
    return inside
  }
}
