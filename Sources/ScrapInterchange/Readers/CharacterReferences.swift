import CSystem
import HTMLBridge

/// Gives character references the meaning that they have in a browser.
///
/// libxml2 knows only the names of HTML 4, knows none in an attribute of XML, and takes `&#146;` for a control character
/// where Windows meant an apostrophe.
enum CharacterReferences {
  private static let longest: Int = 40

  /// The markup with each reference as the numbers of its characters. One that is unknown will read as it is written.
  static func numbered(in markup: String) -> String {
    let bytes = Bytes(markup.utf8)
    let sectionStart = Bytes("<![CDATA[".utf8)
    var section: Int = bytes.firstOffset(of: sectionStart) ?? bytes.count
    var known: [ArraySlice<UInt8>: Bytes] = [:]
    var result: Bytes = []
    var copied: Int = 0
    var next: Int = 0
    while let start = bytes.firstOffset(of: [UInt8(ascii: "&")], from: next) {
      guard start < section else {
        next = bytes.firstOffset(of: Bytes("]]>".utf8), from: section) ?? bytes.count
        section = bytes.firstOffset(of: sectionStart, from: next) ?? bytes.count
        continue
      }
      next = bytes[(start + 1)...].prefix(longest).prefix { $0.isLetter || $0.isDigit || $0.isOne(of: "#") }.endIndex
      guard next > start + 1, bytes[next...].first == UInt8(ascii: ";") else { continue }
      let reference: ArraySlice<UInt8> = bytes[start...next]
      let numbers: Bytes = known[reference] ?? numbers(for: String(utf8: reference))
      known[reference] = numbers
      result += bytes[copied..<start]
      result += numbers
      copied = next + 1
    }
    return copied == 0 ? markup : String(utf8: result + bytes[copied...])
  }

  private static func numbers(for reference: String) -> Bytes {
    let resolved: UnsafeMutablePointer<CChar>? = scrap_html_resolve(reference)
    defer { free(resolved) }
    let text: String = resolved.map { String(cString: $0) } ?? reference
    // XML allows no other control characters.
    return text.unicodeScalars.filter { $0.value >= 32 || "\t\n\r".unicodeScalars.contains($0) }.flatMap {
      "&#\($0.value);".utf8
    }
  }
}
