import CMD4C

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
    copy = padding.applied(to: copy)

    var parser: MD_PARSER = MD_PARSER()
    parser.flags = UInt32(
      MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS | MD_FLAG_PERMISSIVEURLAUTOLINKS
        | MD_FLAG_PERMISSIVEWWWAUTOLINKS | MD_FLAG_PERMISSIVEEMAILAUTOLINKS)
    parser.enter_block = { type, detail, context in MarkdownParser.call(context) { try $0.enter(type, detail) } }
    parser.leave_block = { _, _, context in MarkdownParser.call(context) { try $0.leaveBlock() } }
    parser.enter_span = { type, detail, context in MarkdownParser.call(context) { try $0.enter(type, detail) } }
    parser.leave_span = { _, _, context in MarkdownParser.call(context) { try $0.leaveSpan() } }
    parser.text = { type, text, size, context in
      MarkdownParser.call(context) { try $0.text(type, UnsafeRawBufferPointer(start: text, count: Int(size))) }
    }
    let status: Int32 = copy.withUnsafeBytes { buffer in
      origin = Int(bitPattern: buffer.baseAddress)
      let text: UnsafePointer<CChar>? = buffer.baseAddress?.advanced(by: start).assumingMemoryBound(to: CChar.self)
      return md_parse(text, MD_SIZE(buffer.count - 1 - start), &parser, Unmanaged.passUnretained(self).toOpaque())
    }
    if let failure { throw failure }
    guard status == 0 else { throw ScrapError.tooComplex(file) }
  }

  /// md4c knows no footnotes. With its colon, "[^1]: word" would define a link, and the word would be seen nowhere.
  private func footnoteColons() -> [Int] {
    var (colons, offset): ([Int], Int) = ([], start)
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

  private func enter(_ type: MD_BLOCKTYPE, _ detail: UnsafeMutableRawPointer?) throws {
    let block: Markdown.Block
    switch type {
    case MD_BLOCK_DOC: return
    case MD_BLOCK_QUOTE: block = .quote
    case MD_BLOCK_UL: block = .list(start: nil, isTight: detail?.load(as: MD_BLOCK_UL_DETAIL.self).is_tight != 0)
    case MD_BLOCK_OL:
      let list: MD_BLOCK_OL_DETAIL = detail?.load(as: MD_BLOCK_OL_DETAIL.self) ?? MD_BLOCK_OL_DETAIL()
      block = .list(start: Int(list.start), isTight: list.is_tight != 0)
    case MD_BLOCK_LI:
      let item: MD_BLOCK_LI_DETAIL = detail?.load(as: MD_BLOCK_LI_DETAIL.self) ?? MD_BLOCK_LI_DETAIL()
      let mark: Markdown.TaskMark = .init(
        offset: padding.original(start + Int(item.task_mark_offset)), isChecked: item.task_mark != 32)
      block = .item(task: tasks.enterItem(reported: item.is_task != 0 ? mark : nil))
    case MD_BLOCK_HR: block = .rule
    case MD_BLOCK_H: block = .heading(level: Int(detail?.load(as: MD_BLOCK_H_DETAIL.self).level ?? 1))
    case MD_BLOCK_CODE: block = .code(language: string(detail?.load(as: MD_BLOCK_CODE_DETAIL.self).lang))
    case MD_BLOCK_HTML: block = .html
    case MD_BLOCK_TABLE: block = .table(columns: Int(detail?.load(as: MD_BLOCK_TABLE_DETAIL.self).col_count ?? 0))
    case MD_BLOCK_THEAD: block = .tableHead
    case MD_BLOCK_TBODY: block = .tableBody
    case MD_BLOCK_TR: block = .row
    case MD_BLOCK_TH, MD_BLOCK_TD:
      // Short rows are padded, so a few bytes could otherwise ask for billions of cells.
      cellCount += 1
      guard cellCount <= source.count + 100_000 else { throw ScrapError.tooComplex(file) }
      let align: MD_ALIGN? = detail?.load(as: MD_BLOCK_TD_DETAIL.self).align
      let alignment: Markdown.Alignment? =
        align == MD_ALIGN_LEFT ? .left : align == MD_ALIGN_CENTER ? .center : align == MD_ALIGN_RIGHT ? .right : nil
      block = .cell(isHeader: type == MD_BLOCK_TH, alignment: alignment)
    default: block = .paragraph
    }
    blocks.append(block)
    tasks.isAfterQuote = false
    try checkDepth()
    try visit(.enterBlock(block))
  }

  private func enter(_ type: MD_SPANTYPE, _ detail: UnsafeMutableRawPointer?) throws {
    let span: Markdown.Span
    switch type {
    case MD_SPAN_A:
      let link: MD_SPAN_A_DETAIL? = detail?.load(as: MD_SPAN_A_DETAIL.self)
      span = .link(destination: string(link?.href), title: string(link?.title))
    case MD_SPAN_IMG:
      let image: MD_SPAN_IMG_DETAIL? = detail?.load(as: MD_SPAN_IMG_DETAIL.self)
      span = .image(source: string(image?.src), title: string(image?.title))
    case MD_SPAN_STRONG: span = .strong
    case MD_SPAN_DEL: span = .strikethrough
    case MD_SPAN_CODE: span = .code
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

  private func text(_ type: MD_TEXTTYPE, _ text: UnsafeRawBufferPointer) throws {
    let range: Range<Int>? = range(of: text).map { tasks.enterText($0) }
    let kind: Markdown.Text.Kind = type == MD_TEXT_CODE ? .code : type == MD_TEXT_HTML ? .html : .normal
    switch (type, range) {
    case (MD_TEXT_BR, _): try emit(.hardBreak, [10], nil)
    case (MD_TEXT_SOFTBR, _): try emit(.softBreak, [10], nil)
    case (MD_TEXT_NULLCHAR, _): try emit(.normal, ArraySlice("\u{FFFD}".utf8), nil)
    case (MD_TEXT_ENTITY, _): try emit(.normal, Entity.decode(text)[...], range)
    case (MD_TEXT_NORMAL, let range?): try emitProse(in: range)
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

  private func string(_ attribute: MD_ATTRIBUTE?) -> String {
    guard let attribute, let text = attribute.text, attribute.size > 0 else { return "" }
    var (bytes, index): (Bytes, Int) = ([], 0)
    while case let start = Int(attribute.substr_offsets[index]), start < attribute.size {
      let part: UnsafeRawBufferPointer = .init(
        start: text + start, count: Int(attribute.substr_offsets[index + 1]) - start)
      switch attribute.substr_types[index] {
      case MD_TEXT_ENTITY: bytes += Entity.decode(part)
      case MD_TEXT_NULLCHAR: bytes += "\u{FFFD}".utf8
      default: bytes += range(of: part).map { source[$0] } ?? ArraySlice(part)
      }
      index += 1
    }
    return String(utf8: bytes)
  }
}
