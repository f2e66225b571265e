/// A word or a phrase to find in folded text. The words of a phrase may have any blanks between them, or one line end.
struct Needle: Sendable {
  /// Folded. Blanks at the phrase's ends belong to its first and last word.
  let words: [Bytes]

  init(_ text: String) {
    let folded: Bytes = Folding.fold(Bytes(text.utf8))
    var words: [Bytes] = folded.split(whereSeparator: \.isSpace).map(Bytes.init)
    if words.isEmpty {
      // An empty text is in every note, so a command on its matches would act on them all. Its quotes are text instead.
      words = [folded.isEmpty ? Bytes("\"\(text)\"".utf8) : folded]
    } else {
      words[0] = folded.prefix(while: \.isSpace) + words[0]
      words[words.count - 1] += folded[folded[...].trimmedAtEnd.endIndex...]
    }
    self.words = words
  }

  /// The first matches, which do not overlap.
  func ranges(in text: Bytes, from start: Int = 0, most: Int = 50) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var next: Int = start
    while ranges.count < most, let first = text.firstOffset(of: words[0], from: next) {
      let end: Int? = end(after: first + words[0].count, in: text)
      if let end { ranges.append(first..<end) }
      next = end ?? first + 1
    }
    return ranges
  }

  /// Where the words after the first end, if they follow an offset.
  private func end(after offset: Int, in text: Bytes) -> Int? {
    var rest: ArraySlice<UInt8> = text[offset...]
    for word in words.dropFirst() {
      guard rest.first?.isSpace == true else { return nil }
      rest = rest.drop(while: \.isBlank)
      if rest.first?.isLineEnd == true {
        rest = text[text.nextLine(after: rest.startIndex)...].drop(while: \.isBlank)
        if !rest.starts(with: word) { rest = rest.drop { $0.isBlank || $0 == ">" } }
      }
      guard rest.starts(with: word) else { return nil }
      rest = rest.dropFirst(word.count)
    }
    return rest.startIndex
  }
}
