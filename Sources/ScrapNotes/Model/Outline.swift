/// What one pass over a note's Markdown finds, with offsets into its text.
struct Outline {
  /// The top-level heading that the body starts with. A lower one opens a section, and does not name the note.
  struct Heading {
    var text: Bytes = []
    /// From its first to its last word, or `nil` if it has none.
    var range: Range<Int>?
    /// What stands in it besides its words, such as comments.
    var asides: [Range<Int>] = []
  }

  struct Task {
    /// The offset of the character between the brackets.
    var mark: Int
    var isChecked: Bool
    var isCancelled: Bool
    /// How many tasks this one is nested in.
    var depth: Int
    /// The nearest task that this one is nested in.
    var parent: Int?
    /// A number that the tasks of one list share.
    var list: Int
    var isInTightList: Bool
    /// The index after the last task that is nested in this one.
    var nestedEnd: Int = 0
    /// The end of the last text in the item. Closing fences and the like may follow it.
    var textEnd: Int = 0
    /// All the note's comments and formulas, in order. No edit may take some of their lines without the rest.
    var verbatim: [Range<Int>] = []
  }

  private static let previewLength: Int = 160
  private static let space: ArraySlice<UInt8> = [32]

  private(set) var heading: Heading?
  var tasks: [Task] = []
  /// The names of inline tags, without "#".
  private(set) var tags: [Range<Int>] = []
  /// The last block that lies in no other.
  private(set) var lastBlock: Markdown.Block?
  /// Why the pass stopped early.
  private(set) var failure: (any Error)?

  private let source: Bytes
  private let previewStart: Int
  private var scanner: LinkScanner
  private var commentedLinks: [WrittenLink] = []
  private var previewBytes: Bytes = []
  private var previewScalars: Int = 0
  private var isAtStart: Bool = true
  private var isInHeading: Bool = false
  private var openTasks: [Int] = []
  private var openLists: [(number: Int, isTight: Bool)] = []
  private var listCount: Int = 0
  /// The end of the last HTML tag that prose may follow.
  private var markupEnd: Int = 0

  /// Reads `text` from `start`. The preview leaves out all before `previewStart`, and a leading heading.
  init(of text: Bytes, from start: Int, previewStart: Int = 0, file: TreePath, limits: Limits) {
    source = text
    self.previewStart = previewStart
    let markdown = MarkdownSource(text, from: start, limits: limits)
    scanner = LinkScanner(markdown.blankingComments, from: start)
    do {
      try Markdown.parse(markdown, file: file.description, limits: limits) { read($0) }
    } catch {
      failure = error
    }
    scanner.finish(isComplete: failure == nil)
    if !markdown.verbatim.isEmpty { for index in tasks.indices { tasks[index].verbatim = markdown.verbatim } }
    guard !markdown.comments.isEmpty else { return }
    // Links and tags count in comments too, so that they follow a rename. Items do not.
    let hidden = Outline(ofComments: markdown.comments, in: text, file: file, limits: limits)
    commentedLinks = hidden.links
    tags = (tags + hidden.tags).sorted { $0.lowerBound < $1.lowerBound }
    failure = failure ?? hidden.failure
  }

  /// The outline of a piece of Markdown on its own.
  init(of markdown: String) { self.init(of: Bytes(markdown.utf8), from: 0, file: .root, limits: Limits()) }

  var links: [WrittenLink] {
    commentedLinks.isEmpty
      ? scanner.links : (scanner.links + commentedLinks).sorted { $0.range.upperBound < $1.range.upperBound }
  }

  /// The first words, as plain text on one line.
  var preview: String {
    let text: ArraySlice<UInt8> = previewBytes[...].trimmed
    let isASCII: Bool = text.prefix(Self.previewLength + 1).allSatisfy { $0 < 0x80 }
    return isASCII
      ? String(utf8: text.prefix(Self.previewLength)) : String(String(utf8: text).prefix(Self.previewLength))
  }

  private mutating func read(_ event: Markdown.Event) {
    switch event {
    case .enterBlock(let block): enter(block)
    case .leaveBlock(let block): leave(block)
    case .enterSpan(let span): scanner.enter(span)
    case .leaveSpan(let span): scanner.leave(span)
    case .text(let text):
      scanner.read(text)
      if isInHeading {
        addToHeading(text)
      } else if text.kind != .html, text.range?.lowerBound ?? previewStart >= previewStart {
        addToPreview(text.bytes)
      }
      if text.kind == .html, let range = text.range, !Self.opensCodeOrLink(text.bytes) { markupEnd = range.upperBound }
      if text.kind == .normal, !scanner.isInLink, let range = text.range { findTags(in: range) }
    }
  }

  private mutating func enter(_ block: Markdown.Block) {
    addToPreview(Self.space)
    switch block {
    case .heading(level: 1) where isAtStart:
      heading = Heading()
      isInHeading = true
    case .list(_, let isTight):
      listCount += 1
      openLists.append((listCount, isTight))
    case .item(let task?):
      let list: (number: Int, isTight: Bool) = openLists.last ?? (0, true)
      tasks.append(
        Task(
          mark: task.offset, isChecked: task.isChecked, isCancelled: task.isCancelled, depth: openTasks.count,
          parent: openTasks.last, list: list.number,
          isInTightList: list.isTight))
      openTasks.append(tasks.count - 1)
      scanner.skip(to: task.offset + 2)
    default: break
    }
    isAtStart = false
  }

  private mutating func leave(_ block: Markdown.Block) {
    lastBlock = block
    isInHeading = false
    if case .list = block { _ = openLists.popLast() }
    if case .item(_?) = block, let index = openTasks.popLast() {
      tasks[index].nestedEnd = tasks.count
      tasks[index].textEnd = scanner.offset
    }
  }

  private mutating func addToHeading(_ text: Markdown.Text) {
    if text.kind == .marker || text.kind == .html && HTMLElement.isMarkup(text.bytes) {
      if let range = text.range, text.kind == .marker || text.bytes.starts(with: "<!--".utf8) {
        heading?.asides.append(range)
      }
      return
    }
    heading?.text += text.kind == .softBreak || text.kind == .hardBreak ? [32] : text.bytes
    guard let range = text.range else { return }
    let start: Int = heading?.range?.lowerBound ?? range.lowerBound
    heading?.range = start..<max(start, range.upperBound)
  }

  private mutating func addToPreview(_ bytes: ArraySlice<UInt8>) {
    for byte in bytes {
      if !UTF8.isContinuation(byte) {
        // A few scalars more than are shown, so that the last character is whole.
        guard previewScalars < Self.previewLength + 16 else { return }
        previewScalars += byte > 32 || previewBytes.last != " " ? 1 : 0
      }
      if byte > 32 || previewBytes.last != " " { previewBytes.append(max(byte, 32)) }
    }
  }

  private static func opensCodeOrLink(_ html: ArraySlice<UInt8>) -> Bool {
    ["a", "code", "kbd", "samp", "tt"].contains(String(utf8: html.dropFirst().prefix(while: \.isLetter)).lowercased())
  }

  private mutating func findTags(in range: Range<Int>) {
    var offset: Int = range.lowerBound
    while let hash = source.firstOffset(of: "#", in: offset..<range.upperBound) {
      if let name = Tag.inlineName(at: hash, in: source, start: markupEnd) { tags.append(name) }
      offset = hash + 1
    }
  }
}
