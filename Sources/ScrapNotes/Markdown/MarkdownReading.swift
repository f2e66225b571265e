/// The paragraphs in which markup stands between words, as they read without it. A search looks at them too.
struct MarkdownReading {
  /// How much is kept on each side of a joint. It holds two characters of any script, with their accents.
  private static let reach: Int = 16

  /// A text without any of these has no markup between words.
  private static let signs: [Bytes] = ["*", "_", "~", "`", "](", "]]", "]:", "<", "&", "\\", "==", "%%"].map {
    Bytes($0.utf8)
  }

  /// Each paragraph follows an empty line.
  private(set) var text: Bytes = []
  /// Where in ``text`` two pieces meet that are apart in the source.
  private var joints: [Int] = []

  /// With `isWhole`, the paragraphs without markup are kept too. A text that has none at all reads as nothing.
  init(of body: Bytes, limits: Limits, isWhole: Bool = false) {
    guard Self.signs.contains(where: { body.firstOffset(of: $0) != nil }) else { return }
    var start: Int = 0
    var isMarkedUp: Bool = false
    var sourceEnd: Int?
    // Of a note that nests too deeply, the source is still searched.
    try? Markdown.parse(body, file: "", limits: limits) { event in
      switch event {
      case .enterBlock, .leaveBlock:
        if isMarkedUp || isWhole { start = text.count } else { text.removeLast(text.count - start) }
        isMarkedUp = false
        sourceEnd = nil
      case .text(let part) where part.kind != .html && part.kind != .marker:
        if text.count == start { text += [10, 10] }
        // Highlights are found only for display, so their marks are still in the text.
        let pieces: [ArraySlice<UInt8>] = part.kind == .normal ? Self.split(part.bytes) : [part.bytes]
        let isRespelled: Bool = part.range.map { $0.count != part.bytes.count } == true
        let isApart: Bool = sourceEnd.flatMap { end in part.range.map { $0.lowerBound != end } } == true
        for (index, piece) in pieces.enumerated() {
          if index > 0 || isRespelled || isApart {
            joints.append(text.count)
            isMarkedUp = true
          }
          text += piece
        }
        // A line may start with an escape.
        if part.range.map({ body[safe: $0.lowerBound - 1] == "\\" }) == true || part.kind == .hardBreak {
          isMarkedUp = true
        }
        // What stands in place of its source, as a link's label does, is new all through.
        if isRespelled { joints += stride(from: text.count, to: max(start, text.count - part.bytes.count), by: -8) }
        sourceEnd = part.range?.upperBound
      case .enterSpan, .leaveSpan: isMarkedUp = true
      case .text(let part):
        isMarkedUp = true
        if part.bytes.starts(with: "<br".utf8), text.count > start { text.append(32) }
      }
    }
    joints.removeAll { $0 > text.count }
  }

  /// The pieces of words around the joints, a line each.
  var joinedWords: Bytes {
    var words: Bytes = []
    for joint in joints {
      let before: Int = text[..<joint].reversed().prefix(Self.reach).prefix { !$0.isSpace }.count
      let after: Int = text[joint...].prefix(Self.reach).prefix { !$0.isSpace }.count
      words.append(10)
      words += text[joint - before..<joint + after]
    }
    return words
  }

  private static func split(_ text: ArraySlice<UInt8>) -> [ArraySlice<UInt8>] {
    guard text.offset(of: "=") != nil else { return [text] }
    let marks: [Int] = Markdown.marks(in: text)
    return zip([text.startIndex] + marks.map { $0 + 2 }, marks + [text.endIndex]).map { text[$0..<$1] }
  }
}
