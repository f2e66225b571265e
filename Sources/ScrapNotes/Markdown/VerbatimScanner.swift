/// Finds `%% comments %%` and `$formulas$`, in which Markdown's signs mean nothing.
///
/// They open only in running text, which a first parse tells from code.
struct VerbatimScanner {
  typealias Token = MarkdownSource.Token

  /// Text in which a comment or a formula may open.
  private struct Run {
    let range: Range<Int>
    /// A number that the runs of one paragraph, heading or cell share.
    let block: Int
    let isHTML: Bool
  }

  /// A comment may hold half of a code span or fence, which misleads the first parse about all that follows. After this
  /// many further parses every `%%` counts, so that too much is hidden rather than too little.
  private static let mostParses: Int = 16

  private let text: Bytes
  private let start: Int
  private let limits: Limits
  private var tokens: [Token] = []
  private var runs: [Run] = []
  /// The offsets of the `%%` that lie in runs.
  private var commentMarks: [Int] = []
  private var parseCount: Int = 0

  /// In order.
  static func tokens(in text: Bytes, from start: Int, limits: Limits) -> [Token] {
    let signs: [Int] = text.offsets(of: "$", from: start)
    let marks: [Int] = text.offsets(of: "%%", from: start) + (signs.count > 1 ? signs : [])
    guard !marks.isEmpty else { return [] }
    var scanner = VerbatimScanner(text: text, start: start, limits: limits)
    scanner.parse()
    for mark in marks.sorted() where mark >= scanner.tokens.last?.range.upperBound ?? 0 { scanner.read(at: mark) }
    return scanner.tokens
  }

  private init(text: Bytes, start: Int, limits: Limits) {
    self.text = text
    self.start = start
    self.limits = limits
  }

  private mutating func read(at open: Int) {
    guard let run = run(at: open), run.isHTML || !text.isEscaped(at: open) else { return }
    if text[open] == "%" {
      guard let end = endOfComment(at: open, in: run) else { return }
      tokens.append(Token(range: open..<end, kind: .comment))
      if end < text.count, self.run(at: end - 1) == nil { parse() }
    } else if !run.isHTML, text[safe: open - 1] != "$" || tokens.last?.range.upperBound == open {
      let isDisplay: Bool = text[safe: open + 1] == "$"
      guard let close = isDisplay ? closeOfDisplay(at: open, in: run) : closeOfInline(at: open, in: run) else { return }
      let width: Int = isDisplay ? 2 : 1
      let formula = Markdown.Formula(tex: tex(in: open + width..<close), isDisplay: isDisplay)
      tokens.append(Token(range: open..<close + width, kind: .formula(formula)))
    }
  }

  /// A comment that is never closed reaches to the end of the note. Only one that starts within a word, as in "5%%",
  /// needs a partner that is not another comment's.
  private func endOfComment(at open: Int, in run: Run) -> Int? {
    let close: Int? = text.firstOffset(of: Bytes("%%".utf8), from: open + 2)
    guard let before = text[safe: open - 1], before.isLetter || before.isDigit else {
      return close.map { $0 + 2 } ?? text.count
    }
    guard let close else { return nil }
    let partner: Run? = self.run(at: close)
    let isNear: Bool = partner?.block == run.block || !text[open..<close].contains(where: \.isLineEnd)
    let othersPairUp: Bool = (commentMarks.count - commentMarks.partitionPoint { $0 > open }).isMultiple(of: 2)
    // An indented line of the comment looks like code.
    return isNear || !othersPairUp || partner == nil && before.isLetter ? close + 2 : nil
  }

  /// As in Pandoc, the signs touch the formula and no digit follows, which tells it from two prices.
  private func closeOfInline(at open: Int, in run: Run) -> Int? {
    guard let close = nextSign("$", from: open + 1), self.run(at: close)?.block == run.block else { return nil }
    let tex: ArraySlice<UInt8> = text[open + 1..<close]
    guard tex.first?.isSpace == false, tex.last?.isSpace == false, !tex.contains(where: \.isLineEnd) else { return nil }
    let hasBlank: Bool = tex.contains(where: \.isBlank)
    // Variables of a shell, as in "$HOME/$USER".
    if let next = text[safe: close + 1],
      next.isDigit || next == "{" || next.isLetter && (hasBlank || next != next.asciiLowercased || tex.last == "/")
    {
      return nil
    }
    func holds(_ mark: String) -> Bool { Bytes(tex).firstOffset(of: Bytes(mark.utf8)) != nil }
    // Between two amounts of money there may be links and tags, which must not be lost.
    let isProse: Bool = hasBlank && [" [[", "](", " #"].contains(where: holds) && !tex.contains { $0.isOne(of: "=\\") }
    return isProse || holds("%%") ? nil : close
  }

  /// Lines of a formula may look like other blocks. Then the signs have to stand out, unlike those of "- Inn $$".
  private func closeOfDisplay(at open: Int, in run: Run) -> Int? {
    guard let close = nextSign("$$", from: open + 2), text[open + 2] != "$" else { return nil }
    let lines: [ArraySlice<UInt8>] = text[open + 2..<close].split(separator: 10, omittingEmptySubsequences: false)
      .map { $0.drop { $0.isSpace || $0 == ">" } }
    guard lines.contains(where: { !$0.isEmpty }), !lines.contains(where: { $0.starts(with: "```".utf8) }),
      Bytes(text[open..<close]).firstOffset(of: Bytes("%%".utf8)) == nil
    else { return nil }
    if self.run(at: close)?.block == run.block { return close }
    let opensLine: Bool = text.startsLine(at: open)
    let closesLine: Bool = text.startsLine(at: close)
    let hasGap: Bool = lines.dropFirst().dropLast().contains(where: \.isEmpty)
    return lines.count > 1 && (hasGap ? opensLine && closesLine : opensLine || closesLine) ? close : nil
  }

  private func nextSign(_ sign: String, from start: Int) -> Int? {
    var next: Int = start
    while let offset = text.firstOffset(of: Bytes(sign.utf8), from: next) {
      if !text.isEscaped(at: offset) { return offset }
      next = offset + 1
    }
    return nil
  }

  /// A formula without the marks of the quotes that it stands in.
  private func tex(in range: Range<Int>) -> String {
    let lines: [ArraySlice<UInt8>] = text[range].split(omittingEmptySubsequences: false, whereSeparator: \.isLineEnd)
    guard lines.count > 1 else { return String(utf8: text[range].trimmed) }
    let quotes: Int = text[text.lineStart(at: range.lowerBound)...].prefix { $0.isBlank || $0 == ">" }.count {
      $0 == ">"
    }
    let further: [ArraySlice<UInt8>] = lines.dropFirst().map { line in
      (0..<quotes).reduce(line.trimmed) { rest, _ in rest.first == ">" ? rest.dropFirst().trimmed : rest }
    }
    return String(utf8: Bytes(([lines[0].trimmed] + further).filter { !$0.isEmpty }.joined(separator: [10])))
  }

  private func run(at offset: Int) -> Run? {
    runs[runs.partitionPoint { $0.range.upperBound > offset }...].first.flatMap { $0.range.contains(offset) ? $0 : nil }
  }

  private mutating func parse() {
    parseCount += 1
    runs = parseCount > Self.mostParses ? [Run(range: start..<text.count, block: 0, isHTML: true)] : parsedRuns()
    commentMarks = text.offsets(of: "%%", from: start).filter { run(at: $0) != nil }
  }

  private func parsedRuns() -> [Run] {
    var runs: [Run] = []
    var block: Int = 0
    var isInName: Bool = false
    var isInHTMLComment: Bool = false
    // The parse that follows this one reports what is wrong with the text.
    try? MarkdownParser(source: MarkdownSource(text, from: start, verbatim: tokens), file: "", limits: limits) {
      event in
      switch event {
      case .enterBlock, .leaveBlock:
        block += 1
        isInHTMLComment = false
      case .enterSpan(.wikiLink): isInName = true
      case .leaveSpan: isInName = false
      case .text(let part) where part.kind == .html:
        guard var rest = part.range.map({ text[$0] }) else { return }
        while !rest.isEmpty {
          let mark = Bytes((isInHTMLComment ? "-->" : "<!--").utf8)
          let found: Int? = rest.indices.first { rest[$0...].starts(with: mark) }
          if !isInHTMLComment {
            runs.append(Run(range: rest[..<(found ?? rest.endIndex)].indices, block: block, isHTML: true))
          }
          guard let found else { break }
          isInHTMLComment.toggle()
          rest = rest[(found + mark.count)...]
        }
      case .text(let part) where part.kind == .normal && !isInName:
        if let range = part.range { runs.append(Run(range: range, block: block, isHTML: false)) }
      default: break
      }
    }.run()
    return runs
  }
}
