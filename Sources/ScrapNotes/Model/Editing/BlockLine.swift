/// A line of Markdown, as far as it tells whether taking out its neighbour would change the blocks around it.
struct BlockLine {
  let start: Int
  /// The blanks and the marks of quotes that it starts with.
  private let lead: ArraySlice<UInt8>
  /// The rest, without the line's end.
  var words: ArraySlice<UInt8>

  /// Marks of quotes beyond so many count as words.
  init(at start: Int, in text: Bytes, quotes: Int = .max) {
    self.start = start
    lead = ItemLayout.lead(of: text[start...], quotes: quotes)
    words = text[lead.endIndex..<text.lineEnd(at: start)]
  }

  var column: Int { ItemLayout.width(of: lead) }
  var quotes: Int { lead.count { $0 == ">" } }
  /// An empty line in the same quote, without its end.
  var emptied: Bytes { Bytes(lead.trimmedAtEnd) }
  /// Such a line opens no block but a paragraph.
  var startsWithLetter: Bool { words.first.map { $0.isLetter || $0 >= 0x80 } == true }
  /// Whether it is neither empty nor a heading.
  var isProse: Bool { !words.isEmpty && !(words.first == "#" && words.drop { $0 == "#" }.first?.isBlank != false) }

  /// Whether it is an item that reads as text right below a paragraph: an empty one, or one with a number other than 1.
  var isWeakItem: Bool {
    guard let marker = words.listMarker else { return false }
    return words[marker.upperBound...].trimmed.isEmpty || Int(String(utf8: words[marker].dropLast())) ?? 1 != 1
  }

  func above(in text: Bytes, bodyStart: Int) -> BlockLine? {
    start > bodyStart ? BlockLine(at: text.lineStart(at: text.previousLineEnd(before: start)), in: text) : nil
  }

  /// Whether it belongs to the list that an item right below it would go on with.
  func isInList(of item: BlockLine) -> Bool {
    !words.isEmpty && quotes == item.quotes
      && (column > item.column || column == item.column && words.listMarker != nil)
  }

  /// Whether another line would join it if it came right below, as "---" makes a heading of a paragraph.
  func wouldRunInto(_ below: BlockLine) -> Bool {
    isProse && below.isProse && (below.words.listMarker == nil || below.isWeakItem && !isInList(of: below))
  }
}
