/// Markup in which text stays text: whatever is interpolated is escaped, unless it is markup itself.
struct HTML: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
  private(set) var bytes: Bytes = []

  init(stringLiteral markup: StaticString) { appendLiteral(markup) }
  init(stringInterpolation: HTML) { self = stringInterpolation }
  init(literalCapacity: Int, interpolationCount: Int) {}

  /// Pieces one after another.
  init(_ pieces: some Sequence<HTML>) { for piece in pieces { self += piece } }

  /// Markup that is part of Scrap, and never a user's text.
  init(trusting markup: String) { bytes = Bytes(markup.utf8) }

  static func += (markup: inout HTML, more: HTML) { markup.bytes += more.bytes }

  mutating func appendLiteral(_ markup: StaticString) { markup.withUTF8Buffer { bytes += $0 } }
  mutating func appendInterpolation(_ markup: HTML) { self += markup }
  mutating func appendInterpolation(_ number: Int) { bytes += String(number).utf8 }
  mutating func appendInterpolation(_ markup: HTML, if condition: Bool) { if condition { self += markup } }

  /// Adds text that is safe between tags and in an attribute within double quotes.
  mutating func appendInterpolation(text: String) {
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "&"): appendLiteral("&amp;")
      case UInt8(ascii: "<"): appendLiteral("&lt;")
      case UInt8(ascii: ">"): appendLiteral("&gt;")
      case UInt8(ascii: "\""): appendLiteral("&quot;")
      default: bytes.append(byte < 32 && !byte.isSpace ? 32 : byte)
      }
    }
  }
}

extension String {
  /// The text as part of a URL: all but letters, digits and "-._~/=" becomes percent escapes.
  var urlEncoded: String { percentEncoded { !$0.isLetter && !$0.isDigit && !$0.isOne(of: "-._~/=") } }

  /// The text as an address that a browser may follow, or `nil` if its scheme could run code or is missing.
  var safeAddress: String? {
    let scheme = String(utf8: utf8.prefix { $0 != UInt8(ascii: ":") }.map(\.asciiLowercased))
    let isSafe: Bool = ["http", "https", "mailto", "tel", "sms", "geo", "ftp"].contains(scheme)
    return isSafe && utf8.count > scheme.utf8.count ? self : nil
  }
}
