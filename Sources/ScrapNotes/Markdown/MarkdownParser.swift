import MarkdownBridge

/// The wrapper of md4c, which turns its callbacks into events.
///
/// md4c's own wiki links know no embeds, offsets or long names. So it reads a copy of the source in which each wiki
/// link is blanked out, and a blank that comes back as ordinary text, rather than code, is a link.
final class MarkdownParser {
  private static let blank: UInt8 = 0xFF
  private let source: Bytes
  private let file: String
  private let limits: Limits
  private let visit: (Markdown.Event) throws -> Void
  private var wikiLinks: ArraySlice<WikiLink> = []
  /// The address of the first byte of the copy that md4c reads.
  private var origin: Int = 0
  /// The offset from which md4c counts.
  private var start: Int = 0
  private var blocks: [Markdown.Block] = []
  private var spans: [Markdown.Span] = []
  private var tasks: TaskRecovery
  private var padding: TablePadding = TablePadding(for: [], from: 0)
  private var cellCount: Int = 0
  private var failure: (any Error)?

  init(source: Bytes, file: String, limits: Limits, visit: @escaping (Markdown.Event) throws -> Void) {
    self.source = source
    self.file = file
    self.limits = limits
    self.visit = visit
    tasks = TaskRecovery(source: source)
  }

  func run(from offset: Int) throws {
    start = offset + (source[offset...].starts(with: TextEncoding.utf8Mark) ? 3 : 0)
    padding = TablePadding(for: source, from: start)
    guard source.count + padding.count < Int32.max else { throw ScrapError.tooComplex(file) }
    _ = tasks.enterText(start..<start)
    wikiLinks = WikiLink.candidates(in: source, range: start..<source.count)[...]
    // md4c may look one byte past the end of its text.
    var copy: Bytes = source + [0]
    for link in wikiLinks { for index in link.range { copy[index] = Self.blank } }
    for colon in footnoteColons() { copy[colon] = Self.blank }
    for mark in TaskRecovery.otherMarks(in: source, from: start) { copy[mark] = 32 }
    for separator in LinkSyntax.separators(in: source, from: start) { copy[separator] = UInt8(ascii: "/") }
    copy = padding.applied(to: copy)

    let handlers = scrap_md_handlers(
      context: Unmanaged.passUnretained(self).toOpaque(),
      enter_block: { context, block in MarkdownParser.call(context) { try $0.enter(block) } },
      leave_block: { context in MarkdownParser.call(context) { try $0.leaveBlock() } },
      enter_span: { context, span in MarkdownParser.call(context) { try $0.enter(span) } },
      leave_span: { context in MarkdownParser.call(context) { try $0.leaveSpan() } },
      text: { context, text in MarkdownParser.call(context) { try $0.text(text.type, text.bytes) } })
    let isWhole: Bool = copy.withUnsafeBytes { buffer in
      origin = Int(bitPattern: buffer.baseAddress)
      return scrap_md_parse(buffer.baseAddress?.advanced(by: start), UInt32(buffer.count - 1 - start), handlers)
    }
    if let failure { throw failure }
    guard isWhole else { throw ScrapError.tooComplex(file) }
  }

  /// md4c knows no footnotes. With its colon, "[^1]: word" would define a link, and the word would be seen nowhere.
  private func footnoteColons() -> [Int] {
    var colons: [Int] = []
    var offset: Int = start
    while let open = source.firstOffset(of: Bytes("[^".utf8), from: offset) {
      offset = source[(open + 2)...].prefix { !$0.isOne(of: "[]") }.endIndex
      if source[safe: offset] == "]", source[safe: offset + 1] == ":" { colons.append(offset + 1) }
    }
    return colons
  }

  private static func call(_ context: UnsafeMutableRawPointer?, _ body: (MarkdownParser) throws -> Void) -> Int32 {
    guard let context else { return -1 }
    let parser: MarkdownParser = Unmanaged<MarkdownParser>.fromOpaque(context).takeUnretainedValue()
    do { if parser.failure == nil { try body(parser) } } catch { parser.failure = error }
    return parser.failure == nil ? 0 : -1
  }

  private func enter(_ raw: scrap_md_block) throws {
    let block: Markdown.Block
    switch raw.type {
    case SCRAP_MD_DOCUMENT: return
    case SCRAP_MD_QUOTE: block = .quote
    case SCRAP_MD_BULLET_LIST: block = .list(start: nil, isTight: raw.is_tight)
    case SCRAP_MD_NUMBERED_LIST: block = .list(start: Int(raw.number), isTight: raw.is_tight)
    case SCRAP_MD_ITEM:
      let mark = Markdown.TaskMark(at: padding.original(start + Int(raw.task_mark_offset)), in: source)
      block = .item(task: tasks.enterItem(reported: raw.is_task ? mark : nil))
    case SCRAP_MD_RULE: block = .rule
    case SCRAP_MD_HEADING: block = .heading(level: Int(raw.number))
    case SCRAP_MD_CODE_BLOCK: block = .code(language: string(raw.language))
    case SCRAP_MD_HTML_BLOCK: block = .html
    case SCRAP_MD_TABLE: block = .table(columns: Int(raw.number))
    case SCRAP_MD_TABLE_HEAD: block = .tableHead
    case SCRAP_MD_TABLE_BODY: block = .tableBody
    case SCRAP_MD_ROW: block = .row
    case SCRAP_MD_HEADER_CELL, SCRAP_MD_CELL:
      // Short rows are padded, so a few bytes could otherwise ask for billions of cells.
      cellCount += 1
      guard cellCount <= source.count + 100_000 else { throw ScrapError.tooComplex(file) }
      let alignment: Markdown.Alignment? =
        switch raw.alignment {
        case SCRAP_MD_LEFT: .left
        case SCRAP_MD_CENTER: .center
        case SCRAP_MD_RIGHT: .right
        default: nil
        }
      block = .cell(isHeader: raw.type == SCRAP_MD_HEADER_CELL, alignment: alignment)
    default: block = .paragraph
    }
    blocks.append(block)
    tasks.isAfterQuote = false
    try checkDepth()
    try visit(.enterBlock(block))
  }

  private func enter(_ raw: scrap_md_span) throws {
    let span: Markdown.Span
    switch raw.type {
    case SCRAP_MD_LINK: span = .link(destination: string(raw.destination), title: string(raw.title))
    case SCRAP_MD_IMAGE: span = .image(source: string(raw.destination), title: string(raw.title))
    case SCRAP_MD_STRONG: span = .strong
    case SCRAP_MD_STRIKETHROUGH: span = .strikethrough
    case SCRAP_MD_CODE_SPAN: span = .code
    default: span = .emphasis
    }
    spans.append(span)
    try checkDepth()
    try visit(.enterSpan(span))
  }

  private func checkDepth() throws {
    guard blocks.count + spans.count <= limits.nesting else {
      throw ScrapError.overLimit(file, limit: "nesting", value: limits.nesting)
    }
  }

  /// Closes what md4c left open too, so that the stream is balanced for any input.
  private func leaveBlock() throws {
    while !spans.isEmpty { try leaveSpan() }
    guard let block = blocks.popLast() else { return }
    if case .quote = block { tasks.isAfterQuote = true }
    try visit(.leaveBlock(block))
  }

  private func leaveSpan() throws { if let span = spans.popLast() { try visit(.leaveSpan(span)) } }

  private func text(_ type: scrap_md_text_type, _ text: UnsafeRawBufferPointer) throws {
    let range: Range<Int>? = range(of: text).map { tasks.enterText($0) }
    let kind: Markdown.Text.Kind = type == SCRAP_MD_CODE ? .code : type == SCRAP_MD_HTML ? .html : .normal
    switch (type, range) {
    case (SCRAP_MD_HARD_BREAK, _): try emit(.hardBreak, [10], nil)
    case (SCRAP_MD_SOFT_BREAK, _): try emit(.softBreak, [10], nil)
    case (SCRAP_MD_NULL_CHARACTER, _): try emit(.normal, ArraySlice("\u{FFFD}".utf8), nil)
    case (SCRAP_MD_ENTITY, _): try emit(.normal, Entity.decode(text)[...], range)
    case (SCRAP_MD_PROSE, let range?): try emitProse(in: range)
    case (_, let range?): try emit(kind, source[range], range)
    case (_, nil): try emit(kind, ArraySlice(text), nil)
    }
  }

  private func emitProse(in range: Range<Int>) throws {
    var offset: Int = range.lowerBound
    while let link = wikiLinks.first, link.range.upperBound <= range.upperBound {
      wikiLinks.removeFirst()
      guard link.range.lowerBound >= offset else { continue }
      try emit(.normal, source[offset..<link.range.lowerBound], offset..<link.range.lowerBound)
      try visit(.enterSpan(.wikiLink(link)))
      try emit(.normal, ArraySlice(link.label.utf8), link.range)
      try visit(.leaveSpan(.wikiLink(link)))
      offset = link.range.upperBound
    }
    try emit(.normal, source[offset..<range.upperBound], offset..<range.upperBound)
  }

  private func emit(_ kind: Markdown.Text.Kind, _ bytes: ArraySlice<UInt8>, _ range: Range<Int>?) throws {
    if !bytes.isEmpty { try visit(.text(Markdown.Text(kind: kind, bytes: bytes, range: range))) }
  }

  private func range(of text: UnsafeRawBufferPointer) -> Range<Int>? {
    let offset: Int = Int(bitPattern: text.baseAddress) &- origin
    guard offset >= 0, offset <= source.count + padding.count - text.count else { return nil }
    return padding.original(offset)..<padding.original(offset + text.count)
  }

  private func string(_ attribute: OpaquePointer?) -> String {
    var bytes: Bytes = []
    var part = scrap_md_text()
    var index: Int = 0
    while scrap_md_attribute_part(attribute, index, &part) {
      switch part.type {
      case SCRAP_MD_ENTITY: bytes += Entity.decode(part.bytes)
      case SCRAP_MD_NULL_CHARACTER: bytes += "\u{FFFD}".utf8
      default: bytes += range(of: part.bytes).map { source[$0] } ?? ArraySlice(part.bytes)
      }
      index += 1
    }
    return String(utf8: bytes)
  }
}

extension scrap_md_text {
  fileprivate var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: count) }
}
