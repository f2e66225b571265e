/// Finds the tasks that md4c takes for ordinary items: those with a mark such as `[/]`, and in version 0.4 those that
/// directly follow an item that ends in a quote.
struct TaskRecovery {
  /// Whether a quote has ended since the last block began.
  var isAfterQuote: Bool = false
  private let source: Bytes
  /// The end of the last text or box.
  private var offset: Int = 0
  /// The last box that md4c missed, with the blanks after it. It comes back as text.
  private var missedBox: Range<Int> = 0..<0

  init(source: Bytes) { self.source = source }

  /// The marks other than a blank and "x" in boxes that follow a list's marker. md4c must see blanks there.
  static func otherMarks(in source: Bytes, from start: Int) -> [Int] {
    var marks: [Int] = []
    var offset: Int = start
    while let open = source.firstOffset(of: "[", in: offset..<source.count) {
      offset = open + 1
      guard isBox(at: open, in: source), !source[offset].isOne(of: " xX"), source[safe: open - 1]?.isBlank == true
      else { continue }
      let lead: ArraySlice<UInt8> = source[start..<open].trimmedAtEnd
      let before: UInt8? = lead.last { !$0.isDigit && !$0.isOne(of: " \t>-+*.)") }
      if lead.last?.isOne(of: "-+*.)") == true, before?.isLineEnd != false { marks.append(offset) }
    }
    return marks
  }

  /// A digit is no mark, since lists of sources have "[1]".
  private static func isBox(at open: Int, in source: Bytes) -> Bool {
    guard source[safe: open] == "[", let mark = source[safe: open + 1], source[safe: open + 2] == "]" else {
      return false
    }
    return (32...126).contains(mark) && !mark.isDigit && !mark.isOne(of: "[]\\`")
      && source[safe: open + 3]?.isSpace != false
  }

  /// The task of the item that begins now, given what md4c says.
  mutating func enterItem(reported: Markdown.TaskMark?) -> Markdown.TaskMark? {
    let task: Markdown.TaskMark? = reported ?? (isAfterQuote ? boxOfNextItem() : nil)
    guard let task else { return nil }
    offset = task.offset + 2
    if reported == nil { missedBox = task.offset - 1..<source[offset...].drop(while: \.isBlank).startIndex }
    return task
  }

  /// The part of a text that is not a box.
  mutating func enterText(_ range: Range<Int>) -> Range<Int> {
    offset = max(offset, range.upperBound)
    return missedBox.contains(range.lowerBound) ? min(missedBox.upperBound, range.upperBound)..<range.upperBound : range
  }

  private mutating func boxOfNextItem() -> Markdown.TaskMark? {
    while case let line = source.nextLine(after: offset), line < source.count {
      offset = source.lineEnd(at: line)
      let text: ArraySlice<UInt8> = source[line..<offset].drop { $0.isBlank || $0 == ">" }
      guard let marker = text.listMarker else { continue }
      let open: Int = text[marker.upperBound...].drop(while: \.isBlank).startIndex
      return Self.isBox(at: open, in: source) ? Markdown.TaskMark(at: open + 1, in: source) : nil
    }
    return nil
  }
}

extension ArraySlice<UInt8> {
  /// The bullet or number of the list item that a line starts with.
  var listMarker: Range<Int>? {
    let rest: ArraySlice<UInt8> = drop(while: \.isDigit)
    guard rest.first?.isOne(of: rest.count < count ? ".)" : "-+*") == true, rest.dropFirst().first?.isBlank != false
    else {
      return nil
    }
    return startIndex..<rest.startIndex + 1
  }
}
