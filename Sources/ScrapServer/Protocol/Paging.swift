/// The rows of a list that a client asks for.
struct Paging {
  private static let usualLimit: Int = 50
  private static let limits: ClosedRange<Int> = 1...500
  private static let offsets: ClosedRange<Int> = 0...1_000_000_000

  static let parameters: [String: Wire] = [
    "limit": schema(limits, "The most rows to return. The default is \(usualLimit)."),
    "offset": schema(offsets, "To go on, give the \"next\" of the page before. The last page has none."),
  ]

  let offset: Int
  let limit: Int

  init(_ arguments: Wire) throws {
    offset = try Self.number("offset", of: arguments, in: Self.offsets) ?? 0
    limit = try Self.number("limit", of: arguments, in: Self.limits) ?? Self.usualLimit
  }

  /// The page under a key, with the offset of the next. It ends early rather than outgrow a part of a long note.
  func page(of rows: [any Encodable], as key: String) throws -> Wire {
    var page: [Wire] = []
    var size: Int = 0
    for row in rows.dropFirst(offset).prefix(limit) {
      let value: Wire = try Wire(encoding: row).clipped
      size += try JSON.encode(value).count
      guard page.isEmpty || size <= TextPart.size else { break }
      page.append(value)
    }
    let end: Int = offset + page.count
    return .object(end < rows.count ? [key: .array(page), "next": .integer(end)] : [key: .array(page)])
  }

  private static func number(_ key: String, of arguments: Wire, in range: ClosedRange<Int>) throws -> Int? {
    guard let value = arguments[key] else { return nil }
    guard case .integer(let number) = value, range.contains(number) else {
      throw UsageError("\"\(key)\" must be a whole number from \(range.lowerBound) to \(range.upperBound)")
    }
    return number
  }

  private static func schema(_ range: ClosedRange<Int>, _ description: String) -> Wire {
    [
      "type": "integer", "minimum": .integer(range.lowerBound), "maximum": .integer(range.upperBound),
      "description": .text(description),
    ]
  }
}

extension Wire {
  /// The most bytes that ``clipped`` leaves of a string.
  static let longestText: Int = 4000
  private static let mostElements: Int = 100

  /// The value with each overlong string and array cut, and "…" in place of the rest. Arrays in rows hold only strings.
  var clipped: Wire {
    switch self {
    case .text(let text) where text.utf8.count > Self.longestText:
      .text(String(utf8: Bytes(text.utf8.prefix(Self.longestText + 1))[...].wholeLines(upTo: Self.longestText)) + "…")
    case .array(let elements):
      .array(elements.prefix(Self.mostElements).map(\.clipped) + (elements.count > Self.mostElements ? ["…"] : []))
    case .object(let members): .object(members.mapValues(\.clipped))
    default: self
    }
  }
}
