/// Spells plain text as Markdown, escaping only what would otherwise be taken for markup.
enum MarkdownText {
  /// Whether a line has enough brackets, tildes or equals signs for them to be read as markup.
  struct Surroundings {
    var mayLink: Bool
    var mayStrike: Bool
    var mayHighlight: Bool
    var mayHoldFormula: Bool
    /// The tags that the note has anyway, folded.
    var tags: Set<String> = []

    init(line: String) {
      mayLink = ["](", "[[", "]:", "[ ]", "[x]", "[X]", "^[", "[!"].contains(where: line.containsBytes)
      mayHoldFormula = Markdown.mayHoldFormula(Bytes(line.utf8))
      mayStrike = line.utf8.count { $0 == UInt8(ascii: "~") } > 1
      mayHighlight = line.utf8.count { $0 == UInt8(ascii: "=") } > 3
    }
  }

  /// Text for the middle of a line. A delimiter may yet be put anywhere in text that is emphasized.
  static func escaped(_ text: String, in line: Surroundings, isLabel: Bool, isEmphasized: Bool) -> String {
    let bytes = Bytes(text.utf8)
    var result: Bytes = []
    for (index, byte) in bytes.enumerated() {
      let before: UInt8? = index > 0 ? bytes[index - 1] : nil
      let after: UInt8? = index + 1 < bytes.count ? bytes[index + 1] : nil
      let standsAlone: Bool = before == 32 && after == 32
      let isMarkup: Bool =
        switch Unicode.Scalar(byte) {
        case "`": true
        case "$": line.mayHoldFormula
        case "%": before == byte
        case "^": (before ?? 32).isBlank && after != nil && bytes[(index + 1)...].allSatisfy { isWord($0) || $0 == 45 }
        case "*": !standsAlone
        case "~": line.mayStrike && !standsAlone
        case "_": !standsAlone && !(isWord(before) && isWord(after))
        case "\\": isEmphasized || !isWord(after) && after != 32
        case "[": isLabel || line.mayLink
        case "]": isLabel
        case "<": after != 32 && after != UInt8(ascii: "=")
        case "=": line.mayHighlight && endsHighlightMark(at: index, in: bytes)
        case "#": (before ?? 32).isBlank && startsTag(bytes[(index + 1)...], otherThan: line.tags)
        case "&":
          after == nil || bytes[(index + 1)...].prefix(32).first { !isWord($0) && $0 != 35 } == UInt8(ascii: ";")
        default: false
        }
      if isMarkup { result.append(UInt8(ascii: "\\")) }
      result.append(byte)
    }
    return String(utf8: result)
  }

  /// Where the marker ends, if a line starts like a list item.
  static func listMarkerEnd(in line: String) -> Int? {
    let digits: Int = line.utf8.prefix(10).prefix(while: \.isDigit).count
    let rest = Bytes(line.utf8.dropFirst(digits).prefix(2))
    guard let mark = rest.first, (digits > 0 ? ".)" : "-+").utf8.contains(mark) else { return nil }
    return rest.count == 1 || rest[1].isBlank ? digits : nil
  }

  /// A line that does not start a heading, a quote, a rule or a list.
  static func escapingStart(of line: String) -> String {
    let bytes = Bytes(line.utf8)
    let isHeading: Bool = bytes.first == 35 && (bytes.first { $0 != 35 } ?? 32).isBlank
    let isRule: Bool = !bytes.isEmpty && bytes.allSatisfy("-=|: \t".utf8.contains)
    guard let offset = isHeading || isRule || bytes.first == UInt8(ascii: ">") ? 0 : listMarkerEnd(in: line) else {
      return line
    }
    return String(utf8: bytes[..<offset] + [UInt8(ascii: "\\")] + bytes[offset...])
  }

  /// A run of backticks that is longer than any in `code`.
  static func fence(around code: String, atLeast length: Int) -> String {
    let longest: Int = code.utf8.split { $0 != UInt8(ascii: "`") }.map(\.count).max() ?? 0
    return String(repeating: "`", count: max(length, longest + 1))
  }

  /// A URL as a link's destination.
  static func destination(_ url: String) -> String {
    url.percentEncoded { $0.isControl || $0.isOne(of: " ()<>\\|\"") }
  }

  static func link(_ label: String, to destination: String, isImage: Bool = false) -> String {
    let text: String = escaped(label.singleSpaced, in: Surroundings(line: label), isLabel: true, isEmphasized: false)
    return "\(isImage ? "!" : "")[\(text)](\(destination))"
  }

  static func item(_ text: String, isChecked: Bool) -> String { "- [\(isChecked ? "x" : " ")] \(text.singleSpaced)" }

  /// What follows an item's text if it falls due at a time that `Date.localTime` spells.
  static func due(_ localTime: String, showsClock: Bool) -> String {
    " (due \(localTime.prefix(10)))" + (showsClock ? " at \(localTime.suffix(5))" : "")
  }

  /// Whether this is the second of just two equals signs, with a word on either side.
  private static func endsHighlightMark(at index: Int, in bytes: Bytes) -> Bool {
    guard bytes[..<index].last == 61 else { return false }
    let sides: [UInt8?] = [bytes[..<(index - 1)].last, bytes[(index + 1)...].first]
    return !sides.contains(61) && sides != [32, 32]
  }

  private static func startsTag(_ text: ArraySlice<UInt8>, otherThan known: Set<String>) -> Bool {
    let name: ArraySlice<UInt8> = text.prefix { isWord($0) || $0.isOne(of: "_-/") }
    return !name.allSatisfy(\.isDigit) && !known.contains(Folding.key(String(utf8: name)))
  }

  private static func isWord(_ byte: UInt8?) -> Bool { byte.map { $0.isLetter || $0.isDigit || $0 > 127 } ?? false }
}
