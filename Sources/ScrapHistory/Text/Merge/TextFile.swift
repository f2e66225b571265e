/// A file taken apart into what merges independently: its encoding, its lines and their ends.
struct TextFile {
  enum Encoding: CaseIterable {
    case utf8WithMark, utf16LittleEndian, utf16BigEndian
    /// UTF-8 or any other superset of ASCII.
    case unmarked

    var mark: Bytes {
      switch self {
      case .utf8WithMark: [0xEF, 0xBB, 0xBF]
      case .utf16LittleEndian: [0xFF, 0xFE]
      case .utf16BigEndian: [0xFE, 0xFF]
      case .unmarked: []
      }
    }

    var isWide: Bool { self == .utf16LittleEndian || self == .utf16BigEndian }

    func encode(_ text: Bytes) -> Bytes {
      guard isWide else { return mark + text }
      var bytes: Bytes = mark
      for unit in String(utf8: text).utf16 {
        bytes.append(littleEndian: self == .utf16BigEndian ? unit.byteSwapped : unit)
      }
      return bytes
    }

    fileprivate func decode(_ bytes: Bytes) -> Text? {
      guard isWide else { return bytes.dropFirst(mark.count) }
      let units: [UInt16] = stride(from: 2, to: bytes.count - 1, by: 2).map {
        let unit: UInt16 = UInt16(bytes[$0]) | UInt16(bytes[$0 + 1]) << 8
        return self == .utf16BigEndian ? unit.byteSwapped : unit
      }
      let text = Bytes(String(decoding: units, as: UTF16.self).utf8)
      return encode(text) == bytes ? text[...] : nil
    }
  }

  enum Ending: String, CaseIterable {
    case lineFeed = "\n"
    case carriageReturnLineFeed = "\r\n"
    case carriageReturn = "\r"
  }

  struct Line: Equatable {
    var text: Text
    /// Only a file's last line can be without.
    var ending: Ending?
    /// How many lines it stands for. More than one if it is a folded ``JSONBlock``.
    var height: Int = 1
  }

  let encoding: Encoding
  /// All that follows the byte order mark, with UTF-16 turned into UTF-8.
  let content: Text
  var lines: [Line]

  /// Fails for what is not text: a zero byte, or broken UTF-16.
  init?(_ bytes: Bytes) {
    encoding = Encoding.allCases.first { bytes.starts(with: $0.mark) } ?? .unmarked
    guard let content = encoding.decode(bytes), !content.contains(0) else { return nil }
    self.content = content
    let terminator: UInt8 = content.contains(0x0A) ? 0x0A : 0x0D
    lines = content.lines(endingIn: terminator).map { line in
      guard line.last == terminator else { return Line(text: line, ending: nil) }
      if terminator == 0x0D { return Line(text: line.dropLast(), ending: .carriageReturn) }
      return line.dropLast().last == 0x0D
        ? Line(text: line.dropLast(2), ending: .carriageReturnLineFeed) : Line(text: line.dropLast(), ending: .lineFeed)
    }
  }

  /// The line end that most lines have.
  var usualEnding: Ending? {
    let counts: [Int] = Ending.allCases.map { ending in lines.count { $0.ending == ending } }
    return zip(Ending.allCases, counts).first { $1 > 0 && $1 == counts.max() }?.0
  }

  /// Joins lines, giving `ending` to any that would otherwise run into the next or vanish.
  static func join(_ lines: [Line], ending: Ending) -> Bytes {
    var bytes: Bytes = []
    for (index, line) in lines.enumerated() {
      bytes += line.text
      if line.ending != nil || index < lines.count - 1 || line.text.isEmpty {
        bytes += (line.ending ?? ending).rawValue.utf8
      }
    }
    return bytes
  }
}

/// The side that changed a value, or `nil` if both did and they disagree.
func mergeWhole<Value: Equatable>(base: Value, ours: Value, theirs: Value) -> Value? {
  if ours == base { return theirs }
  return theirs == base || theirs == ours ? .some(ours) : nil
}
