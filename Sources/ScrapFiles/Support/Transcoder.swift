import CSystem

/// Turns text in a named character set into UTF-8. The one wrapper of iconv.
package final class Transcoder {
  private let converter: iconv_t

  /// Fails if the system does not know the character set.
  package init?(from name: String) {
    guard let converter = iconv_open("UTF-8", name), Int(bitPattern: converter) != -1 else { return nil }
    self.converter = converter
  }

  deinit { iconv_close(converter) }

  /// The text, with U+FFFD in place of each `unit` bytes that make no sense, and whether it needed none.
  package func convert(_ bytes: Bytes, unit: Int = 1) -> (utf8: Bytes, isExact: Bool) {
    var input: Bytes = bytes
    var result: Bytes = []
    var isExact: Bool = true
    let buffer: UnsafeMutableBufferPointer<CChar> = .allocate(capacity: min(4 * bytes.count + 16, 1 << 14))
    defer { buffer.deallocate() }
    /// Converts what fits into the buffer, and returns whether it stopped at nonsense.
    func advance(_ next: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?, _ left: UnsafeMutablePointer<Int>?)
      -> Bool
    {
      var output: UnsafeMutablePointer<CChar>? = buffer.baseAddress
      var room: Int = buffer.count
      let isStuck: Bool = iconv(converter, next, left, &output, &room) == -1 && scrap_errno() != E2BIG
      result += UnsafeRawBufferPointer(buffer).prefix(buffer.count - room)
      return isStuck
    }
    input.withUnsafeMutableBytes { input in
      var next: UnsafeMutablePointer<CChar>? = input.bindMemory(to: CChar.self).baseAddress
      var left: Int = input.count
      while left > 0 {
        guard advance(&next, &left) else { continue }
        result += "\u{FFFD}".utf8
        next = next?.advanced(by: min(unit, left))
        left -= min(unit, left)
        isExact = false
      }
    }
    // Hebrew and Vietnamese code pages hold the last letter back, in case an accent follows.
    _ = advance(nil, nil)
    return (result, isExact)
  }
}
