/// Finds addresses in running text. An escape within one would become part of it, or end it.
enum BareAddress {
  private static let starts: [String] = ["https://", "http://", "ftp://", "www."]

  /// Cuts text around each address that would get an escape, and gives those their destination.
  static func parts(of text: String, in line: MarkdownText.Surroundings) -> [(text: String, link: String?)] {
    guard text.containsBytes("://") || text.containsBytes("www.") else { return [(text, nil)] }
    let bytes = Bytes(text.utf8)
    var parts: [(text: String, link: String?)] = []
    var start: Int = 0
    var offset: Int = 0
    while offset < bytes.count {
      let address: String = address(at: offset, in: bytes)
      if !address.isEmpty, MarkdownText.escaped(address, in: line, isLabel: false, isEmphasized: false) != address {
        let link: String = MarkdownText.destination(address.hasPrefix("www.") ? "http://" + address : address)
        parts += [(String(utf8: bytes[start..<offset]), nil), (address, link)]
        start = offset + address.utf8.count
      }
      offset += max(address.utf8.count, 1)
    }
    return (parts + [(String(utf8: bytes[start...]), nil)]).filter { !$0.text.isEmpty }
  }

  /// A link whose text is its address, between angle brackets, if those can hold it.
  static func autolink(_ text: String, to link: String) -> String? {
    guard text.containsBytes("://"), text == link || MarkdownText.destination(text) == link,
      !text.utf8.contains(where: { $0.isControl || $0.isOne(of: " <>|`\\") }),
      Markdown.unescape(ArraySlice(text.utf8)) == text
    else { return nil }
    return "<\(text)>"
  }

  /// Where a blank, a delimiter or punctuation outside ASCII ends a word. Nothing beyond that is read.
  private static func end(ofWordAt offset: Int, in bytes: Bytes) -> Int {
    var end: Int = offset
    while end < bytes.count, !bytes[end].isSpace, !bytes[end].isOne(of: "<>\"") {
      let next: Int = bytes[(end + 1)...].prefix(while: UTF8.isContinuation).endIndex
      if bytes[end] >= 0x80, String(utf8: bytes[end..<next]).contains(where: { $0.isWhitespace || $0.isPunctuation }) {
        break
      }
      end = next
    }
    return end
  }

  /// The address that starts at an offset, without the punctuation of its sentence. Empty if there is none.
  private static func address(at offset: Int, in bytes: Bytes) -> String {
    guard bytes[offset].isOne(of: "hfw"), let start = starts.first(where: { bytes[offset...].starts(with: $0.utf8) })
    else { return "" }
    // After "!", the brackets that a "www." needs would make a picture.
    if let before = bytes[..<offset].last, before.isLetter || before.isDigit || start == "www." && before == 33 {
      return ""
    }
    var address: ArraySlice<UInt8> = bytes[offset..<end(ofWordAt: offset, in: bytes)]
    var unopened: Int = address.count { $0.isOne(of: ")]") } - address.count { $0.isOne(of: "([") }
    while let last = address.last, last.isOne(of: ".,:;!?'*") || last.isOne(of: ")]") && unopened > 0 {
      if last.isOne(of: ")]") { unopened -= 1 }
      address.removeLast()
    }
    return address.count > start.utf8.count ? String(utf8: address) : ""
  }
}
