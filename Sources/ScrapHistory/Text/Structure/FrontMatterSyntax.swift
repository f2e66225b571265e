/// Checks front matter for what a merge of lines and words can break.
///
/// It reads the YAML that notes use: block and flow collections, all forms of scalar, comments, anchors and tags. It
/// errs on the strict side, and takes explicit keys and lines that continue a plain scalar with a dash for faults.
struct FrontMatterSyntax {
  private struct Level {
    let indent: Int
    let isSequence: Bool
    var keys: Set<Text> = []
  }

  /// What lines indented under the last key or dash may be.
  private enum Below: Equatable {
    case value, moreWords, nothing
    case blockScalar(indent: Int?)
  }

  /// Those between the fences.
  let lines: [Text]
  /// Whether it is YAML, and sets no key twice.
  private(set) var isWellFormed: Bool = true
  private var levels: [Level] = []
  private var below: Below = .value
  private var anchors: Set<Text> = []
  /// A quoted scalar or flow collection that has not ended yet.
  private var flow: FlowSyntax?

  var hasKeys: Bool { lines.contains { $0.first?.isWordPart == true && Self.entry(of: $0) != nil } }

  /// Where the fence that closes front matter is, if the lines start with some.
  static func end(in lines: some Collection<Text>) -> Int? {
    func isFence(_ line: Text, _ marks: String) -> Bool {
      line.first == marks.utf8.first && line.trimmedAtEnd.elementsEqual(marks.utf8)
    }
    guard let first = lines.first, isFence(first, "---") else { return nil }
    return lines.enumerated().dropFirst().first { isFence($0.element, "---") || isFence($0.element, "...") }?.offset
  }

  /// How many lines the front matter has, with its fences.
  static func length(in lines: [TextFile.Line]) -> Int { end(in: lines.lazy.map(\.text)).map { $0 + 1 } ?? 0 }

  /// The key that a line sets, without quotes, and what follows its colon.
  static func entry(of line: Text) -> (key: Text, value: Text)? {
    let text: Text = line.trimmed
    guard let first = text.first, !first.isOne(of: "[{#|>"), !startsWithDash(text) else { return nil }
    let quoteEnd: Int? = first.isOne(of: "\"'") ? text.dropFirst().firstIndex(of: first) ?? text.endIndex : nil
    let rest: Text = withoutComment(text[(quoteEnd ?? text.startIndex)...])
    guard let colon = rest.indices.first(where: { rest[$0] == 0x3A && rest[$0...].dropFirst().first?.isBlank != false })
    else { return nil }
    guard let quoteEnd else { return (text[..<colon].trimmed, text[colon...].dropFirst().trimmed) }
    guard text[quoteEnd..<colon].dropFirst().isBlank else { return nil }
    return (text[..<quoteEnd].dropFirst(), text[colon...].dropFirst().trimmed)
  }

  /// Fails if the lines start with no front matter.
  init?(_ lines: [TextFile.Line]) {
    guard let end = Self.end(in: lines.lazy.map(\.text)) else { return nil }
    self.lines = lines[1..<end].map(\.text)
    for line in self.lines where isWellFormed && !line.isBlank { isWellFormed = read(line) }
    if flow != nil { isWellFormed = false }
  }

  private static func startsWithDash(_ text: Text) -> Bool {
    text.first == 0x2D && text.dropFirst().first?.isBlank != false
  }

  private static func withoutComment(_ text: Text) -> Text {
    let start: Int? = text.indices.first { text[$0] == 0x23 && ($0 == text.startIndex || text[$0 - 1].isBlank) }
    return text[..<(start ?? text.endIndex)]
  }

  private mutating func read(_ line: Text) -> Bool {
    if flow != nil { return readFlow(line) }
    var text: Text = line.drop { $0 == 0x20 }
    var indent: Int { text.startIndex - line.startIndex }
    let isUnder: Bool = indent > levels.last?.indent ?? .max
    if isUnder, case .blockScalar(let first) = below {
      below = .blockScalar(indent: first ?? indent)
      return indent >= first ?? indent
    }
    if text.first == 0x23 {
      if below != .value { below = .nothing }
      return true
    }
    if text.first == 0x09 { return false }
    if isUnder, below == .moreWords {
      if Self.withoutComment(text) != text { below = .nothing }
      return !Self.startsWithDash(text) && Self.entry(of: text) == nil
    }
    var isValue: Bool = isUnder && below == .value
    while Self.startsWithDash(text) {
      guard enter(indent: indent, isSequence: true) else { return false }
      text = text.dropFirst().drop(while: \.isBlank)
      below = .value
      isValue = true
    }
    guard let entry = Self.entry(of: text) else { return isValue && readValue(text) }
    return enter(indent: indent, isSequence: false) && levels[levels.count - 1].keys.insert(entry.key).inserted
      && readValue(entry.value)
  }

  /// Finds or starts the collection that a key or a dash belongs to.
  private mutating func enter(indent: Int, isSequence: Bool) -> Bool {
    // A sequence may stand at the indentation of its key.
    let isUnderKey: Bool = isSequence && levels.last?.indent == indent && levels.last?.isSequence == false
    if below == .value, indent > levels.last?.indent ?? -1 || isUnderKey {
      levels.append(Level(indent: indent, isSequence: isSequence))
      return levels.count > 1 || !isSequence
    }
    while levels.count > 1, let last = levels.last,
      last.indent > indent || (last.indent == indent && last.isSequence && !isSequence)
    {
      levels.removeLast()
    }
    return levels.last?.indent == indent && levels.last?.isSequence == isSequence
  }

  private mutating func readValue(_ value: Text) -> Bool {
    var text: Text = value
    while let mark = text.first, mark.isOne(of: "&!") {
      let word: Text = text.prefix { !$0.isBlank }
      if mark == 0x26, !anchors.insert(word.dropFirst()).inserted { return false }
      text = text[word.endIndex...].trimmed
    }
    let plain: Text = Self.withoutComment(text).trimmed
    below = .nothing
    guard let first = plain.first else {
      below = .value
      return true
    }
    if first.isOne(of: "\"'[{") {
      flow = FlowSyntax()
      return readFlow(text)
    }
    if first == 0x2A { return anchors.contains(plain.dropFirst()) }
    if first.isOne(of: "|>") {
      below = .blockScalar(indent: nil)
      return plain.dropFirst().allSatisfy { $0.isDigit || $0.isOne(of: "+-") }
    }
    if plain == text.trimmed { below = .moreWords }
    return !first.isOne(of: "]},@`%") && !Self.startsWithDash(plain) && Self.entry(of: plain) == nil
  }

  private mutating func readFlow(_ text: Text) -> Bool {
    let isSound: Bool = flow?.read(text) == true
    if !isSound || flow?.isOpen == false { flow = nil }
    return isSound
  }
}
