/// How many words some edits brought and took away, and the first of each.
package struct WordTally: Codable, Equatable, Sendable {
  private static let mostQuoted: Int = 12

  package private(set) var added: Int = 0
  package private(set) var removed: Int = 0
  /// The start of the first passage that came, on one line. It ends in "…" if it is cut short.
  package private(set) var firstAdded: String?
  package private(set) var firstRemoved: String?

  package init() {}

  /// Counts in one edit of a text in UTF-8.
  package mutating func add(from old: Bytes, to new: Bytes) {
    let stretch = ChangedStretch(from: old, to: new)
    let oldLines: [Text] = old[stretch.old].lines()
    let newLines: [Text] = new[stretch.new].lines()
    for lines in SequenceDiff(from: oldLines, to: newLines).changes() {
      let oldWords: [Text] = oldLines[lines.old].flatMap(Words.split).filter { !$0.isBlank }
      let newWords: [Text] = newLines[lines.new].flatMap(Words.split).filter { !$0.isBlank }
      for words in SequenceDiff(from: oldWords, to: newWords).changes() {
        removed += oldWords[words.old].count(where: Self.isWord)
        added += newWords[words.new].count(where: Self.isWord)
        firstRemoved = firstRemoved ?? Self.quote(oldWords[words.old], of: old)
        firstAdded = firstAdded ?? Self.quote(newWords[words.new], of: new)
      }
    }
  }

  private static func isWord(_ piece: Text) -> Bool { piece.contains(where: \.isWordPart) }

  private static func quote(_ pieces: ArraySlice<Text>, of text: Bytes) -> String? {
    guard pieces.contains(where: isWord), let first = pieces.first, let last = pieces.prefix(mostQuoted).last else {
      return nil
    }
    let quoted = String(
      utf8: Bytes(text[first.startIndex..<last.endIndex].split(whereSeparator: \.isSpace).joined(separator: [32])))
    return String(quoted.prefix(80)) + (pieces.count > mostQuoted || quoted.count > 80 ? "…" : "")
  }
}
