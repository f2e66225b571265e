/// One line in the syntax of gitignore. Like git, it compares bytes, and case counts.
struct IgnorePattern: Sendable {
  private enum Token: Sendable {
    case byte(UInt8)
    /// `?` or a class in brackets, neither of which matches a slash.
    case oneOf(Set<UInt8>, isNegated: Bool)
    /// `*`
    case withinName
    /// `**/`
    case folders
    /// `**` at the end
    case rest
  }

  private static let slash: UInt8 = UInt8(ascii: "/")
  private static let star: UInt8 = UInt8(ascii: "*")
  private static let backslash: UInt8 = UInt8(ascii: "\\")
  /// Each class as the first and the last of its ranges.
  private static let classes: [String: String] = [
    "alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\0\u{1F}\u{7F}\u{7F}", "digit": "09",
    "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "\t\n\r\r  ", "upper": "AZ",
    "xdigit": "09AFaf",
  ]

  /// Whether the line begins with `!`, and so takes back what an earlier one said.
  let isNegated: Bool
  private let needsFolder: Bool
  /// Whether it is matched against the whole path, rather than the last name.
  private let isAnchored: Bool
  private var tokens: [Token] = []

  /// The patterns of a file, in order.
  static func all(in text: Bytes) -> [IgnorePattern] {
    text.dropFirst(text.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0).split(separator: 10).compactMap {
      IgnorePattern($0.last == 13 ? $0.dropLast() : $0)
    }
  }

  /// Fails for a comment, a blank line, and a pattern that is malformed and so matches nothing.
  private init?(_ line: ArraySlice<UInt8>) {
    var rest: ArraySlice<UInt8> = line
    while rest.last == UInt8(ascii: " "),
      rest.dropLast().reversed().prefix(while: { $0 == Self.backslash }).count.isMultiple(of: 2)
    {
      rest.removeLast()
    }
    guard rest.first != UInt8(ascii: "#") else { return nil }
    isNegated = rest.first == UInt8(ascii: "!")
    if isNegated { rest.removeFirst() }
    needsFolder = rest.last == Self.slash
    if needsFolder { rest.removeLast() }
    isAnchored = rest.contains(Self.slash)
    if rest.first == Self.slash { rest.removeFirst() }
    guard !rest.isEmpty else { return nil }
    var startsName: Bool = true
    while let byte = rest.popFirst() {
      guard let token = Self.token(beginning: byte, &rest, startsName: startsName) else { return nil }
      tokens.append(token)
      switch token {
      case .byte(Self.slash), .folders: startsName = true
      default: startsName = false
      }
    }
  }

  private static func token(beginning byte: UInt8, _ rest: inout ArraySlice<UInt8>, startsName: Bool) -> Token? {
    switch byte {
    case backslash: return rest.popFirst().map(Token.byte)
    case UInt8(ascii: "?"): return .oneOf([], isNegated: true)
    case UInt8(ascii: "["): return bracket(&rest)
    case star:
      let isDouble: Bool = rest.first == star
      rest = rest.drop { $0 == star }
      guard isDouble, startsName, rest.isEmpty || rest.first == slash else { return .withinName }
      return rest.popFirst() == nil ? .rest : .folders
    default: return .byte(byte)
    }
  }

  /// Reads a class from after its opening bracket.
  private static func bracket(_ rest: inout ArraySlice<UInt8>) -> Token? {
    let close: UInt8 = UInt8(ascii: "]")
    let colon: UInt8 = UInt8(ascii: ":")
    let isNegated: Bool = rest.first?.isOne(of: "!^") == true
    if isNegated { rest.removeFirst() }
    var members: Set<UInt8> = []
    var rangeStart: UInt8?
    repeat {
      guard let byte = rest.popFirst() else { return nil }
      let inside: ArraySlice<UInt8> = rest.prefix { $0 != close }
      if byte == UInt8(ascii: "["), inside.count >= 2, inside.first == colon, inside.last == colon {
        guard let ends = classes[String(utf8: inside.dropFirst().dropLast())].map({ Bytes($0.utf8) }) else {
          return nil
        }
        for index in stride(from: 0, to: ends.count, by: 2) { members.formUnion(ends[index]...ends[index + 1]) }
        rest = rest.dropFirst(inside.count + 1)
        rangeStart = nil
      } else if byte == UInt8(ascii: "-"), let start = rangeStart, !inside.isEmpty {
        guard let next = rest.popFirst(), let end = next == backslash ? rest.popFirst() : next else { return nil }
        if start <= end { members.formUnion(start...end) }
        rangeStart = nil
      } else {
        guard let member = byte == backslash ? rest.popFirst() : byte else { return nil }
        members.insert(member)
        rangeStart = member
      }
    } while rest.first != close
    rest.removeFirst()
    return .oneOf(members, isNegated: isNegated)
  }

  /// `path` leads from the folder that the pattern stands in. No pattern costs more than its length times the path's.
  func matches(_ path: ArraySlice<UInt8>, isFolder: Bool) -> Bool {
    guard isFolder || !needsFolder else { return false }
    if case .byte(let last) = tokens.last, last != path.last { return false }
    let start: Int = isAnchored ? path.startIndex : path.lastIndex(of: Self.slash).map { $0 + 1 } ?? path.startIndex
    if case .byte(let first) = tokens.first, first != path[start...].first { return false }
    let text = Bytes(path[start...])
    // The offsets up to which the tokens so far can match, in rising order.
    var ends: [Int] = [0]
    for token in tokens {
      guard let first = ends.first else { return false }
      switch token {
      case .byte(let byte):
        ends = ends.filter { $0 < text.count && text[$0] == byte }.map { $0 + 1 }
      case .oneOf(let members, let isNegated):
        ends = ends.filter { $0 < text.count && text[$0] != Self.slash && members.contains(text[$0]) != isNegated }
          .map { $0 + 1 }
      case .withinName:
        var reached: [Int] = []
        for end in ends where end > reached.last ?? -1 {
          reached += end...text[end...].prefix { $0 != Self.slash }.endIndex
        }
        ends = reached
      case .folders:
        ends = Set(ends + (first..<text.count).filter { text[$0] == Self.slash }.map { $0 + 1 }).sorted()
      case .rest:
        ends = [text.count]
      }
    }
    return ends.last == text.count
  }
}
