// Small operations on text that go by bytes: `Character` would join CR with LF, and a delimiter with an accent.

extension String {
  /// The text without white space at its ends.
  var trimmed: String {
    var bytes: Substring.UTF8View = self[...].utf8.drop(while: \.isSpace)
    while bytes.last?.isSpace == true { bytes.removeLast() }
    return String(Substring(bytes))
  }

  /// The text on one line, with one plain space between its words and no control characters.
  var singleSpaced: String {
    unicodeScalars.split { $0.value <= 32 || $0 == "\u{A0}" }.map { String(Substring($0)) }.joined(separator: " ")
  }

  var nonEmpty: String? { isEmpty ? nil : self }

  /// The lines, however they end.
  var textLines: [String] {
    replacingBytes("\r\n", with: "\n").utf8.split(omittingEmptySubsequences: false, whereSeparator: \.isLineEnd)
      .map { String(Substring($0)) }
  }

  /// The trimmed pieces between any of some ASCII characters, without the empty ones.
  func fields(separatedBy separators: String) -> [String] {
    let separators = Bytes(separators.utf8)
    return utf8.split(whereSeparator: separators.contains).compactMap { String(Substring($0)).trimmed.nonEmpty }
  }

  func containsBytes(_ part: String) -> Bool { Bytes(utf8).firstOffset(of: Bytes(part.utf8)) != nil }

  func replacingBytes(_ old: String, with new: String) -> String {
    let bytes = Bytes(utf8)
    let needle = Bytes(old.utf8)
    var result: Bytes = []
    var start: Int = 0
    while !needle.isEmpty, let found = bytes.firstOffset(of: needle, from: start) {
      result += bytes[start..<found]
      result += new.utf8
      start = found + needle.count
    }
    return start == 0 ? self : String(utf8: result + bytes[start...])
  }
}
