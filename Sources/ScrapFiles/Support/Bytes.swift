import CSystem

/// Content in memory. Text is kept as bytes because `String` equates spellings that files keep apart.
package typealias Bytes = [UInt8]

extension String {
  /// The text that UTF-8 bytes spell, with any byte order mark kept and invalid bytes replaced.
  @inlinable package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  /// Two lowercase hexadecimal digits for each byte.
  @inlinable package init(hex bytes: some Sequence<UInt8>) {
    func digit(_ value: UInt8) -> UInt8 { value + (value < 10 ? 48 : 87) }
    var digits: [UInt8] = []
    digits.reserveCapacity(bytes.underestimatedCount * 2)
    for byte in bytes {
      digits.append(digit(byte >> 4))
      digits.append(digit(byte & 15))
    }
    self.init(utf8: digits)
  }

  /// Runs `body` on the text's UTF-8, which is far quicker to go through than ``utf8``.
  @inlinable package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
    var text: String = self
    return try text.withUTF8(body)
  }

  /// A name of `byteCount` random bytes, in hexadecimal.
  package static func random(byteCount: Int) -> String {
    var bytes = Bytes(repeating: 0, count: byteCount)
    if getentropy(&bytes, byteCount) != 0 { bytes = bytes.map { _ in .random(in: 0...255) } }
    return String(hex: bytes)
  }
}

extension [UInt8] {
  /// The bytes that lowercase hexadecimal digits spell.
  package init?(hex: String) {
    let bytes: Bytes? = hex.withBytes { digits in
      func value(_ digit: UInt8) -> UInt8 { digit - (digit < 97 ? 48 : 87) }
      guard digits.count.isMultiple(of: 2), digits.allSatisfy({ $0.isDigit || (97...102).contains($0) }) else {
        return nil
      }
      return (0..<digits.count / 2).map { value(digits[2 * $0]) << 4 | value(digits[2 * $0 + 1]) }
    }
    guard let bytes else { return nil }
    self = bytes
  }

  package mutating func append(littleEndian value: some FixedWidthInteger) {
    Swift.withUnsafeBytes(of: value.littleEndian) { append(contentsOf: $0) }
  }

  /// Where `needle` first occurs at or after `start`.
  package func firstOffset(of needle: Bytes, from start: Int = 0) -> Int? {
    guard start <= count else { return nil }
    let found: Int = withUnsafeBytes {
      scrap_find($0.baseAddress?.advanced(by: start), count - start, needle, needle.count)
    }
    return found < 0 ? nil : start + found
  }
}
