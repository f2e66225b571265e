/// Turns other programs' text into UTF-8. It never fails: what cannot be read becomes U+FFFD.
///
/// To the encodings of notes, which `TextEncoding` tells apart, this adds UTF-32 and whatever a file declares.
enum Charset {
  private static let utf32Marks: [Bytes: String] = [[0xFF, 0xFE, 0, 0]: "UTF-32LE", [0, 0, 0xFE, 0xFF]: "UTF-32BE"]

  /// Labels that stand for a wider character set in real files, or that iconv knows by another name.
  private static let aliases: [String: String] = [
    "iso-8859-1": "CP1252", "latin1": "CP1252", "us-ascii": "CP1252", "ascii": "CP1252", "gb2312": "GB18030",
    "gbk": "GB18030", "shift_jis": "CP932", "shift-jis": "CP932", "x-sjis": "CP932", "euc-kr": "CP949",
    "ks_c_5601-1987": "CP949", "iso-8859-8-i": "ISO-8859-8", "x-mac-roman": "MACINTOSH", "iso8859-1": "CP1252",
    "iso_8859-1": "CP1252", "iso-8859-9": "CP1254", "latin5": "CP1254", "iso-8859-11": "CP874", "tis-620": "CP874",
    "x-gbk": "GB18030", "big5": "BIG5-HKSCS", "sjis": "CP932", "x-euc-jp": "EUC-JP", "windows-949": "CP949",
    "x-cp1250": "CP1250", "x-cp1251": "CP1251", "x-cp1252": "CP1252", "x-mac-cyrillic": "MAC-CYRILLIC",
    "x-user-defined": "CP1252",
  ]

  static func decode(_ bytes: Bytes, declared: String? = nil) -> String {
    decode(bytes, declared: declared, fallback: nil).text
  }

  /// The text without its byte order mark.
  ///
  /// That mark decides, else what is `declared`, else UTF-8 if it fits, else `fallback`. Windows-1252 is a guess.
  static func decode(_ bytes: Bytes, declared: String?, fallback: String?) -> (text: String, isGuess: Bool) {
    if let name = utf32Marks[Bytes(bytes.prefix(4))] { return (convert(Bytes(bytes[4...]), from: name) ?? "", false) }
    let encoding = TextEncoding(detecting: bytes)
    if !encoding.hasByteOrderMark && !encoding.isUTF16 {
      // A label that could be read as ASCII cannot be right about UTF-16, and files often claim UTF-8 wrongly.
      if let label = declared?.trimmed.lowercased().nonEmpty, !label.hasPrefix("utf"),
        let text = convert(bytes, from: label)
      {
        return (text, false)
      }
      if let fallback, String(validating: bytes, as: UTF8.self) == nil, let text = convert(bytes, from: fallback) {
        return (text, false)
      }
    }
    return (String(utf8: encoding.decode(bytes)), encoding == TextEncoding(.windows1252))
  }

  static func isKnown(_ label: String) -> Bool { !label.isEmpty && convert([32], from: label) != nil }

  /// Whether text that begins so takes more than one byte for an ASCII character.
  static func isWide(_ start: Bytes) -> Bool {
    utf32Marks[Bytes(start.prefix(4))] != nil || TextEncoding(detecting: start).isUTF16
  }

  /// The character set that a page names, in a `<meta>` or else in an XML declaration.
  static func named(inPage page: Bytes) -> String? {
    HTMLHead(utf8: Bytes(page.prefix(HTMLHead.longHead))).charset ?? named(inDeclarationOf: page)
  }

  static func named(inDeclarationOf xml: Bytes) -> String? {
    let tag: ArraySlice<UInt8> = xml.prefix(1024).drop(while: \.isSpace).prefix { $0 != UInt8(ascii: ">") }
    return tag.starts(with: "<?xml".utf8) ? value(of: "encoding", in: String(utf8: tag)) : nil
  }

  static func named(inContentType type: String) -> String? { value(of: "charset", in: type) }

  private static func value(of parameter: String, in text: String) -> String? {
    text.lowercased().fields(separatedBy: ";=?\"' \t\r\n").drop { $0 != parameter }.dropFirst().first
  }

  private static func isLabelByte(_ byte: UInt8) -> Bool { byte.isLetter || byte.isDigit || "-_".utf8.contains(byte) }

  /// Returns `nil` if the system does not know the character set.
  private static func convert(_ bytes: Bytes, from label: String) -> String? {
    let name: String = aliases[label.lowercased()] ?? label
    guard name.utf8.allSatisfy(isLabelByte), let transcoder = Transcoder(from: name) else { return nil }
    return String(utf8: transcoder.convert(bytes, unit: name.hasPrefix("UTF-32") ? 4 : 1).utf8)
  }
}
