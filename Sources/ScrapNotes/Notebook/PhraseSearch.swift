/// Where a step added or removed a phrase.
package struct PhraseChange: Codable, Sendable {
  package let path: TreePath
  package let isAdded: Bool
  /// The line in which the phrase starts, from a little before it.
  package let line: String
}

/// Looks for a phrase in history, as `search` does in the notes.
package struct PhraseSearch {
  /// A file that is not text is searched for the very bytes instead.
  private let exact: Bytes
  private let needle: Needle
  private let transaction: Transaction
  /// For each step that ``steps(among:)`` has kept, a change that made it do so.
  package private(set) var found: [Step.ID: PhraseChange] = [:]

  package init(for phrase: String, in transaction: Transaction) throws {
    exact = Bytes(phrase.utf8)
    guard !Folding.fold(exact).allSatisfy(\.isSpace) else { throw ScrapError.empty("the text to find") }
    needle = Needle(phrase)
    self.transaction = transaction
  }

  /// The steps with a change after which a file holds the phrase more or less often. The changes come newest first.
  ///
  /// Each version is read once, and only the lines around what changed are searched.
  package mutating func steps(among changes: [RecordedChange]) throws -> Set<Step.ID> {
    let edits: [RecordedChange] = changes.filter { $0.change.before?.value != $0.change.after?.value }
    for (path, edits) in Dictionary(grouping: edits, by: { $0.change.versions[0].path }).sorted(by: { $0.key < $1.key })
    {
      var latest: (value: FileVersion.Value?, text: Bytes?) = (nil, [])
      for edit in edits where found[edit.step.id] == nil {
        let change: FileChange = edit.change
        let new: Bytes? =
          change.after?.value == latest.value ? latest.text : try transaction.text(of: change.after, in: edit.step)
        latest = (change.before?.value, try transaction.text(of: change.before, in: edit.step))
        guard let new, let old = latest.text else {
          if path.isProse {
            transaction.warn("history lacks a version of \(path), so step \(edit.step.label) is not searched there")
          }
          continue
        }
        found[edit.step.id] = self.change(from: old, to: new, at: change.after?.path ?? path)
      }
    }
    return Set(found.keys)
  }

  private func change(from old: Bytes, to new: Bytes, at path: TreePath) -> PhraseChange? {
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
    let reading: Bytes = MarkdownReading(of: markdown, limits: transaction.limits, isWhole: true).text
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

extension Transaction {
  /// One side of a change in UTF-8. It is empty if there is no file, and `nil` if that is not text or is not in history.
  func text(of version: FileVersion?, in step: Step) throws -> Bytes? {
    guard let version, version.digest != nil else { return [] }
    let file: PlacedEntry = try recorder.entry(for: version, in: step.id)
    return (try? file.text()).map { TextEncoding(detecting: $0).decode($0) }
  }
}
