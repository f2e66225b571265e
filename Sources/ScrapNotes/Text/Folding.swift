import CSystem
import UnicodeBridge

/// Spellings of text in which differences that people overlook are gone. The wrapper of utf8proc.
package enum Folding {
  /// UTF-8 text without case, accents or compatibility forms, for searching.
  package static func fold(_ utf8: Bytes) -> Bytes {
    var folded: Bytes = []
    fold(utf8, into: &folded) { _, _ in }
    return folded
  }

  /// The folded text, and for each of its bytes and its end the offset of the character that it came from.
  package static func foldWithOffsets(_ utf8: Bytes) -> (folded: Bytes, offsets: [Int]) {
    var folded: Bytes = []
    var offsets: [Int] = []
    fold(utf8, into: &folded) { source, count in
      if let count { offsets += repeatElement(source.lowerBound, count: count) } else { offsets += source }
    }
    return (folded, offsets + [utf8.count])
  }

  /// A name without case, and composed in one way. Accents stay.
  package static func key(_ name: String) -> String {
    if name.utf8.allSatisfy({ $0 < 0x80 }) { return String(utf8: name.utf8.map(\.asciiLowercased)) }
    var result: UnsafeMutablePointer<UInt8>?
    let count: Int = scrap_unicode_fold_and_compose(Bytes(name.utf8), name.utf8.count, &result)
    defer { free(result) }
    return count < 0 ? name : String(utf8: UnsafeBufferPointer(start: result, count: count))
  }

  /// Tells `note` of each run of ASCII, and of each other character with the number of bytes that it became.
  private static func fold(_ utf8: Bytes, into folded: inout Bytes, note: (Range<Int>, Int?) -> Void) {
    // The longest decomposition in Unicode has 18 characters.
    var parts: [Int32] = Array(repeating: 0, count: 32)
    var offset: Int = 0
    var scalar: Int32 = 0
    folded.reserveCapacity(utf8.count)
    utf8.withUnsafeBufferPointer { text in
      while let base = text.baseAddress, offset < text.count {
        let start: Int = offset
        let oldCount: Int = folded.count
        while offset < text.count, text[offset] < 0x80 { offset += 1 }
        if offset > start {
          folded += UnsafeBufferPointer(rebasing: text[start..<offset])
          folded.withUnsafeMutableBufferPointer {
            for index in oldCount..<$0.count { $0[index] = $0[index].asciiLowercased }
          }
          note(start..<offset, nil)
          continue
        }
        let width: Int = scrap_unicode_read(base + offset, text.count - offset, &scalar)
        offset += max(width, 1)
        let count: Int = scrap_unicode_fold_and_decompose(width > 0 ? scalar : 0xFFFD, &parts, 32)
        for part in parts.prefix(max(count, 0)) where !isAccent(part) {
          if let plain = plainForms[part] ?? Unicode.Scalar(UInt32(part)) { folded += plain.utf8 }
        }
        note(start..<offset, folded.count - oldCount)
      }
    }
  }

  /// The marks that writers may leave out. Those of Indic scripts, Thai and kana make other words, so they stay.
  private static func isAccent(_ scalar: Int32) -> Bool {
    switch scalar {
    case 0xAD, 0x300...0x36F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0xFE00...0xFE0F: true
    case 0x591...0x5C7, 0x64B...0x65F: scrap_unicode_is_nonspacing_mark(scalar)
    default: false
    }
  }

  /// Letters and quotes that Unicode does not decompose, though people type them as their plain forms.
  private static let plainForms: [Int32: Unicode.Scalar] = [
    0xF8: "o", 0x111: "d", 0x127: "h", 0x131: "i", 0x142: "l", 0x2BC: "'", 0x2018: "'", 0x2019: "'", 0x201C: "\"",
    0x201D: "\"",
  ]
}
