// Lists, code and tables.
extension HTMLConverter {
  /// Whatever follows an item belongs to it: editors put a nested list beside its item as often as inside it.
  mutating func convertList(_ list: MarkupNode, style: Style) {
    var number: Int = min(max(list.element["start"].flatMap { Int($0) } ?? 1, 0), 99_999_999)
    var isOpen: Bool = false
    writer.endLine()
    for child in list.children {
      if child.name == "li" {
        if isOpen {
          if writer.hasStartedContainer { number += 1 }
          writer.close()
        }
        writer.open(marker: list.name == "ol" ? "\(number). " : "- ", isItem: true)
        isOpen = true
      }
      convert(child, style: style)
    }
    if isOpen { writer.close() }
    writer.endList()
  }

  mutating func convertCode(_ block: MarkupNode) {
    var code: String = ""
    func gather(_ node: MarkupNode) {
      func endLine() { if !code.isEmpty && code.utf8.last != 10 { code += "\n" } }
      let isLine: Bool = Self.lines.contains(node.name) || Self.paragraphs.contains(node.name)
      if isLine { endLine() }
      code += node.name == "br" ? "\n" : node.ownText
      // White space between lines is the page's layout, not the code's.
      let holdsLines: Bool = node.children.contains { $0.name == "div" }
      for child in node.children where !(holdsLines && child.ownText.utf8.contains(10) && child.ownText.trimmed.isEmpty)
      {
        gather(child)
      }
      if isLine { endLine() }
    }
    gather(block)
    var lines: ArraySlice<String> = code.replacingBytes("\u{A0}", with: " ").textLines.drop { $0.trimmed.isEmpty }
    while lines.last?.trimmed.isEmpty == true { lines.removeLast() }
    let classes: [String] = ([block] + block.children.prefix(1)).compactMap { $0.element["class"] }
    let language: String = classes.flatMap { $0.fields(separatedBy: " ") }.first { $0.hasPrefix("language-") } ?? ""
    let fence: String = MarkdownText.fence(around: code, atLeast: 3)
    if !lines.isEmpty { writer.writeBlock([fence + language.dropFirst(9).filter { $0 != "`" }] + lines + [fence]) }
    for image in block.descendants("img") { convert(image, style: Style()) }
  }

  /// Markdown's cells hold one line and no checkbox, so tables that need more are taken apart.
  mutating func convertTable(_ table: MarkupNode, style: Style) {
    let rows: [[MarkupNode]] = table.descendants("tr").map { $0.descendants { $0.name == "td" || $0.name == "th" } }
    let cells: [MarkupNode] = rows.flatMap(\.self)
    let captions: [MarkupNode] = table.children.filter { $0.name == "caption" }
    func length(_ nodes: [MarkupNode]) -> Int { nodes.reduce(0) { $0 + $1.text.utf8.count { !$0.isSpace } } }
    writer.endParagraph()
    defer { writer.endParagraph() }
    guard rows.contains(where: { $0.count > 1 }),
      table.descendants(where: { ["table", "pre"].contains($0.name) }).isEmpty,
      length(cells + captions) == length([table])
    else { return convertChildren(of: table, style: style) }

    for caption in captions { convert(caption, style: style) }
    guard table.hasCheckbox else { return writer.writeBlock(Self.grid(rows, style: style)) }
    for row in rows {
      lineSeparator = " · "
      for cell in row { convert(cell, style: style) }
      lineSeparator = nil
      writer.endLine()
    }
  }

  private static func grid(_ rows: [[MarkupNode]], style: Style) -> [String] {
    let widest: Int = 64
    // For each column, the first row that no cell from above reaches into.
    var freeFrom: [Int: Int] = [:]
    var grid: [[String]] = []
    for row in rows where !row.isEmpty {
      var texts: [String] = []
      for cell in row {
        func span(_ name: String) -> Int { min(max(cell.element[name].flatMap { Int($0) } ?? 1, 1), widest) }
        while texts.count < widest && freeFrom[texts.count, default: 0] > grid.count { texts.append("") }
        for offset in 0..<span("colspan") where offset == 0 || texts.count < widest {
          freeFrom[texts.count] = grid.count + span("rowspan")
          texts.append(
            offset > 0 ? "" : line(of: cell, style: style, separator: "<br>").replacingBytes("|", with: "\\|"))
        }
      }
      grid.append(texts)
    }
    // Only the heading row must be as wide as the table.
    let width: Int = grid.map(\.count).max() ?? 0
    grid[0] += Array(repeating: "", count: width - grid[0].count)
    grid.insert(Array(repeating: "---", count: width), at: 1)
    return grid.map { "| " + $0.joined(separator: " | ") + " |" }
  }
}
