/// Spells text as YAML scalars.
enum YAML {
  /// The text in the preferred style if every YAML reader takes that for the same string, else in double quotes.
  static func scalar(_ text: String, preferring style: FrontMatter.Scalar.Style = .plain, inList: Bool = false)
    -> String
  {
    if text.unicodeScalars.allSatisfy(isPrintable) {
      if style == .singleQuoted { return "'" + escape(text, in: .singleQuoted) + "'" }
      if style != .doubleQuoted, isPlain(Bytes(text.utf8), inList: inList) { return text }
    }
    return "\"" + escape(text, in: .doubleQuoted) + "\""
  }

  static func list(_ texts: [String]) -> String {
    "[" + texts.map { scalar($0, inList: true) }.joined(separator: ", ") + "]"
  }

  /// The text as it must be written inside a scalar of some style.
  static func escape(_ text: String, in style: FrontMatter.Scalar.Style) -> String {
    text.unicodeScalars.map { scalar -> String in
      switch (style, scalar) {
      case (.singleQuoted, "'"): "''"
      case (.doubleQuoted, "\""), (.doubleQuoted, "\\"): "\\\(scalar)"
      case (.doubleQuoted, "\n"): "\\n"
      case (.doubleQuoted, _) where !isPrintable(scalar):
        "\\u" + String(hex: [UInt8(truncatingIfNeeded: scalar.value >> 8), UInt8(truncatingIfNeeded: scalar.value)])
      default: String(scalar)
      }
    }.joined()
  }

  /// What a part of a scalar's source stands for.
  static func unescape(_ source: String, in style: FrontMatter.Scalar.Style) -> String {
    guard style == .singleQuoted || style == .doubleQuoted, source.utf8.contains(where: { $0.isOne(of: "'\\") }) else {
      return source
    }
    let quote: String = style == .singleQuoted ? "'" : "\""
    let yaml = Bytes("key: \(quote)\(source)\(quote)".utf8)
    return (try? YAMLReader.entries(in: yaml, range: yaml.indices, limits: Limits()))?.first?.value.scalar?.text
      ?? source
  }

  /// Whether the text, unquoted between brackets, is one element of a list.
  static func keepsListIntact(_ text: String) -> Bool {
    text.utf8.first?.isOne(of: "-?&*!|>'\"%@`") != true && !text.utf8.contains { $0.isOne(of: ",{}:?#") }
  }

  private static func isPrintable(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case ..<0x20, 0x7F...0x9F, 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF: false
    default: true
    }
  }

  private static func isPlain(_ text: Bytes, inList: Bool) -> Bool {
    guard let first = text.first, let last = text.last, !first.isOne(of: " -?:,[]{}#&*!|>'\"%@`~<=+."),
      !last.isOne(of: " :"), text.firstOffset(of: Bytes(": ".utf8)) == nil,
      text.firstOffset(of: Bytes(" #".utf8)) == nil, !(inList && text.contains { $0.isOne(of: ",[]{}:?") })
    else { return false }
    // These would be read as numbers, dates, truth values or nothing.
    let word: String = String(utf8: text).lowercased()
    let isNumeric: Bool = word.hasPrefix("0x") || text.allSatisfy { $0.isDigit || $0.isOne(of: "+-_.: eEobTtZ") }
    return !(first.isDigit && isNumeric)
      && !["true", "false", "yes", "no", "on", "off", "y", "n", "null"].contains(word)
  }
}
