/// Reads the tokens of JSON. A scalar comes in a normal form, which is the same for all spellings of its value.
struct JSONScanner {
  private let text: Bytes
  private(set) var position: Int = 0

  init(_ text: Bytes) { self.text = text }

  /// The next byte, or `nil` at the end.
  var next: UInt8? { position < text.count ? text[position] : nil }

  mutating func skipSpace() {
    while position < text.count, text[position].isSpace { position += 1 }
  }

  mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard position < text.count, text[position] == character.value else { return false }
    position += 1
    return true
  }

  mutating func literal() -> Text? {
    let start: Int = position
    while next?.isLetter == true { position += 1 }
    return Self.literals.contains(text[start..<position]) ? text[start..<position] : nil
  }

  /// The opening quote and the characters, with their escapes resolved.
  mutating func string() -> Text? {
    var start: Int = position
    var resolved: Bytes = []
    guard take("\"") else { return nil }
    while position < text.count, text[position] >= 0x20 {
      let end: Int = position
      if take("\"") { return resolved.isEmpty ? text[start..<end] : (resolved + text[start..<end])[...] }
      if take("\\") {
        guard let character = escapedCharacter() else { return nil }
        resolved += text[start..<end]
        resolved += character
        start = position
      } else {
        position += 1
      }
    }
    return nil
  }

  /// The sign, the significant digits and the exponent. No number is rounded, however long it is.
  mutating func number() -> Text? {
    let start: Int = position
    let isNegative: Bool = take("-")
    guard let whole = digits(), whole.count == 1 || whole.first != 0x30 else { return nil }
    guard let fraction = take(".") ? digits() : [] else { return nil }
    var exponent: Int = 0
    if take("e") || take("E") {
      let isSmall: Bool = !take("+") && take("-")
      guard let power = digits() else { return nil }
      guard let value = Int16(String(utf8: power)) else { return text[start..<position] }
      exponent = isSmall ? -Int(value) : Int(value)
    }
    var significant: Text = (whole + fraction).drop { $0 == 0x30 }
    exponent -= fraction.count
    while significant.last == 0x30 {
      significant.removeLast()
      exponent += 1
    }
    var form: Bytes = [isNegative ? 0x5F : 0x2B]
    form += significant
    form.append(littleEndian: significant.isEmpty ? 0 : exponent)
    return form[...]
  }

  private static let literals: [Text] = ["true", "false", "null"].map { Text($0.utf8) }

  private static let escapes: [UInt8: UInt8] = [
    0x22: 0x22, 0x2F: 0x2F, 0x5C: 0x5C, 0x62: 0x08, 0x66: 0x0C, 0x6E: 0x0A, 0x72: 0x0D, 0x74: 0x09,
  ]

  private mutating func digits() -> Text? {
    let start: Int = position
    while position < text.count, text[position].isDigit { position += 1 }
    return position > start ? text[start..<position] : nil
  }

  /// What follows a backslash, as UTF-8. Half a surrogate pair, which UTF-8 cannot hold, gets a form of its own.
  private mutating func escapedCharacter() -> Bytes? {
    if let letter = next, let byte = Self.escapes[letter] {
      position += 1
      return [byte]
    }
    guard var code = codeUnit() else { return nil }
    var ahead: JSONScanner = self
    if (0xD800..<0xDC00).contains(code), ahead.take("\\"), let low = ahead.codeUnit(), (0xDC00..<0xE000).contains(low) {
      code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00)
      self = ahead
    }
    return Unicode.Scalar(code).map { Bytes($0.utf8) } ?? [0xFF] + String(code).utf8
  }

  private mutating func codeUnit() -> UInt32? {
    guard take("u") else { return nil }
    let digits: Text = text[position...].prefix(4)
    guard digits.count == 4, digits.first?.isWordPart == true else { return nil }
    position += 4
    return UInt32(String(utf8: digits), radix: 16)
  }
}
