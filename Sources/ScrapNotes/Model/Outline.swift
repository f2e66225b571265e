/// What one pass over a note's Markdown finds, with offsets into its text.
struct Outline {
  /// The heading that the body starts with.
  struct Heading {
    var text: Bytes = []
    /// From its first to its last word, or `nil` if it has none.
    var range: Range<Int>?
  }

  private static let previewLength: Int = 160

  private(set) var heading: Heading?
  private(set) var tasks: [Markdown.TaskMark] = []
  /// The names of inline tags, without "#".
  private(set) var tags: [Range<Int>] = []
  /// Why the pass stopped early.
  private(set) var failure: (any Error)?
  private var previewBytes: Bytes = []
  private var isAtStart: Bool = true
  private var isInHeading: Bool = false
  private var linkDepth: Int = 0

  /// Reads `text` from `start`. The preview leaves out all before `previewStart`, and a leading heading.
  init(of text: Bytes, from start: Int, previewStart: Int = 0, file: TreePath, limits: Limits) {
    do {
      try Markdown.parse(text, from: start, file: file.description, limits: limits) { event in
        read(event, in: text, previewStart: previewStart)
      }
    } catch {
      failure = error
    }
  }

  /// The first words, as plain text on one line.
  var preview: String { String(String(utf8: previewBytes[...].trimmed).prefix(Self.previewLength)) }

  private mutating func read(_ event: Markdown.Event, in source: Bytes, previewStart: Int) {
    switch event {
    case .enterBlock(let block):
      if case .heading = block, isAtStart { (heading, isInHeading) = (Heading(), true) }
      if case .item(let task?) = block { tasks.append(task) }
      isAtStart = false
      addToPreview([32])
    case .leaveBlock:
      isInHeading = false
    case .enterSpan(.link), .enterSpan(.image), .enterSpan(.wikiLink):
      linkDepth += 1
    case .leaveSpan(.link), .leaveSpan(.image), .leaveSpan(.wikiLink):
      linkDepth -= 1
    case .enterSpan, .leaveSpan:
      break
    case .text(let text):
      if isInHeading {
        addToHeading(text)
      } else if text.kind != .html, text.range?.lowerBound ?? previewStart >= previewStart {
        addToPreview(text.bytes)
      }
      if text.kind == .normal, linkDepth == 0, let range = text.range { findTags(in: range, of: source) }
    }
  }

  private mutating func addToHeading(_ text: Markdown.Text) {
    heading?.text += text.kind == .softBreak || text.kind == .hardBreak ? [32] : text.bytes
    guard let range = text.range else { return }
    let start: Int = heading?.range?.lowerBound ?? range.lowerBound
    heading?.range = start..<max(start, range.upperBound)
  }

  private mutating func addToPreview(_ bytes: @autoclosure () -> ArraySlice<UInt8>) {
    // No character of a preview takes more than four bytes, as a rule.
    let room: Int = 4 * Self.previewLength - previewBytes.count
    guard room > 0 else { return }
    let bytes: ArraySlice<UInt8> = bytes()
    var end: Int = bytes.prefix(room).endIndex
    while end < bytes.endIndex, UTF8.isContinuation(bytes[end]) { end += 1 }
    for byte in bytes[..<end] {
      if byte > 32 { previewBytes.append(byte) } else if previewBytes.last != " " { previewBytes.append(32) }
    }
  }

  private mutating func findTags(in range: Range<Int>, of source: Bytes) {
    var offset: Int = range.lowerBound
    while let hash = source.firstOffset(of: "#", in: offset..<range.upperBound) {
      if let name = Tag.inlineName(at: hash, in: source) { tags.append(name) }
      offset = hash + 1
    }
  }
}
