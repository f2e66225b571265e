/// A page or a database of Notion as a note, with its links as the export has them.
struct NotionPage {
  /// The keys that mean something else in front matter.
  private static let reservedKeys: Set<String> = [
    "id", "title", "created", "modified", "url", "final-url", "tag", "archived", "pinned", "alias", "aliases", "icon",
  ]

  var draft: NoteDraft = NoteDraft(title: "")
  var dropped: Set<String> = []

  init() {}

  /// `columns` are those of the database that the page is a row of. Its first paragraph then has their values.
  init(markdown: String, columns: Set<String>) {
    var lines: ArraySlice<String> = markdown.textLines.drop { $0.trimmed.isEmpty }
    if let first = lines.first, first.hasPrefix("# ") {
      draft.title = String(first.dropFirst(2)).singleSpaced
      lines = lines.dropFirst().drop { $0.trimmed.isEmpty }
    }
    var properties: [(name: String, value: String)] = []
    while let line = lines.first, !line.trimmed.isEmpty {
      if let name = columns.filter({ line.hasPrefix($0 + ":") }).max() {
        properties.append((name, String(line.dropFirst(name.count + 1))))
      } else if properties.isEmpty {
        break
      } else {
        properties[properties.count - 1].value += "\n" + line
      }
      lines.removeFirst()
    }
    let linking: [MarkupNode] = properties.compactMap { name, value in
      take(property: name, text: value.trimmed, content: Self.cell(value))
    }
    let text: String = Self.withCallouts(lines.drop { $0.trimmed.isEmpty }).joined(separator: "\n")
    draft.body =
      HTMLConverter.markdown(of: MarkupNode("div", linking)) + (linking.isEmpty || text.isEmpty ? "" : "\n") + text
  }

  /// A database as a table. `destination` gives the page of the row with a title.
  init(table grid: CSV.Grid, destination: (String) -> String?) {
    let table: [MarkupNode] = grid.rows.enumerated().map { number, fields in
      var cells: [MarkupNode] = fields.map { MarkupNode("td", Self.cell($0)) }
      if number > 0, let title = fields.first?.singleSpaced, let page = destination(title) {
        cells[0].children = [MarkupNode("a", [MarkupNode(text: title)], ["href": page])]
      }
      return MarkupNode("tr", cells)
    }
    let above: [MarkupNode] = grid.above.map { MarkupNode("p", MarkupNode.lines($0)) }
    draft.body = HTMLConverter.markdown(of: MarkupNode("div", above + [MarkupNode("table", table)]))
  }

  /// Puts a property into the front matter. One that links to pages or files is returned, as a line for the body.
  mutating func take(property name: String, text: String, content: [MarkupNode]) -> MarkupNode? {
    let line = MarkupNode("div", [MarkupNode(text: name + ": ")] + content)
    let addresses: [String] = line.descendants("a").compactMap { $0.element["href"] }
    guard !addresses.contains(where: { LinkAddress($0) != nil || Notion.id(linkedBy: $0) != nil }) else { return line }
    let key: String = name.trimmed.lowercased()
    if key == "tags" {
      draft.tags += text.fields(separatedBy: ",")
    } else if key == "url", WebAddress.isValid(text) {
      draft.url = text
    } else if key == "created" || key == "created time", draft.created == nil, let date = DateReader().date(text) {
      draft.created = date
    } else if !text.isEmpty {
      draft.extra.append((Self.reservedKeys.contains(key) || key.isEmpty ? "notion-" + key : name.trimmed, text))
    }
    return nil
  }

  /// A value as HTML. A relation, which is written as "Title (address)", becomes a link.
  private static func cell(_ value: String) -> [MarkupNode] {
    var nodes: [MarkupNode] = []
    var words: [String] = []
    for word in value.fields(separatedBy: " ") {
      let bare: Substring = word.dropLast(word.hasSuffix(",") ? 1 : 0)
      let address = String(bare.dropFirst().dropLast())
      guard bare.hasPrefix("("), bare.hasSuffix(")"), Notion.id(linkedBy: address) != nil else {
        words.append(word)
        continue
      }
      let label = MarkupNode(text: words.joined(separator: " ").nonEmpty ?? "Untitled")
      nodes += [MarkupNode("a", [label], ["href": address]), MarkupNode(text: word.hasSuffix(",") ? ", " : " ")]
      words = []
    }
    return nodes + MarkupNode.lines(words.joined(separator: " "))
  }

  /// Notion writes a callout between `<aside>` tags, which would show as HTML.
  private static func withCallouts(_ lines: ArraySlice<String>) -> [String] {
    // The indent of each callout that is open.
    var indents: [Int] = []
    var isInCode: Bool = false
    var result: [String] = []
    for line in lines {
      let text: String = line.trimmed
      if text.hasPrefix("```") && !text.dropFirst(3).contains("`") { isInCode.toggle() }
      if !isInCode && text == "</aside>" && !indents.isEmpty {
        if result.last?.utf8.allSatisfy({ $0.isOne(of: "> ") }) == true { result.removeLast() }
        indents.removeLast()
        continue
      }
      let opens: Bool = !isInCode && text == "<aside>" && indents.count < 32
      let indent: Int = line.utf8.prefix(while: \.isBlank).count
      if opens { indents.append(max(indent, indents.last ?? 0)) }
      let marks: [String] = zip([0] + indents, indents).map { String(repeating: " ", count: $1 - $0) + "> " }
      let rest = String(utf8: line.utf8.dropFirst(min(indent, indents.last ?? 0)))
      result.append(marks.joined() + (opens ? "[!note]" : rest))
    }
    return result
  }
}
