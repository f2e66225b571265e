/// How a text file spells its characters.
package struct TextEncoding: Hashable, Sendable {
  package enum Form: Sendable {
    case utf8, utf16LittleEndian, utf16BigEndian, windows1252
  }

  static let utf8Mark: Bytes = [0xEF, 0xBB, 0xBF]
  /// What Windows-1252 has at 0x80 to 0x9F. Its five gaps stand for themselves, so that any bytes decode and return.
  private static let windowsRow: [UInt16] = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)

  let form: Form
  package let hasByteOrderMark: Bool

  package var isUTF16: Bool { form == .utf16LittleEndian || form == .utf16BigEndian }

  package init(_ form: Form, hasByteOrderMark: Bool = false) {
    self.form = form
    self.hasByteOrderMark = hasByteOrderMark
  }

  /// The encoding that a file's bytes are most likely in.
  package init(detecting bytes: Bytes) {
    if bytes.first ?? 0 >= 0xEF,
      let form = [Form.utf8, .utf16LittleEndian, .utf16BigEndian].first(where: {
        bytes.starts(with: TextEncoding($0, hasByteOrderMark: true).mark)
      })
    {
      self.init(form, hasByteOrderMark: true)
    } else {
      self.init(Self.unmarkedUTF16(in: bytes) ?? (Self.isMostlyUTF8(bytes) ? .utf8 : .windows1252))
    }
  }

  /// The text of a file in whatever encoding it has.
  package static func text(of bytes: Bytes) -> String { String(utf8: TextEncoding(detecting: bytes).decode(bytes)) }

  /// The text in UTF-8, without a byte order mark. Stray bytes in UTF-8 are passed on as they are.
  package func decode(_ bytes: Bytes) -> Bytes {
    let text: Bytes = hasByteOrderMark && bytes.starts(with: mark) ? Bytes(bytes[mark.count...]) : bytes
    let units: [UInt16]
    switch form {
    case .utf8: return text
    case .windows1252: units = text.map { (0x80..<0xA0).contains($0) ? Self.windowsRow[Int($0) - 0x80] : UInt16($0) }
    case .utf16LittleEndian, .utf16BigEndian:
      let high: Int = form == .utf16BigEndian ? 0 : 1
      units = stride(from: 0, to: text.count - 1, by: 2).map {
        UInt16(text[$0 + high]) << 8 | UInt16(text[$0 + 1 - high])
      }
    }
    return Bytes(String(decoding: units, as: UTF16.self).utf8)
  }

  /// The file for UTF-8 text, or `nil` if the encoding lacks one of its characters.
  package func encode(_ utf8: Bytes) -> Bytes? {
    if form == .utf8 { return hasByteOrderMark ? mark + utf8 : utf8 }
    var bytes: Bytes = mark
    for unit in String(utf8: utf8).utf16 {
      if form != .windows1252 {
        bytes.append(littleEndian: form == .utf16BigEndian ? unit.byteSwapped : unit)
      } else if unit < 0x80 || (0xA0...0xFF).contains(unit) {
        bytes.append(UInt8(unit))
      } else {
        guard let index = Self.windowsRow.firstIndex(of: unit) else { return nil }
        bytes.append(UInt8(0x80 + index))
      }
    }
    return bytes
  }

  /// The file for UTF-8 text: in this encoding, or in UTF-8 if the text would not come back from that.
  ///
  /// A few zero bytes can make even UTF-8 look like UTF-16, unless a byte order mark rules that out.
  package func file(holding utf8: Bytes) -> Bytes {
    [self, TextEncoding(.utf8)].lazy.compactMap { $0.encode(utf8) }
      .first { TextEncoding(detecting: $0).decode($0) == utf8 } ?? Self.utf8Mark + utf8
  }

  /// Whether a file that is taken for Windows-1252 is likely to be that, and not in the code page of another script.
  ///
  /// Western words have few letters outside ASCII in a row. An ellipsis, a dash, a fixed space or « » may stand by them.
  static func readsAsWestern(_ file: Bytes) -> Bool {
    let punctuation: Bytes = [0x85, 0x97, 0xA0, 0xAB, 0xBB]
    let gaps: Bytes = [0x81, 0x8D, 0x8F, 0x90, 0x9D]
    return !file.contains(where: gaps.contains)
      && file.split { $0 < 0x80 }.allSatisfy { run in run.count(where: { !punctuation.contains($0) }) < 3 }
  }

  private var mark: Bytes {
    guard hasByteOrderMark else { return [] }
    switch form {
    case .utf8: return Self.utf8Mark
    case .utf16LittleEndian: return [0xFF, 0xFE]
    case .utf16BigEndian: return [0xFE, 0xFF]
    case .windows1252: return []
    }
  }

  /// Text in other encodings has no zero bytes. UTF-16 has one beside each space, line end and Latin letter.
  private static func unmarkedUTF16(in bytes: Bytes) -> Form? {
    let sample: Range<Int> = 0..<min(bytes.count, 4096)
    guard bytes.count.isMultiple(of: 2), bytes.firstOffset(of: "\0", in: sample) != nil else { return nil }
    let even: Int = sample.count { $0.isMultiple(of: 2) && bytes[$0] == 0 }
    let odd: Int = sample.count { !$0.isMultiple(of: 2) && bytes[$0] == 0 }
    guard max(even, odd) > 4 * min(even, odd), max(even, odd) >= max(2, sample.count / 32) else { return nil }
    return odd > even ? .utf16LittleEndian : .utf16BigEndian
  }

  /// One damaged character should not turn all the others of a UTF-8 file into nonsense.
  private static func isMostlyUTF8(_ bytes: Bytes) -> Bool {
    if String(validating: bytes, as: UTF8.self) != nil { return true }
    let scalars: String.UnicodeScalarView = String(utf8: bytes).unicodeScalars
    return scalars.count { !$0.isASCII } >= 2 * scalars.count { $0 == "\u{FFFD}" }
  }
}
