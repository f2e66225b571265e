/// One word of a command, from a shell's command line or from a line at the prompt or in a script.
struct Word: Sendable {
  let text: String
  var isQuoted: Bool = false
  /// The blanks before it, so that text keeps its spacing.
  var gap: String = " "
  /// Where it begins in its line, in UTF-8.
  var offset: Int = 0

  /// Splits a line. A quote opens only at the start of a word or of its value, and closes only at the end of a word. One
  /// that never closes is text, unless `closesQuote`, which suits a line that is still being typed.
  ///
  /// The quotes around a value stay in the word, which may yet turn out to be prose.
  static func split(_ line: String, closesQuote: Bool = false) -> [Word] {
    let bytes = Bytes(line.utf8)
    var words: [Word] = []
    var position: Int = 0
    var unclosed: Set<UInt8> = []
    while let start = bytes[position...].firstIndex(where: { !$0.isBlank }) {
      let open: Int = valueStart(in: bytes[start...])
      let gap = String(utf8: bytes[position..<start])
      let quote: UInt8 = bytes[open...].first ?? 0
      let opens: Bool = quote == 34 || quote == 39
      let close: Int? =
        !opens || unclosed.contains(quote)
        ? nil
        : (open + 1..<bytes.count).first { bytes[$0] == quote && ($0 + 1 == bytes.count || bytes[$0 + 1].isBlank) }
      if let end = close ?? (opens && closesQuote ? bytes.count : nil) {
        position = min(end + 1, bytes.count)
        let text: ArraySlice<UInt8> = open == start ? bytes[start + 1..<end] : bytes[start..<position]
        words.append(Word(text: String(utf8: text), isQuoted: open == start, gap: gap, offset: start))
      } else {
        if opens { unclosed.insert(quote) }
        position = bytes[start...].firstIndex(where: \.isBlank) ?? bytes.count
        words.append(Word(text: String(utf8: bytes[start..<position]), gap: gap, offset: start))
      }
    }
    return words
  }

  /// Words as one text, with the blanks that stood between them.
  static func join(_ words: [Word]) -> String { words.enumerated().map { ($0 == 0 ? "" : $1.gap) + $1.text }.joined() }

  /// Where a word's value begins: after any `--option=`, and any `-` and `key:` or `has:KEY=` of a query's term.
  static func valueStart(in word: ArraySlice<UInt8>) -> Int {
    var rest: ArraySlice<UInt8> = word
    let option: ArraySlice<UInt8> = rest.prefix { $0.isLetter || $0 == UInt8(ascii: "-") }
    if option.first == UInt8(ascii: "-"), rest[option.endIndex...].first == UInt8(ascii: "=") {
      rest = rest.dropFirst(option.count + 1)
    }
    if rest.first == UInt8(ascii: "-") { rest = rest.dropFirst() }
    let key: String? = Query.keys.first { rest.lazy.map(\.asciiLowercased).starts(with: ($0 + ":").utf8) }
    rest = rest.dropFirst(key.map { $0.utf8.count + 1 } ?? 0)
    let property: ArraySlice<UInt8> = rest.prefix { !$0.isBlank && !$0.isOne(of: "=\"'") }
    return key == "has" && rest[property.endIndex...].first == UInt8(ascii: "=")
      ? property.endIndex + 1 : rest.startIndex
  }

  /// Text spelled so that ``split(_:closesQuote:)`` reads it as one word that is no option.
  static func quoting(_ text: String) -> String {
    guard text.utf8.contains(where: \.isBlank) || [nil, 34, 39, 45].contains(text.utf8.first) else {
      return text
    }
    return text.utf8.contains(34) ? "'\(text)'" : "\"\(text)\""
  }

  /// Whether it is spelled as an option is: dashes and then a letter, with no blank in the name.
  var looksLikeOption: Bool {
    let name: Substring.UTF8View = text.utf8.prefix { $0 != UInt8(ascii: "=") }
    let dashes: Int = name.prefix { $0 == UInt8(ascii: "-") }.count
    guard !isQuoted, (1...2).contains(dashes), let first = name.dropFirst(dashes).first else { return false }
    return first.isLetter && !name.contains { $0 <= 32 }
  }
}
