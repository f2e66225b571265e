/// Lays lines out inside quotes and list items, with an empty line only where Markdown needs one.
struct MarkdownWriter {
  private enum Kind { case text, item, block }

  private struct Container {
    var marker: String
    var isItem: Bool
    var hasStarted: Bool = false

    var indent: String { isItem ? String(repeating: " ", count: marker.count) : marker }
  }

  private static let deepestBox: Int = 32

  /// The line that is being gathered.
  var line: MarkdownLine = MarkdownLine()
  /// Whether the checkbox that starts that line is ticked, if it has one.
  private var box: Bool?
  /// How far the page indents what comes now, in pixels. Checkboxes outside a list nest by it.
  var indent: Int = 0
  /// The width of the blanks that were typed before the line's first word.
  private var typedIndent: Int = 0
  private var boxIndent: Int = 0
  /// The indents of the last checkbox and of those that it is nested in.
  private var outerBoxes: [Int] = []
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

  mutating func append(_ text: String, style: MarkdownLine.Style) {
    if line.isEmpty { typedIndent += 4 * text.unicodeScalars.count { $0 == "\u{A0}" } }
    line.append(text, style: style)
  }

  /// Starts a line with a checkbox.
  mutating func startBox(isChecked: Bool) {
    let typed: Int = line.isEmpty && box == nil ? typedIndent : 0
    endLine()
    boxIndent = indent + typed
    box = isChecked
  }

  /// Ends the line if it has text. A checkbox without any goes on waiting.
  mutating func startLine() { if !line.isEmpty { endLine() } }

  mutating func endLine() {
    let text: String = line.markdown()
    let startsItem: Bool = containers.last.map { $0.isItem && !$0.hasStarted } ?? false
    if let box {
      let item: String = MarkdownText.item(MarkdownText.escapingStart(of: text), isChecked: box)
      let outer: [Int] = outerBoxes.filter { $0 < boxIndent }
      let nested: String = String(repeating: "  ", count: min(outer.count, Self.deepestBox)) + item
      write([startsItem ? String(utf8: item.utf8.dropFirst(2)) : nested], as: startsItem ? .text : .item)
      if !startsItem { outerBoxes = outer.prefix(Self.deepestBox) + [boxIndent] }
    } else if !startsItem, let end = MarkdownText.listMarkerEnd(in: text), text.utf8.count > end + 2 {
      // A list that was typed by hand reads best as a real one.
      write([text], as: .item)
    } else if !text.isEmpty {
      write([MarkdownText.escapingStart(of: text)], as: .text)
    }
    line = MarkdownLine()
    box = nil
    typedIndent = 0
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
    outerBoxes = []
    previous = nil
  }

  mutating func close() {
    endLine()
    containers.removeLast()
    outerBoxes = []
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
    outerBoxes = []
    previous = kind
    previousDepth = containers.count
    isInList = containers.contains(where: \.isItem)
  }

  private static func withoutTrailingSpace(_ prefix: String) -> String {
    String(prefix.reversed().drop { $0 == " " }.reversed())
  }
}
