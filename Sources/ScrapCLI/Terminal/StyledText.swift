/// One line of text for a terminal.
///
/// ```swift
/// let line: StyledText = "Undid \(StyledText(step.name, .bold)) in \(note.title)"
/// ```
///
/// Whatever goes in has its control codes replaced by visible marks, so no text can move the cursor, retitle the window
/// or reorder what is around it. That goes for line ends too: ``lines(of:_:)`` splits at them.
struct StyledText: Hashable, Sendable {
  struct Run: Hashable, Sendable {
    let text: String
    let style: Style
  }

  /// A style that starts at an offset in the text's UTF-8.
  private struct Turn: Hashable, Sendable {
    let offset: Int
    let style: Style
  }

  /// The text without its styles.
  private(set) var plain: String = ""
  /// Whether each byte takes one column.
  private(set) var isPrintableASCII: Bool = true
  /// Most texts have one style, and then need no array.
  private var firstStyle: Style = .plain
  private var turns: [Turn] = []

  init() {}

  init(_ text: String, _ style: Style = .plain) {
    isPrintableASCII = Self.isPrintableASCII(text)
    plain = isPrintableASCII ? text : Self.harmless(text)
    if !isPrintableASCII { isPrintableASCII = Self.isPrintableASCII(plain) }
    if !isEmpty { firstStyle = style }
  }

  /// None is empty, and neighbours differ in style.
  var runs: [Run] {
    guard !turns.isEmpty else { return isEmpty ? [] : [Run(text: plain, style: firstStyle)] }
    return plain.withBytes { bytes in
      zip([Turn(offset: 0, style: firstStyle)] + turns, turns.map(\.offset) + [bytes.count]).map { turn, end in
        Run(text: String(utf8: bytes[turn.offset..<end]), style: turn.style)
      }
    }
  }

  var lastStyle: Style { turns.last?.style ?? firstStyle }

  /// A value for each line of a text. A final line end starts no further line.
  static func lines(of text: String, _ style: Style = .plain) -> [StyledText] {
    var lines: [Substring.UTF8View] = text[...].utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
    if lines.last?.isEmpty == true { lines.removeLast() }
    return lines.map { StyledText(String(decoding: $0.dropLast($0.last == 0x0D ? 1 : 0), as: UTF8.self), style) }
  }

  static func repeating(_ character: Character, _ count: Int, _ style: Style = .plain) -> StyledText {
    StyledText(String(repeating: character, count: max(count, 0)), style)
  }

  var isEmpty: Bool { plain.isEmpty }

  /// The same text with a style beneath those that it has.
  func styled(_ style: Style) -> StyledText {
    runs.map { StyledText($0.text, [style, $0.style]) }.joined()
  }

  /// Adds spaces, unless `count` is 0 or less.
  mutating func pad(by count: Int) { if count > 0 { append(String(repeating: " ", count: count), .plain) } }

  /// Makes room for a text that is put together from many parts.
  mutating func reserve(bytes: Int, styles: Int) {
    plain.reserveCapacity(bytes)
    turns.reserveCapacity(styles)
  }

  static func += (text: inout StyledText, more: StyledText) {
    let start: Int = text.plain.utf8.count
    text.append(more.plain, more.firstStyle)
    text.isPrintableASCII = text.isPrintableASCII && more.isPrintableASCII
    for turn in more.turns { text.turns.append(Turn(offset: start + turn.offset, style: turn.style)) }
  }

  static func + (text: StyledText, more: StyledText) -> StyledText {
    var sum: StyledText = text
    sum += more
    return sum
  }

  private mutating func append(_ text: String, _ style: Style) {
    guard !text.isEmpty else { return }
    if isEmpty {
      firstStyle = style
    } else if style != lastStyle {
      turns.append(Turn(offset: plain.utf8.count, style: style))
    }
    plain += text
  }

  private static func isPrintableASCII(_ text: String) -> Bool {
    text.withBytes { $0.reduce(0) { max($0, $1 &- 0x20) } } < 0x7F - 0x20
  }

  private static func harmless(_ text: String) -> String {
    // Everything that is replaced starts with one of these bytes. Counting them all is quicker than stopping at one.
    let suspects: Int = text.withBytes { $0.count { $0 < 0x20 || $0 == 0x7F || $0 == 0xC2 || $0 == 0xE2 } }
    guard suspects > 0 else { return text }
    var result = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      switch scalar.value {
      case 0x09: result += "    ".unicodeScalars
      case 0..<0x20: result.append(Unicode.Scalar(0x2400 + scalar.value) ?? "\u{FFFD}")
      case 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: result.append("\u{FFFD}")
      default: result.append(scalar)
      }
    }
    return String(result)
  }
}

extension StyledText: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text = StyledText()

    init(literalCapacity: Int, interpolationCount: Int) {}
    mutating func appendLiteral(_ literal: String) { text += StyledText(literal) }
    mutating func appendInterpolation(_ styled: StyledText) { text += styled }
    mutating func appendInterpolation(_ value: some CustomStringConvertible, _ style: Style = .plain) {
      text += StyledText(value.description, style)
    }
  }

  init(stringLiteral text: String) { self.init(text, .plain) }

  init(stringInterpolation: StringInterpolation) { self = stringInterpolation.text }
}

extension Sequence<StyledText> {
  func joined(separator: StyledText = StyledText()) -> StyledText {
    enumerated().reduce(into: StyledText()) { sum, next in
      if next.offset > 0 { sum += separator }
      sum += next.element
    }
  }
}
