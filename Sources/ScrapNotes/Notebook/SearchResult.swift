/// A note that a search found, with the passage that shows why.
public struct SearchResult: Sendable {
  /// The note.
  public let note: NoteSummary
  /// One line of the note with the most of the words, or the note's preview if only its title, tags or address match.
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
  private let body: Bytes
  /// The title, the tags and the address, a line each, and then the body.
  let folded: Bytes
  private let bodyStart: Int

  init(_ entry: NoteIndex.Entry, file: Bytes) {
    note = entry.summary
    body = Bytes(TextEncoding(detecting: file).decode(file).suffix(entry.bodyLength))
    let head: Bytes = Folding.fold(
      Bytes("\(note.title.singleLine)\n\(note.tags.joined(separator: " "))\n\(note.url ?? "")\n".utf8))
    (folded, bodyStart) = (head + Folding.fold(body), head.count)
  }

  func result(for needles: [Bytes]) -> SearchResult {
    let line: Bytes = passage(for: needles) ?? Bytes(note.preview.utf8)
    let (foldedLine, offsets): (Bytes, [Int]) = Folding.foldWithOffsets(line)
    func source(_ offset: Int) -> Int { offset < offsets.count ? offsets[offset] : line.count }
    func boundary(_ offset: Int) -> Int { line[offset...].firstIndex { $0 & 0xC0 != 0x80 } ?? line.count }

    let matches: [Range<Int>] = needles.flatMap { needle in
      Self.offsets(of: needle, in: foldedLine).map { source($0)..<max(source($0), source($0 + needle.count)) }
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
    var (highlights, reached): ([Range<String.Index>], Int) = ([], start)
    for match in matches where match.lowerBound >= reached && match.upperBound <= end {
      highlights.append(index(match.lowerBound)..<index(match.upperBound))
      reached = match.upperBound
    }
    return SearchResult(note: note, snippet: snippet, highlights: highlights, score: needles.map(score).reduce(0, +))
  }

  /// Repeats count for less and less, and for less in a long note, as in BM25. Whole words and titles count more.
  private func score(of needle: Bytes) -> Double {
    func isEdge(_ offset: Int) -> Bool { folded[safe: offset].map { !$0.isLetter && !$0.isDigit } ?? true }
    let titleEnd: Int = folded.firstIndex(of: 10) ?? 0
    let offsets: [Int] = Self.offsets(of: needle, in: folded)
    let count: Double = offsets.reduce(0) { $0 + (isEdge($1 - 1) ? 0.7 : 0.2) + (isEdge($1 + needle.count) ? 0.3 : 0) }
    let first: Int = offsets.first ?? bodyStart
    let bonus: Double = first >= bodyStart ? 0 : first > titleEnd ? 1 : needle.count == titleEnd ? 4 : 2
    return bonus + count / (count + 0.5 + Double(folded.count) / 2000)
  }

  /// The first line of the body that holds the most needles, other than a heading that only repeats the title.
  private func passage(for needles: [Bytes]) -> Bytes? {
    // One needle's best line is its first or, after the title's heading, its second.
    let found: [(offset: Int, needle: Int)] = needles.indices.flatMap { needle in
      Self.offsets(of: needles[needle], in: folded, from: bodyStart, most: needles.count == 1 ? 2 : 50).map {
        ($0, needle)
      }
    }.sorted { $0.offset < $1.offset }
    var (needlesByLine, number, reached): ([Int: Set<Int>], Int, Int) = ([:], 0, bodyStart)
    for (offset, needle) in found {
      (number, reached) = (number + folded[reached..<offset].count { $0 == 10 }, offset)
      needlesByLine[number, default: []].insert(needle)
    }
    let lines: [ArraySlice<UInt8>] = body.split(separator: 10, maxSplits: number + 1, omittingEmptySubsequences: false)
    return needlesByLine.sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }.lazy
      .filter { $0.key < lines.count }.map { Bytes(lines[$0.key].drop { $0 == "#" || $0.isSpace }.trimmed) }
      .first { $0 != Bytes(note.title.utf8) }
  }

  private static func offsets(of needle: Bytes, in text: Bytes, from start: Int = 0, most: Int = 50) -> [Int] {
    guard let first = text.firstOffset(of: needle, from: start) else { return [] }
    return Array(sequence(first: first) { text.firstOffset(of: needle, from: $0 + needle.count) }.prefix(most))
  }
}
