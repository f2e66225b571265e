/// The tags and comments in a run of raw HTML. What is not well formed counts as text.
struct RawHTML {
  struct Attribute {
    /// In lower case.
    let name: String
    /// From its name to the end of its value.
    let range: Range<Int>
    /// Without quotes.
    let value: Range<Int>
  }

  struct Tag {
    /// In lower case.
    let name: String
    let isClosing: Bool
    let range: Range<Int>
    let attributes: [Attribute]
  }

  private(set) var tags: [Tag] = []
  /// One that is never closed reaches to the end of the run.
  private(set) var comments: [Range<Int>] = []
  private var rest: ArraySlice<UInt8>

  /// Ranges are in the indices of `run`. The cost is its length, since no text is read again after a failed tag.
  init(_ run: ArraySlice<UInt8>) {
    rest = run
    while let open = rest.offset(of: "<") {
      rest = rest[(open + 1)...]
      if rest.starts(with: "!--".utf8) {
        skip(to: "-->")
        rest = rest.dropFirst(3)
        comments.append(open..<rest.startIndex)
      } else if let tag = readTag(from: open) {
        tags.append(tag)
        if !tag.isClosing, ["script", "style", "textarea"].contains(tag.name) { skip(to: "</" + tag.name) }
      }
    }
  }

  private mutating func readTag(from open: Int) -> Tag? {
    let isClosing: Bool = take("/")
    guard rest.first?.isLetter == true else { return nil }
    let name: String = readName()
    var attributes: [Attribute] = []
    while true {
      rest = rest.drop { $0.isSpace || $0 == "/" }
      if take(">") {
        return Tag(name: name, isClosing: isClosing, range: open..<rest.startIndex, attributes: attributes)
      }
      guard let attribute = readAttribute() else { return nil }
      attributes.append(attribute)
    }
  }

  private mutating func readAttribute() -> Attribute? {
    let start: Int = rest.startIndex
    let name: String = readName()
    guard !name.isEmpty else { return nil }
    var value: Range<Int> = rest.startIndex..<rest.startIndex
    if case let next = rest.drop(while: \.isSpace), next.first == "=" {
      rest = next.dropFirst().drop(while: \.isSpace)
      if let quote = rest.first, quote.isOne(of: "\"'") {
        guard let close = rest.dropFirst().firstIndex(of: quote) else { return nil }
        value = rest.startIndex + 1..<close
        rest = rest[(close + 1)...]
      } else {
        value = rest.prefix { !$0.isSpace && !$0.isOne(of: "<>") }.indices
        rest = rest[value.upperBound...]
      }
    }
    return Attribute(name: name, range: start..<rest.startIndex, value: value)
  }

  private mutating func readName() -> String {
    let name: ArraySlice<UInt8> = rest.prefix { $0.isLetter || $0.isDigit || $0.isOne(of: "-_:.@") }
    rest = rest[name.endIndex...]
    return String(utf8: name.map(\.asciiLowercased))
  }

  private mutating func take(_ character: ASCII) -> Bool {
    guard rest.first == character else { return false }
    rest = rest.dropFirst()
    return true
  }

  private mutating func skip(to mark: String) {
    while !rest.isEmpty, !rest.lazy.map(\.asciiLowercased).starts(with: mark.utf8) { rest = rest.dropFirst() }
  }
}

extension NoteText {
  /// The HTML tags of the body, in order. None lies in code, or reaches out of its block.
  func htmlTags() throws -> [RawHTML.Tag] { try htmlRuns().flatMap(\.tags) }

  func htmlRuns() throws -> [RawHTML] {
    // Blanks stand for what lies between the lines of a run, such as the marks of a quote.
    var html = Bytes(repeating: 32, count: bytes.count)
    var runs: [Range<Int>] = []
    var isInRun: Bool = false
    try Markdown.parse(bytes, from: frontMatter.bodyStart, file: path.description, limits: limits) { event in
      guard case .text(let text) = event, text.kind == .html else {
        isInRun = false
        return
      }
      guard let range = text.range else { return }
      html.replaceSubrange(range, with: bytes[range])
      runs.append((isInRun ? runs.removeLast() : range).lowerBound..<range.upperBound)
      isInRun = true
    }
    return runs.map { RawHTML(html[$0]) }
  }
}
