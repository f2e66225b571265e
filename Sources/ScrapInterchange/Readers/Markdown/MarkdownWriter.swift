/// Lays lines out inside quotes and list items, with an empty line only where Markdown needs one.
struct MarkdownWriter {
  private enum Kind { case text, item, block }

  private struct Container {
    var marker: String
    var isItem: Bool
    var hasStarted: Bool = false

    var indent: String { isItem ? String(repeating: " ", count: marker.count) : marker }
  }

  /// The line that is being gathered.
  var line: MarkdownLine = MarkdownLine()
  /// Whether the checkbox that starts that line is ticked, if it has one.
  private var box: Bool?
  private var output: String = ""
  private var containers: [Container] = []
  /// What the last line was, or `nil` if the next one starts a paragraph.
  private var previous: Kind?
  private var previousDepth: Int = 0
  private var isInList: Bool = false

  mutating func finish() -> String {
    endLine()
    return output.isEmpty ? "" : output + "\n"
  }

  /// Starts a line with a checkbox.
  mutating func startBox(isChecked: Bool) {
    endLine()
    box = isChecked
  }

  /// Ends the line if it has text. A checkbox without any goes on waiting.
  mutating func startLine() { if !line.isEmpty { endLine() } }

  mutating func endLine() {
    let text: String = line.markdown()
    let startsItem: Bool = containers.last.map { $0.isItem && !$0.hasStarted } ?? false
    if let box {
      let item: String = MarkdownText.item(MarkdownText.escapingStart(of: text), isChecked: box)
      write([startsItem ? String(utf8: item.utf8.dropFirst(2)) : item], as: startsItem ? .text : .item)
    } else if !startsItem, let end = MarkdownText.listMarkerEnd(in: text), text.utf8.count > end + 2 {
      // A list that was typed by hand reads best as a real one.
      write([text], as: .item)
    } else if !text.isEmpty {
      write([MarkdownText.escapingStart(of: text)], as: .text)
    }
    line = MarkdownLine()
    box = nil
  }

  /// Ends the line. One with nothing on it ends the paragraph.
  mutating func breakLine() {
    if line.isEmpty && box == nil { previous = nil }
    endLine()
  }

  mutating func endParagraph() {
    guard box == nil || !line.isEmpty else { return }
    endLine()
    previous = nil
  }

  /// Writes lines that stand apart, such as a table.
  mutating func writeBlock(_ lines: [String]) {
    endLine()
    write(lines, as: .block)
  }

  /// Opens a quote or a list item, which appears only once it has a line.
  mutating func open(marker: String, isItem: Bool) {
    endLine()
    containers.append(Container(marker: marker, isItem: isItem))
    previous = nil
  }

  mutating func close() {
    endLine()
    containers.removeLast()
    previous = nil
  }

  /// Whether the innermost container has any line yet.
  var hasStartedContainer: Bool { containers.last?.hasStarted == true }

  mutating func endList() { if !containers.contains(where: \.isItem) { isInList = false } }

  private mutating func write(_ lines: [String], as kind: Kind) {
    let opened: Int? = containers.firstIndex { !$0.hasStarted }
    // Only a list that counts from one can start right below text.
    let continuesList: Bool =
      isInList
      && opened.map { containers[$0].isItem && ($0 < previousDepth || ["- ", "1. "].contains(containers[$0].marker)) }
        == true
    if output.isEmpty {
      // Nothing stands before the first line.
    } else if continuesList || kind == .item && previous == .item {
      output += "\n"
    } else if kind == .text && previous == .text {
      output += "  \n"
    } else {
      let indent: String = containers.filter(\.hasStarted).map(\.indent).joined()
      output += "\n" + Self.withoutTrailingSpace(indent) + "\n"
    }
    for (number, text) in lines.enumerated() {
      let prefix: String = containers.map { $0.hasStarted ? $0.indent : $0.marker }.joined()
      output += (number > 0 ? "\n" : "") + (text.isEmpty ? Self.withoutTrailingSpace(prefix) : prefix + text)
      for index in containers.indices { containers[index].hasStarted = true }
    }
    previous = kind
    previousDepth = containers.count
    isInList = containers.contains(where: \.isItem)
  }

  private static func withoutTrailingSpace(_ prefix: String) -> String {
    String(prefix.reversed().drop { $0 == " " }.reversed())
  }
}
