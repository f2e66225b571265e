/// Where a task stands in a note's text, with its continuation lines and all that is nested in it.
struct ItemLayout {
  private let text: Bytes
  private let verbatim: [Range<Int>]
  /// The bullet, or the number and its delimiter.
  let marker: Range<Int>
  /// Whole lines.
  private(set) var lines: Range<Int>
  /// What a line needs in front to stand beside the item: the marks of quotes, and blanks.
  let indent: Bytes
  /// Whether the first line also opens an outer list's item, as in "+ - [ ] milk".
  let sharesLine: Bool

  init(of task: Outline.Task, in text: Bytes) {
    self.text = text
    verbatim = task.verbatim
    let start: Int = text.lineStart(at: task.mark)
    let last: Int = text[start..<task.mark - 1].lastIndex { !$0.isBlank } ?? start
    let digits: Int = text[last].isOne(of: ".)") ? text[start..<last].reversed().prefix(while: \.isDigit).count : 0
    marker = last - digits..<last + 1
    indent = text[start..<marker.lowerBound].map { $0.isBlank || $0 == ">" ? $0 : 32 }
    sharesLine = !indent.elementsEqual(text[start..<marker.lowerBound])
    lines = start..<text.nextLine(after: max(task.textEnd - 1, task.mark))

    // Closing fences, empty items and definitions hold no text, so only their indentation tells whose they are.
    let column: Int = Self.width(of: text[start..<task.mark - 1])
    let quotes: Int = indent.count { $0 == ">" }
    var line: Int = lines.upperBound
    while line < text.count {
      let lead: ArraySlice<UInt8> = Self.lead(of: text[line...], quotes: quotes)
      let isEmpty: Bool = text[safe: lead.endIndex]?.isLineEnd != false
      let isIndented: Bool = lead.count { $0 == ">" } == quotes && (isEmpty || Self.width(of: lead) >= column)
      guard isIndented || continuesVerbatim(at: line) else { break }
      line = text.nextLine(after: line)
      if !isEmpty { lines = start..<line }
    }
  }

  /// Whether a line starts within a comment or a formula.
  private func continuesVerbatim(at line: Int) -> Bool {
    verbatim[..<verbatim.partitionPoint { $0.lowerBound >= line }].last?.contains(line) == true
  }

  var number: Int? { Int(String(utf8: text[marker].dropLast())) }

  /// The item's lines without the unindented text among them. Markdown runs that into the item, but writers do not.
  var indentedLines: [Range<Int>] {
    let column: Int = Self.width(of: indent[...])
    let quotes: Int = indent.count { $0 == ">" }
    var line: Int = text.nextLine(after: marker.upperBound)
    var runs: [Range<Int>] = [lines.lowerBound..<line]
    var isProse: Bool = false
    while line < lines.upperBound {
      let lead: ArraySlice<UInt8> = Self.lead(of: text[line...], quotes: quotes)
      let next: Int = text.nextLine(after: line)
      let words: ArraySlice<UInt8> = text[lead.endIndex..<next].trimmed
      if !continuesVerbatim(at: line) {
        isProse = !words.isEmpty && (Self.width(of: lead) <= column || (isProse && words.listMarker == nil))
      }
      if !isProse { runs.append((runs.last?.upperBound == line ? runs.removeLast().lowerBound : line)..<next) }
      line = next
    }
    return runs
  }

  /// The item's marker, with another number if it has one.
  func marker(numbered number: Int?) -> Bytes {
    number.map { Bytes(String($0).utf8) + text[marker].suffix(1) } ?? Bytes(text[marker])
  }

  /// The indent and the bullet of a first item within this one.
  func startOfNestedItem(usesTabs: Bool) -> Bytes {
    let gap: Int = text[marker.upperBound...].prefix(while: \.isBlank).count
    let isTabEnough: Bool = marker.count + gap <= 4 && indent.allSatisfy { $0 == "\t" }
    let step: Bytes = usesTabs && isTabEnough ? [9] : Bytes(repeating: 32, count: marker.count + gap)
    return indent + step + (number == nil ? text[marker] : ArraySlice("-".utf8))
  }

  /// The item from its marker on, as it must be written to stand at another indent with another marker.
  func text(marker newMarker: Bytes, indent newIndent: Bytes) -> Bytes {
    var line: Int = text.nextLine(after: marker.upperBound)
    var result: Bytes = newMarker + text[marker.upperBound..<line]
    guard newIndent != indent || newMarker.count != marker.count else { return result + text[line..<lines.upperBound] }
    let column: Int = Self.width(of: indent[...]) + marker.count
    let quotes: Int = indent.count { $0 == ">" }
    while line < lines.upperBound {
      let lead: ArraySlice<UInt8> = Self.lead(of: text[line...], quotes: quotes)
      let next: Int = text.nextLine(after: line)
      let isEmpty: Bool = text[safe: lead.endIndex]?.isLineEnd != false
      let blanks: Int = newMarker.count + max(0, Self.width(of: lead) - column)
      result += isEmpty ? Bytes(newIndent[...].trimmedAtEnd) : newIndent + repeatElement(32, count: blanks)
      result += text[lead.endIndex..<next]
      line = next
    }
    return result
  }

  /// The blanks and up to so many marks of quotes at the start of a line.
  static func lead(of line: ArraySlice<UInt8>, quotes: Int) -> ArraySlice<UInt8> {
    var left: Int = quotes
    return line.prefix { byte in
      left -= byte == ">" ? 1 : 0
      return byte.isBlank || (byte == ">" && left >= 0)
    }
  }

  /// Tabs stop at every fourth column.
  static func width(of lead: ArraySlice<UInt8>) -> Int {
    lead.reduce(0) { $1 == "\t" ? $0 / 4 * 4 + 4 : $0 + 1 }
  }
}
