import CSystem

/// Content in memory. Text is kept as bytes because `String` equates spellings that files keep apart.
package typealias Bytes = [UInt8]

extension String {
  /// The text that UTF-8 bytes spell, with any byte order mark kept and invalid bytes replaced.
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  /// Two lowercase hexadecimal digits for each byte.
  package init(hex bytes: some Sequence<UInt8>) {
    func digit(_ value: UInt8) -> UInt8 { value + (value < 10 ? 48 : 87) }
    var digits: Bytes = []
    digits.reserveCapacity(bytes.underestimatedCount * 2)
    for byte in bytes {
      digits.append(digit(byte >> 4))
      digits.append(digit(byte & 15))
    }
    self.init(utf8: digits)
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
    self = []
    var high: UInt8?
    for digit in hex.utf8 {
      guard (48...57).contains(digit) || (97...102).contains(digit) else { return nil }
      let value: UInt8 = digit - (digit < 97 ? 48 : 87)
      if let first = high { append(first << 4 | value) }
      high = high == nil ? value : nil
    }
    if high != nil { return nil }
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
