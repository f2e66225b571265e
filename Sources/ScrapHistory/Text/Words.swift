/// Cuts text into the pieces that are compared and merged within a line. Joined again, they are the text.
///
/// A piece is a word, a run of white space, a task's box, one mark, or one character of a script without spaces. A
/// date, a number or an address is one word, so that two edits to it can never blend into a third value.
enum Words {
  static func split(_ text: Text) -> [Text] {
    var words: [Text] = []
    var rest: Text = text
    while !rest.isEmpty {
      let end: Int = endOfFirst(in: rest)
      words.append(rest[..<end])
      rest = rest[end...]
    }
    return words
  }

  /// Whether two pieces would read as one if they stood side by side.
  static func wouldFuse(_ first: Text, _ second: Text) -> Bool {
    guard let last = first.last, let next = second.first else { return false }
    if last.isSpace { return next.isSpace }
    return last.isWordPart && next.isWordPart && !startsWithIdeograph(first) && !startsWithIdeograph(second)
  }

  /// Whether the text starts with `[ ]`, `[x]` or `[X]`.
  static func startsWithBox(_ text: Text) -> Bool {
    let start: Int = text.startIndex
    return text.count >= 3 && text[start] == 0x5B && text[start + 2] == 0x5D && text[start + 1].isOne(of: " xX")
  }

  private static func endOfFirst(in text: Text) -> Int {
    let start: Int = text.startIndex
    if text[start].isSpace { return text.prefix(while: \.isSpace).endIndex }
    if startsWithBox(text) { return start + 3 }
    if startsWithIdeograph(text) {
      var end: Int = endOfScalar(in: text)
      while let next = wideScalar(text[end...]), isModifier(next) { end = endOfScalar(in: text[end...]) }
      return end
    }
    var end: Int = start
    while end < text.endIndex, continuesWord(text, at: end) { end += 1 }
    return max(end, start + 1)
  }

  private static func continuesWord(_ text: Text, at index: Int) -> Bool {
    let byte: UInt8 = text[index]
    if byte.isWordPart { return byte < 0xE2 || !startsWithIdeograph(text[index...]) }
    if byte.isOne(of: "#@$%+-") { return true }
    guard index > text.startIndex, index + 1 < text.endIndex else { return false }
    let next: UInt8 = text[index + 1]
    if byte == 0x2C { return text[index - 1].isDigit && next.isDigit }
    return byte.isOne(of: ".:/_'?=&") && (next.isWordPart || next == 0x2F)
  }

  static func startsWithIdeograph(_ text: Text) -> Bool {
    switch wideScalar(text) ?? 0 {
    case 0x2E80...0x9FFF, 0xF900...0xFAFF, 0xFF00...0xFFEF, 0x20000...0x3FFFF: true
    default: false
    }
  }

  /// Voicing marks and variation selectors, which belong to the character before them.
  private static func isModifier(_ scalar: UInt32) -> Bool {
    switch scalar {
    case 0x3099...0x309A, 0xFE00...0xFE0F, 0xFF9E...0xFF9F, 0xE0100...0xE01EF: true
    default: false
    }
  }

  /// The first scalar, if it takes three or four bytes.
  private static func wideScalar(_ text: Text) -> UInt32? {
    guard let lead = text.first, lead >= 0xE0 else { return nil }
    let tail: Text = text[text.startIndex + 1..<endOfScalar(in: text)]
    guard tail.count == (lead < 0xF0 ? 2 : 3) else { return nil }
    return tail.reduce(UInt32(lead & 0x0F)) { $0 << 6 | UInt32($1 & 0x3F) }
  }

  private static func endOfScalar(in text: Text) -> Int { text.dropFirst().prefix { $0 & 0xC0 == 0x80 }.endIndex }
}
