/// How alike the wording of two lines is.
struct Likeness {
  /// The least likeness at which one line is taken for an edit of another on that evidence alone.
  static let threshold: Double = 0.25

  /// Every three bytes in a row, sorted. A long line is judged by its ends, which bounds the cost of a comparison.
  private let triples: [UInt32]

  /// A line's words in lower case, without marks or a task's box: what stays when it is ticked or indented.
  static func gist(of line: Text) -> Text {
    var gist: Bytes = []
    var index: Int = line.startIndex
    while index < line.endIndex {
      let byte: UInt8 = line[index]
      if byte.isWordPart {
        gist.append(byte < 0x80 ? byte | 0x20 : byte)
      } else if let last = gist.last, last != 0x20 {
        gist.append(0x20)
      }
      index += byte == 0x5B && Words.startsWithBox(line[index...]) ? 3 : 1
    }
    return gist.last == 0x20 ? gist.dropLast() : gist[...]
  }

  init(gist: Text) {
    var window: UInt32 = 0x20
    let sample: Text = gist.count > 256 ? gist.prefix(128) + gist.suffix(128) : gist
    triples = (sample + [0x20]).map { byte in
      window = (window << 8 | UInt32(byte)) & 0xFF_FFFF
      return window
    }.dropFirst().sorted()
  }

  /// The share of triples that both have, from 0 to 1.
  func compared(to other: Likeness) -> Double {
    var mine: Int = 0
    var theirs: Int = 0
    var shared: Int = 0
    while mine < triples.count, theirs < other.triples.count {
      let left: UInt32 = triples[mine]
      let right: UInt32 = other.triples[theirs]
      if left == right { shared += 1 }
      if left <= right { mine += 1 }
      if right <= left { theirs += 1 }
    }
    return Double(2 * shared) / Double(max(triples.count + other.triples.count, 1))
  }
}
