/// A phrase to look for in history, where it is matched as `search` matches one in the notes.
struct Phrase: Sendable {
  /// A file that is not text is searched for the very bytes instead.
  private let exact: Bytes
  private let needle: Needle
  private let limits: Limits

  init(_ text: String, limits: Limits) throws {
    exact = Bytes(text.utf8)
    guard !Folding.fold(exact).allSatisfy(\.isSpace) else { throw ScrapError.empty("the text to find") }
    needle = Needle(text)
    self.limits = limits
  }

  /// Where an edit added or removed the phrase, if it did.
  func change(from old: Bytes, to new: Bytes, at path: TreePath) -> PhraseChange? {
    // A line may end between any two words of the phrase.
    let stretch = ChangedStretch(from: old, to: new, margin: needle.words.count - 1)
    let sides: [Bytes] = [Bytes(old[stretch.old]), Bytes(new[stretch.new])].map { path.isProse ? searchable($0) : $0 }
    let counts: [Int] = sides.map(count(in:))
    guard counts[0] != counts[1] else { return nil }
    let isAdded: Bool = counts[1] > counts[0]
    let other: Set<Bytes> = Set(lines(in: sides[isAdded ? 0 : 1]))
    let own: [Bytes] = lines(in: sides[isAdded ? 1 : 0])
    return PhraseChange(
      path: path, isAdded: isAdded, line: String(utf8: own.first { !other.contains($0) } ?? own.first ?? []))
  }

  private func count(in text: Bytes) -> Int { needle.ranges(in: Folding.fold(text), most: .max).count }

  /// Markdown as it is written or as it reads, whichever holds the phrase more often.
  private func searchable(_ markdown: Bytes) -> Bytes {
    let reading: Bytes = MarkdownReading(of: markdown, limits: limits, isWhole: true).text
    return !reading.isEmpty && count(in: reading) > count(in: markdown) ? reading : markdown
  }

  /// The start of each match, with some of its line around it.
  private func lines(in text: Bytes) -> [Bytes] {
    let (folded, offsets): (Bytes, [Int]) = Folding.foldWithOffsets(text)
    return needle.ranges(in: folded).map { match in
      let start: Int = offsets[match.lowerBound]
      var lead: ArraySlice<UInt8> = text[..<start].suffix(40)
      if let end = lead.lastIndex(where: \.isLineEnd) ?? (lead.startIndex > 0 ? lead.firstIndex(of: 32) : nil) {
        lead = lead[(end + 1)...]
      }
      let rest: ArraySlice<UInt8> = text[start...].prefix(200)
      let end: Int =
        rest.drop(while: \.isSpace).firstIndex(where: \.isLineEnd) ?? text[rest.endIndex...].firstIndex {
          $0 & 0xC0 != 0x80
        } ?? text.count
      return Bytes(text[lead.drop { $0 & 0xC0 == 0x80 }.startIndex..<end].trimmed)
    }
  }

  func isIn(_ text: String) -> Bool { isIn(utf8: Bytes(text.utf8)) }

  func isIn(_ file: PlacedEntry) throws -> Bool {
    guard let content = file.entry.content else { return file.entry.linkTarget.map(isIn) ?? false }
    // Text is text in the folder of attachments too.
    if let text = try file.text() ?? PlacedEntry(TreePath(file.path.name), file.entry).text() {
      return isIn(utf8: TextEncoding(detecting: text).decode(text))
    }
    var window: Bytes = []
    var isFound: Bool = false
    try content.stream { chunk in
      guard !isFound else { return }
      window = window.suffix(exact.count) + chunk
      isFound = window.firstOffset(of: exact) != nil
    }
    return isFound
  }

  private func isIn(utf8 text: Bytes) -> Bool {
    text.firstOffset(of: exact) != nil || count(in: searchable(text)) > 0
  }
}
