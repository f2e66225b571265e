/// A file's name in a text. Some app may make a link of it, in a syntax that Scrap does not know.
enum Mention {
  /// What an index keeps of the names in a text: the letters and digits on both sides of each dot.
  ///
  /// Where a name with blanks begins cannot be told, but its end is always among these. None is a ``Link/key(for:)``.
  static func keys(in text: Bytes) -> [String] {
    var keys: [String] = []
    var offset: Int = 0
    while let dot = text.firstOffset(of: ".", in: offset..<text.count) {
      offset = dot + 1
      guard text[safe: offset]?.isLetter == true else { continue }
      let start: Int = text[..<dot].lastIndex { !isInWord($0) }.map { $0 + 1 } ?? 0
      let word: ArraySlice<UInt8> = text[start..<text[offset...].prefix(while: isInWord).endIndex]
      // The word may begin with the rest of an escape, such as "%20" or "\n".
      let escape: Int = text[safe: start - 1] == "%" ? 2 : text[safe: start - 1] == "\\" ? 1 : 0
      if escape > 0, start + escape <= dot { keys.append(key(word.dropFirst(escape))) }
      keys.append(key(word))
    }
    return keys
  }

  /// One of the ``keys(in:)`` of every text that names a file, or `nil` if its name has no extension to know it by.
  static func key(for file: TreePath) -> String? { keys(in: Bytes(file.name.utf8)).last }

  /// Those of some files whose names a text holds, plainly or escaped as in a link, other than within a longer word.
  static func files(among files: Set<TreePath>, namedIn text: ArraySlice<UInt8>) -> Set<TreePath> {
    let spellings: [Bytes] = [text, ArraySlice(Markdown.unescape(text).utf8).percentDecoded[...]].map {
      Bytes(Folding.key(String(utf8: $0)).utf8)
    }
    return files.filter { file in spellings.contains { holds(Bytes(Folding.key(file.name).utf8), in: $0) } }
  }

  private static func holds(_ name: Bytes, in text: Bytes) -> Bool {
    var next: Int = 0
    while let start = text.firstOffset(of: name, from: next) {
      // In JSON, a line ends in "\n".
      if !isInWord(text[safe: start - 1]) || text[safe: start - 2] == "\\", !isInWord(text[safe: start + name.count]) {
        return true
      }
      next = start + 1
    }
    return false
  }

  private static func key(_ word: ArraySlice<UInt8>) -> String { "/" + String(utf8: word.map(\.asciiLowercased)) }
  private static func isInWord(_ byte: UInt8?) -> Bool { byte?.isLetter == true || byte?.isDigit == true }
}
