/// A note that a search found, with the passage that shows why.
public struct SearchResult: Sendable {
  /// The note.
  public let note: NoteSummary
  /// One line of the note with the most of the words, or the note's preview if the match is not in its body.
  public let snippet: String
  /// The matches in ``snippet``, in order.
  public let highlights: [Range<String.Index>]
  let score: Double
}

/// All of a note that a search looks at.
struct SearchText {
  /// Bytes of a snippet before its first match, and in all.
  private static let lead: Int = 30
  private static let length: Int = 240

  private let note: NoteSummary
  private var body: Bytes
  /// The title, tags, address, file name and properties, a paragraph each so that no phrase joins two, and the body.
  private(set) var folded: Bytes
  private let bodyStart: Int

  init(_ entry: NoteIndex.Entry, file: Bytes) {
    note = entry.summary
    body = Bytes(TextEncoding(detecting: file).decode(file).suffix(entry.bodyLength))
    let name: String = note.path.stem == note.title ? "" : note.path.stem
    let parts: [String] = [
      note.title.singleLine, note.tags.joined(separator: " "), note.url ?? "", name, entry.properties,
    ]
    let head: Bytes = Folding.fold(Bytes((parts.joined(separator: "\n\n") + "\n\n").utf8))
    folded = head + Folding.fold(body)
    bodyStart = head.count
  }

  /// What an index needs to know: the text, and the words that are whole only without their markup.
  func indexed(limits: Limits) -> Bytes { folded + Folding.fold(MarkdownReading(of: body, limits: limits).joinedWords) }

  /// Adds the paragraphs that have markup once more as they read, unless every needle is found without that.
  mutating func addReading(for needles: [Needle], limits: Limits) {
    guard needles.contains(where: { $0.ranges(in: folded, most: 1).isEmpty }) else { return }
    let reading: Bytes = MarkdownReading(of: body, limits: limits).text
    body += reading
    folded += Folding.fold(reading)
  }

  func result(for needles: [Needle]) -> SearchResult {
    let line: Bytes = passage(for: needles) ?? Bytes(note.preview.utf8)
    let (foldedLine, offsets): (Bytes, [Int]) = Folding.foldWithOffsets(line)
    func source(_ offset: Int) -> Int { offset < offsets.count ? offsets[offset] : line.count }
    func boundary(_ offset: Int) -> Int { line[offset...].firstIndex { $0 & 0xC0 != 0x80 } ?? line.count }

    let matches: [Range<Int>] = needles.flatMap { needle in
      needle.ranges(in: foldedLine).map { source($0.lowerBound)..<source($0.upperBound) }
    }.sorted { $0.lowerBound < $1.lowerBound }
    let first: Int = matches.first?.lowerBound ?? 0
    let start: Int =
      first <= Self.lead
      ? 0 : line[first - Self.lead..<first].firstIndex(of: 32).map { $0 + 1 } ?? boundary(first - Self.lead)
    let end: Int = boundary(min(line.count, start + Self.length))
    let prefix: String = start > 0 ? "…" : ""
    let snippet: String = prefix + String(utf8: line[start..<end]) + (end < line.count ? "…" : "")
    func index(_ offset: Int) -> String.Index {
      snippet.utf8.index(snippet.startIndex, offsetBy: prefix.utf8.count + offset - start, limitedBy: snippet.endIndex)
        ?? snippet.endIndex
    }
    var highlights: [Range<String.Index>] = []
    var reached: Int = start
    for match in matches where match.lowerBound >= reached && match.upperBound <= end {
      highlights.append(index(match.lowerBound)..<index(match.upperBound))
      reached = match.upperBound
    }
    return SearchResult(note: note, snippet: snippet, highlights: highlights, score: needles.map(score).reduce(0, +))
  }

  /// Repeats count for less and less, and for less in a long note, as in BM25. Whole words and titles count more.
  private func score(of needle: Needle) -> Double {
    func isEdge(_ offset: Int) -> Bool { folded[safe: offset].map { !$0.isLetter && !$0.isDigit } ?? true }
    let titleEnd: Int = folded.firstIndex(of: 10) ?? 0
    let matches: [Range<Int>] = needle.ranges(in: folded)
    let count: Double = matches.reduce(0) {
      $0 + (isEdge($1.lowerBound - 1) ? 0.7 : 0.2) + (isEdge($1.upperBound) ? 0.3 : 0)
    }
    let first: Range<Int> = matches.first ?? bodyStart..<bodyStart
    let bonus: Double =
      first.lowerBound >= bodyStart ? 0 : first.lowerBound > titleEnd ? 1 : first.count == titleEnd ? 4 : 2
    return bonus + count / (count + 0.5 + Double(folded.count) / 2000)
  }

  /// The first line of the body that holds the most needles, other than a heading that only repeats the title.
  private func passage(for needles: [Needle]) -> Bytes? {
    // One needle's best line is its first or, after the title's heading, its second.
    let found: [(range: Range<Int>, needle: Int)] = needles.indices.flatMap { needle in
      needles[needle].ranges(in: folded, from: bodyStart, most: needles.count == 1 ? 2 : 50).map { ($0, needle) }
    }.sorted { $0.range.lowerBound < $1.range.lowerBound }
    var needlesByLine: [Int: Set<Int>] = [:]
    var number: Int = 0
    var reached: Int = bodyStart
    // How many lines the matches that begin in a line take.
    var spans: [Int: Int] = [:]
    for (range, needle) in found {
      number = number + folded[reached..<range.lowerBound].count { $0 == 10 }
      reached = range.lowerBound
      needlesByLine[number, default: []].insert(needle)
      spans[number] = max(spans[number, default: 1], 1 + folded[range].count { $0 == 10 })
    }
    let lines: [ArraySlice<UInt8>] = body.split(
      separator: 10, maxSplits: number + (spans.values.max() ?? 1), omittingEmptySubsequences: false)
    func passage(at number: Int) -> Bytes {
      let further: ArraySlice<ArraySlice<UInt8>> = lines[number...].prefix(spans[number, default: 1]).dropFirst()
      return further.reduce(Bytes(lines[number].drop { $0 == "#" || $0.isSpace }.trimmed)) {
        $0 + [32] + $1.drop { $0 == ">" || $0.isSpace }.trimmed
      }
    }
    return needlesByLine.sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }.lazy
      .filter { $0.key < lines.count }.map { passage(at: $0.key) }.first { $0 != Bytes(note.title.utf8) }
  }
}
