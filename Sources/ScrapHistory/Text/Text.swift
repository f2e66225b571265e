import CSystem

/// A line, a word or any other run of a file's bytes.
typealias Text = ArraySlice<UInt8>

extension UInt8 {
  /// Whether this is an ASCII letter or digit, or part of any other character.
  var isWordPart: Bool { self >= 0x80 || isDigit || isLetter }
}

extension ArraySlice<UInt8> {
  var isBlank: Bool { allSatisfy(\.isSpace) }

  /// The lines, each with the byte that ends it.
  package func lines(endingIn terminator: UInt8 = 0x0A) -> [ArraySlice<UInt8>] {
    var lines: [Text] = []
    var rest: Text = self
    while !rest.isEmpty {
      let length: Int = rest.withUnsafeBytes { bytes in
        guard let start = bytes.baseAddress, let end = memchr(start, Int32(terminator), bytes.count) else {
          return bytes.count
        }
        return start.distance(to: end) + 1
      }
      lines.append(rest.prefix(length))
      rest = rest.dropFirst(length)
    }
    return lines
  }
}

/// Numbers texts so that equal ones share a number, and comparing them costs nothing.
struct Vocabulary {
  /// Hashes its bytes in one call, where `ArraySlice` takes them one at a time.
  private struct Key: Hashable {
    let text: Text
    func hash(into hasher: inout Hasher) { text.withUnsafeBytes { hasher.combine(bytes: $0) } }
  }

  private var known: [Key: Int] = [:]

  mutating func number(of text: Text) -> Int {
    if let number = known[Key(text: text)] { return number }
    let number: Int = known.count
    known[Key(text: text)] = number
    return number
  }

  mutating func numbers(of texts: [Text]) -> [Int] { texts.map { number(of: $0) } }
}
