/// Finds the tasks that md4c 0.4 takes for ordinary items: those that directly follow an item that ends in a quote.
struct TaskRecovery {
  /// Whether a quote has ended since the last block began.
  var isAfterQuote: Bool = false
  private let source: Bytes
  /// The end of the last text or box.
  private var offset: Int = 0
  /// The last box that md4c missed, with the blanks after it. It comes back as text.
  private var missedBox: Range<Int> = 0..<0

  init(source: Bytes) { self.source = source }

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
      guard source[safe: open] == "[", source[safe: open + 1]?.isOne(of: " xX") == true, source[safe: open + 2] == "]",
        source[safe: open + 3]?.isSpace != false
      else { return nil }
      return Markdown.TaskMark(offset: open + 1, isChecked: source[open + 1] != " ")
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
