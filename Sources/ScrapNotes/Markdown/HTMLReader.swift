/// Turns the harmless tags of raw HTML into the blocks and spans of Markdown, and drops its comments.
///
/// No attribute gets through but addresses and a few numbers. Any other tag stays a text of the kind `html`, to be
/// shown as it is written. The events stay balanced however the tags are nested.
struct HTMLReader {
  private struct Open {
    /// The name of the tag, or `nil` for what Markdown opened.
    var tag: String?
    var block: Markdown.Block?
    var span: Markdown.Span?
    /// For `details`.
    var isUnfolded: Bool = false
  }

  /// Tags that nest deeper are shown as they are written, which bounds the cost of each.
  private static let deepest: Int = 64

  private var result: [Markdown.Event] = []
  private var stack: [Open] = []
  private var isInHTMLBlock: Bool = false
  private var grid: TableGrid = TableGrid()
  /// Whether the open block has text on its last line.
  private var hasWords: Bool = false

  static func events(for events: ArraySlice<Markdown.Event>) -> [Markdown.Event] {
    var reader = HTMLReader()
    // Texts of HTML that follow each other are read as one, since a tag or a comment may have several lines.
    var run: Bytes = []
    for event in events {
      if case .text(let text) = event, text.kind == .html {
        run += text.bytes
        continue
      }
      if !run.isEmpty { reader.read(run) }
      run = []
      reader.read(event)
    }
    reader.read(run)
    reader.close(from: 0)
    return reader.result
  }

  /// The innermost open block.
  private var block: Markdown.Block? { stack.last { $0.block != nil }?.block }

  private var isInHTMLCell: Bool {
    if case .cell = stack.last(where: { $0.block != nil && $0.tag != nil })?.block { true } else { false }
  }

  private mutating func read(_ event: Markdown.Event) {
    switch event {
    case .enterBlock(.html): isInHTMLBlock = true
    case .leaveBlock(.html):
      isInHTMLBlock = false
      if !isInHTMLCell { endText() }
    case .enterBlock(let block): enter(block, tag: nil)
    case .enterSpan(let span): push(Open(span: span))
    case .leaveBlock, .leaveSpan: close(from: stack.lastIndex { $0.tag == nil } ?? stack.count)
    case .text(let text):
      hasWords = text.kind != .hardBreak
      result.append(event)
    }
  }

  private mutating func read(_ run: Bytes) {
    let html = RawHTML(run[...])
    let marks: [(range: Range<Int>, tag: RawHTML.Tag?)] =
      html.comments.map { ($0, nil) } + html.tags.map { ($0.range, $0) }
    var offset: Int = 0
    for mark in marks.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      write(run[offset..<mark.range.lowerBound])
      offset = mark.range.upperBound
      guard let tag = mark.tag else { continue }
      guard let element = HTMLElement(tag, in: run), tag.isClosing || stack.count < Self.deepest else {
        add(run[mark.range], as: .html)
        continue
      }
      if tag.isClosing { leave(element, tag: tag.name) } else { enter(element, tag: tag.name) }
    }
    write(block == .code(language: "") ? run[offset...] : run[offset...].trimmedAtEnd)
  }

  private mutating func enter(_ element: HTMLElement, tag: String) {
    switch element {
    case .transparent: break
    case .lineBreak: add([10], as: .hardBreak)
    case .span(let span):
      beginText()
      push(Open(tag: tag, span: span))
    case .embed(let source, let label):
      beginText()
      push(Open(tag: tag, span: .image(source: source, title: "")))
      add(ArraySlice(label.utf8), as: .normal)
      close(from: stack.count - 1)
    case .division: if isInHTMLBlock && !isInHTMLCell { endText() } else { breakLine() }
    case .details(let isOpen):
      enter(.quote, tag: tag)
      stack[stack.count - 1].isUnfolded = isOpen
    case .summary:
      guard let details = stack.last, details.tag == "details", case .enterBlock(.quote) = result.last else {
        return enter(.division, tag: tag)
      }
      enter(.calloutTitle(Markdown.Callout(kind: "details", fold: details.isUnfolded ? .open : .closed)), tag: tag)
    case .block(let block):
      enter(block, tag: tag)
      if block == .rule { close(from: stack.count - 1) }
    case .item:
      guard returnTo(["ul", "ol"]) else {
        breakLine()
        return add(ArraySlice("• ".utf8), as: .normal)
      }
      push(Open(tag: tag, block: .item(task: nil)))
    case .row:
      guard returnTo(["table"]) else { return breakLine() }
      beginRow()
    case .cell(let isHeader, let columns, let rows):
      if !returnTo(["tr", "table"]) { return add([32], as: .normal) }
      if stack.last?.tag == "table" { beginRow() }
      let empty: Markdown.Block = .cell(isHeader: isHeader, alignment: nil)
      for _ in 0..<grid.place(columns: columns, rows: rows) { result += [.enterBlock(empty), .leaveBlock(empty)] }
      push(Open(tag: tag, block: .cell(isHeader: isHeader, alignment: nil)))
    }
  }

  private mutating func leave(_ element: HTMLElement, tag: String) {
    if case .division = element { return enter(element, tag: tag) }
    if let index = innermost([tag]) { close(from: index) }
  }

  /// Within a line of Markdown or a cell, a block only starts a new line.
  private mutating func enter(_ block: Markdown.Block, tag: String?) {
    if isInHTMLCell || tag != nil && !isInHTMLBlock {
      breakLine()
      return push(Open(tag: tag))
    }
    endText()
    leaveFrames()
    if case .table = block { grid = TableGrid() }
    push(Open(tag: tag, block: block))
  }

  private mutating func beginRow() {
    grid.beginRow()
    push(Open(tag: "tr", block: .row))
  }

  /// The index of the innermost of some tags, unless Markdown has opened something since.
  private func innermost(_ tags: [String]) -> Int? {
    stack.lastIndex { $0.tag.map(tags.contains) ?? true }.flatMap { stack[$0].tag == nil ? nil : $0 }
  }

  /// Closes all that is open within the innermost of some tags, and returns whether that is open as a block.
  private mutating func returnTo(_ tags: [String]) -> Bool {
    guard let index = innermost(tags), stack[index].block != nil else { return false }
    close(from: index + 1)
    return true
  }

  /// Text between tags. Its line ends are blanks, except in `pre`.
  private mutating func write(_ html: ArraySlice<UInt8>) {
    var text: ArraySlice<UInt8> = ArraySlice(Markdown.unescape(html, keepingBackslashes: true).utf8)
    if case .code = block {
      if !hasWords { text = text.drop(while: \.isLineEnd) }
      while !text.isEmpty {
        let line: ArraySlice<UInt8> = text[...(text.firstIndex(of: 10) ?? text.endIndex - 1)]
        add(line, as: .code)
        text = text[line.endIndex...]
      }
    } else if !text.trimmed.isEmpty || hasWords && !text.isEmpty {
      let words = Bytes(text.split(whereSeparator: \.isSpace).joined(separator: [32]))
      let lead: Bytes = hasWords && text.first?.isSpace == true && !words.isEmpty ? [32] : []
      add((lead + words + (text.last?.isSpace == true ? [32] : []))[...], as: .normal)
    }
  }

  private mutating func add(_ bytes: ArraySlice<UInt8>, as kind: Markdown.Text.Kind) {
    guard !bytes.isEmpty else { return }
    beginText()
    hasWords = kind != .hardBreak
    result.append(.text(Markdown.Text(kind: kind, bytes: bytes)))
  }

  private mutating func breakLine() { if hasWords { add([10], as: .hardBreak) } }

  /// Opens a paragraph, unless a block that holds text is open.
  private mutating func beginText() {
    guard isInHTMLBlock, block?.holdsText != true else { return }
    leaveFrames()
    push(Open(tag: "p", block: .paragraph))
  }

  /// Closes the spans and the block of text that HTML has left open.
  private mutating func endText() {
    while let last = stack.last, last.tag != nil, last.block?.holdsText != false { close(from: stack.count - 1) }
  }

  /// Closes lists, tables and rows, which hold nothing but their own parts.
  private mutating func leaveFrames() {
    while let last = stack.last, last.block != nil, ["ul", "ol", "table", "tr"].contains(last.tag) {
      close(from: stack.count - 1)
    }
  }

  private mutating func push(_ open: Open) {
    stack.append(open)
    if let span = open.span { result.append(.enterSpan(span)) }
    guard let block = open.block else { return }
    result.append(.enterBlock(block))
    hasWords = false
  }

  private mutating func close(from index: Int) {
    while stack.count > index, let open = stack.popLast() {
      if let span = open.span { result.append(.leaveSpan(span)) }
      guard let block = open.block else { continue }
      result.append(.leaveBlock(block))
      hasWords = false
    }
  }
}

/// Keeps the cells of a table in their columns where others span several columns or rows.
private struct TableGrid {
  private static let mostColumns: Int = 64

  /// For each column, how many rows are taken, from the present one on.
  private var taken: [Int] = []
  private var column: Int = 0

  mutating func beginRow() {
    taken = taken.map { max($0 - 1, 0) }
    column = 0
  }

  /// Places a cell, and returns how many empty ones come before it.
  mutating func place(columns: Int, rows: Int) -> Int {
    let gap: Int = taken.dropFirst(column).prefix { $0 > 0 }.count
    column += gap
    for index in column..<max(column, min(column + columns, Self.mostColumns)) {
      if index < taken.count { taken[index] = rows } else { taken.append(rows) }
    }
    column += 1
    return gap
  }
}

extension Markdown.Block {
  /// Whether it holds spans and texts, and never a block.
  package var holdsText: Bool {
    switch self {
    case .paragraph, .heading, .code, .html, .cell, .calloutTitle: true
    default: false
    }
  }
}
