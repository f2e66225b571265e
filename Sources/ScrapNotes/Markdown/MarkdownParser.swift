import MarkdownBridge

/// The wrapper of md4c, which turns its callbacks into events.
final class MarkdownParser {
  private let source: MarkdownSource
  private let file: String
  private let limits: Limits
  private var tokens: ArraySlice<MarkdownSource.Token>
  /// The address of the first byte of the copy that md4c reads.
  private var origin: Int = 0
  private var blocks: BlockRelabeler
  private var spans: [Markdown.Span] = []
  private var tasks: TaskRecovery
  private var cellCount: Int = 0
  private var failure: (any Error)?

  init(source: MarkdownSource, file: String, limits: Limits, visit: @escaping (Markdown.Event) throws -> Void) {
    self.source = source
    self.file = file
    self.limits = limits
    tokens = source.tokens[...]
    blocks = BlockRelabeler(visit: visit)
    tasks = TaskRecovery(source: source.blankingComments)
  }

  func run() throws {
    let start: Int = source.start
    guard source.copy.count < Int32.max else { throw ScrapError.tooComplex(file) }
    _ = tasks.enterText(start..<start)
    let handlers = scrap_md_handlers(
      context: Unmanaged.passUnretained(self).toOpaque(),
      enter_block: { context, block in MarkdownParser.call(context) { try $0.enter(block) } },
      leave_block: { context in MarkdownParser.call(context) { try $0.leaveBlock() } },
      enter_span: { context, span in MarkdownParser.call(context) { try $0.enter(span) } },
      leave_span: { context in MarkdownParser.call(context) { try $0.leaveSpan() } },
      text: { context, text in MarkdownParser.call(context) { try $0.text(text.type, text.bytes) } })
    let isWhole: Bool = source.copy.withUnsafeBytes { buffer in
      origin = Int(bitPattern: buffer.baseAddress)
      return scrap_md_parse(buffer.baseAddress?.advanced(by: start), UInt32(buffer.count - 1 - start), handlers)
    }
    if let failure { throw failure }
    guard isWhole else { throw ScrapError.tooComplex(file) }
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
      let mark = Markdown.TaskMark(
        at: source.offsets.original(source.start + Int(raw.task_mark_offset)), in: source.bytes)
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
      guard cellCount <= source.bytes.count + 100_000 else { throw ScrapError.tooComplex(file) }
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
    blocks.enter(block)
    tasks.isAfterQuote = false
    try checkDepth()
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
    try blocks.send(.enterSpan(span))
  }

  private func checkDepth() throws {
    guard blocks.depth + spans.count <= limits.nesting else {
      throw ScrapError.overLimit(file, limit: "nesting", value: limits.nesting)
    }
  }

  /// Closes what md4c left open too, so that the stream is balanced for any input.
  private func leaveBlock() throws {
    while !spans.isEmpty { try leaveSpan() }
    if case .quote = try blocks.leave() { tasks.isAfterQuote = true }
  }

  private func leaveSpan() throws { if let span = spans.popLast() { try blocks.send(.leaveSpan(span)) } }

  private func text(_ type: scrap_md_text_type, _ text: UnsafeRawBufferPointer) throws {
    let range: Range<Int>? = range(of: text).map { tasks.enterText($0) }
    let kind: Markdown.Text.Kind = type == SCRAP_MD_CODE ? .code : type == SCRAP_MD_HTML ? .html : .normal
    switch (type, range) {
    case (SCRAP_MD_HARD_BREAK, _): try emit(.hardBreak, [10], nil)
    case (SCRAP_MD_SOFT_BREAK, _): try emit(.softBreak, [10], nil)
    case (SCRAP_MD_NULL_CHARACTER, _): try emit(.normal, ArraySlice("\u{FFFD}".utf8), nil)
    case (SCRAP_MD_ENTITY, _): try emit(.normal, Entity.decode(text)[...], range)
    case (SCRAP_MD_PROSE, let range?): try emitProse(in: range)
    case (_, let range?): for part in source.visibleParts(of: range) { try emit(kind, source.bytes[part], part) }
    case (_, nil): try emit(kind, ArraySlice(text), nil)
    }
  }

  private func emitProse(in range: Range<Int>) throws {
    var offset: Int = range.lowerBound
    while let token = tokens.first, token.range.upperBound <= range.upperBound {
      tokens.removeFirst()
      guard token.range.lowerBound >= offset else { continue }
      try emitWords(in: offset..<token.range.lowerBound)
      try emit(token)
      offset = token.range.upperBound
    }
    try emitWords(in: offset..<range.upperBound)
  }

  private func emitWords(in range: Range<Int>) throws {
    if source.comments.isEmpty { return try emit(.normal, source.bytes[range], range) }
    for part in source.visibleParts(of: range) { try emit(.normal, source.bytes[part], part) }
  }

  private func emit(_ token: MarkdownSource.Token) throws {
    let written: ArraySlice<UInt8> = source.bytes[token.range]
    func emit(_ span: Markdown.Span, _ kind: Markdown.Text.Kind, _ bytes: ArraySlice<UInt8> = []) throws {
      try blocks.send(.enterSpan(span))
      try self.emit(kind, bytes, token.range)
      try blocks.send(.leaveSpan(span))
    }
    switch token.kind {
    case .wikiLink(let link): try emit(.wikiLink(link), .normal, ArraySlice(link.label.utf8))
    case .formula(let formula): try emit(.formula(formula), .code, written)
    case .footnoteReference(let label): try emit(.footnoteReference(label: label), .marker)
    case .blockID: try emit(.anchor(String(utf8: written)), .marker)
    case .comment: try self.emit(.marker, [], token.range)
    case .footnoteLabel(let label):
      if try blocks.beginFootnote(label) {
        try self.emit(.marker, [], token.range)
      } else {
        try emitWords(in: token.range)
      }
    case .callout(let callout):
      if blocks.beginCallout(callout) {
        try self.emit(.marker, [], token.range)
      } else {
        try emitWords(in: token.range)
      }
    case .address(let scheme):
      let address: String = Markdown.unescape(written)
      if spans.contains(where: \.isLink) { return try self.emit(.normal, ArraySlice(address.utf8), token.range) }
      try emit(.link(destination: scheme + address, title: ""), .normal, ArraySlice(address.utf8))
    }
  }

  private func emit(_ kind: Markdown.Text.Kind, _ bytes: ArraySlice<UInt8>, _ range: Range<Int>?) throws {
    guard !bytes.isEmpty || kind == .marker else { return }
    try blocks.send(.text(Markdown.Text(kind: kind, bytes: bytes, range: range)))
  }

  private func range(of text: UnsafeRawBufferPointer) -> Range<Int>? {
    let offset: Int = Int(bitPattern: text.baseAddress) &- origin
    guard offset >= 0, offset < source.copy.count - text.count else { return nil }
    return source.offsets.original(offset)..<source.offsets.original(offset + text.count)
  }

  private func string(_ attribute: OpaquePointer?) -> String {
    var bytes: Bytes = []
    var part = scrap_md_text()
    var index: Int = 0
    while scrap_md_attribute_part(attribute, index, &part) {
      switch part.type {
      case SCRAP_MD_ENTITY: bytes += Entity.decode(part.bytes)
      case SCRAP_MD_NULL_CHARACTER: bytes += "\u{FFFD}".utf8
      default:
        bytes +=
          range(of: part.bytes).map { source.visibleParts(of: $0).flatMap { source.bytes[$0] } } ?? Bytes(part.bytes)
      }
      index += 1
    }
    return String(utf8: bytes)
  }
}

extension Markdown.Span {
  fileprivate var isLink: Bool {
    switch self {
    case .link, .image: true
    default: false
    }
  }
}

extension scrap_md_text {
  fileprivate var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: count) }
}
