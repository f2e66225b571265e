import CSystem

// Markdown and YAML are punctuated in ASCII, so their syntax is read a byte at a time.

/// An ASCII character, which can be written as a literal and compared with a byte.
struct ASCII: ExpressibleByUnicodeScalarLiteral {
  let byte: UInt8

  @inline(__always) init(unicodeScalarLiteral scalar: Unicode.Scalar) { byte = UInt8(ascii: scalar) }

  @inline(__always) static func == (byte: UInt8?, character: ASCII) -> Bool { byte == character.byte }
  @inline(__always) static func != (byte: UInt8?, character: ASCII) -> Bool { byte != character.byte }
}

extension ArraySlice<UInt8> {
  func offset(of character: ASCII) -> Int? { firstIndex(of: character.byte) }
}

extension [UInt8] {
  subscript(safe offset: Int) -> UInt8? { offset >= 0 && offset < count ? self[offset] : nil }

  func firstOffset(of character: ASCII, in range: Range<Int>) -> Int? {
    withUnsafeBytes { buffer in
      guard let base = buffer.baseAddress, !buffer[range].isEmpty else { return nil }
      return memchr(base + range.lowerBound, Int32(character.byte), range.count).map { UnsafeRawPointer($0) - base }
    }
  }

  /// The start of the line that holds an offset.
  func lineStart(at offset: Int) -> Int { self[..<offset].lastIndex(where: \.isLineEnd).map { $0 + 1 } ?? 0 }

  /// The end of the text of the line that holds an offset.
  func lineEnd(at offset: Int) -> Int { self[offset...].firstIndex(where: \.isLineEnd) ?? count }

  /// The end of the text of the line before the one that starts at an offset.
  func previousLineEnd(before start: Int) -> Int {
    start - (self[safe: start - 2] == "\r" && self[safe: start - 1] == "\n" ? 2 : 1)
  }

  /// The start of the line after the one that holds an offset, or the end of the text.
  func nextLine(after offset: Int) -> Int {
    let end: Int = lineEnd(at: offset)
    return Swift.min(count, end + (self[safe: end] == "\r" && self[safe: end + 1] == "\n" ? 2 : 1))
  }
}

extension String {
  /// Whether both are the same bytes, which `==` does not tell.
  func isIdentical(to other: String) -> Bool { utf8.elementsEqual(other.utf8) }

  /// The text on one line: its lines trimmed and joined by spaces.
  var singleLine: String {
    String(
      utf8: Bytes(Bytes(utf8).split(whereSeparator: \.isLineEnd).map(\.trimmed).joined(separator: [32]))[...].trimmed)
  }
}
