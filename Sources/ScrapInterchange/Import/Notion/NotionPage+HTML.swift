// Notion's HTML says with classes what other pages say with elements.
extension NotionPage {
  /// The levels of the headings that fold, which only their sizes tell.
  private static let headings: [String: String] = ["1.875em": "h1", "1.5em": "h2", "1.25em": "h3"]

  init(html root: MarkupNode) {
    self.init()
    let body: MarkupNode = rewrite(root)
    dropped.formUnion(body.lostFormatting)
    draft.body = HTMLConverter.markdown(of: body)
  }

  private mutating func rewrite(_ original: MarkupNode) -> MarkupNode {
    guard original.ownText.isEmpty, original.formula == nil else { return original }
    var node: MarkupNode = original
    let classes: [String] = node.element["class"]?.fields(separatedBy: " ") ?? []
    if let replacement = replacement(for: node, classes: classes) { return replacement }
    node.children = Self.joiningLists(node.children.map { rewrite($0) })

    let colour: String? = classes.first { $0.hasPrefix("highlight-") || $0.hasPrefix("block-color-") }
    let isHighlight: Bool = node.name == "mark" && colour?.hasSuffix("_background") == true
    if colour?.containsBytes("default") == false && !isHighlight { dropped.insert(Dropped.colours) }
    if classes.contains("column-list") { dropped.insert(Dropped.layout) }
    switch node.name {
    case "mark" where !isHighlight || colour?.containsBytes("default") == true: node.element.name = "span"
    case "span" where node.css["border-bottom"] != nil: node.element.name = "u"
    case "summary":
      return MarkupNode(node.css["font-size"].flatMap { Self.headings[$0] } ?? "div", node.children)
    case "code":
      let language: String = node.element["class"]?.lowercased().replacingBytes(" ", with: "-") ?? ""
      node.element.attributes["class"] = language.hasPrefix("language-plain") ? nil : language
    case "a":
      // A fragment names a block by an id, which a note does not have.
      guard let address = node.element["href"], LinkAddress(address) != nil else { break }
      node.element.attributes["href"] = String(address.prefix { $0 != "#" })
      // A picture links to itself.
      if node.children.map({ $0.element["src"] }) == [address] { node.element.name = "span" }
    case "figure" where classes.contains("callout"):
      let icon: String = original.children.count > 1 ? node.children[0].text.trimmed : ""
      let mark = MarkupNode(HTMLConverter.verbatim, [MarkupNode(text: "[!note]")])
      let parts: [MarkupNode] = Array(node.children.dropFirst(original.children.count > 1 ? 1 : 0))
      return MarkupNode("blockquote", [MarkupNode("p", [mark, MarkupNode(text: " " + icon)])] + parts)
    default: break
    }
    return node
  }

  /// What stands in place of an element whose content is not converted as it is.
  private mutating func replacement(for node: MarkupNode, classes: [String]) -> MarkupNode? {
    switch classes.first {
    case "page-title": draft.title = node.text.singleSpaced
    case "page-header-icon":
      if let emoji = node.text.trimmed.nonEmpty { draft.extra.append(("icon", emoji)) }
      return MarkupNode("div", node.descendants("img").map { rewrite($0) })
    case "icon" where node.name == "img":
      // One that was uploaded is in the export, and is attached all the same.
      dropped.insert(Dropped.icons)
    case "checkbox": return .checkbox(isChecked: classes.contains("checkbox-on"))
    case "properties": return MarkupNode("p", node.descendants("tr").compactMap { property(in: $0) })
    case "bookmark":
      let title: String = node.descendants(class: "bookmark-title").first?.text.trimmed ?? ""
      let address: String = node.element["href"] ?? ""
      let link = MarkupNode("a", [MarkupNode(text: title.nonEmpty ?? address)], ["href": address])
      if !node.descendants(class: "bookmark-image").isEmpty { dropped.insert("preview pictures of links") }
      return MarkupNode("div", [MarkupNode("div", [link])] + node.descendants(class: "bookmark-description"))
    case _ where node.name == "svg": break
    case _ where classes.contains("table_of_contents"): dropped.insert("the table of contents")
    case _ where node.name == "td" && !node.descendants(class: "checkbox").isEmpty && node.text.trimmed.isEmpty:
      return MarkupNode("td", [MarkupNode(text: Self.text(of: node))])
    case _ where node.name == "td" && !node.descendants(class: "selected-value").isEmpty:
      return MarkupNode("td", [MarkupNode(text: Self.text(of: node))])
    default: return nil
    }
    return MarkupNode("span")
  }

  private mutating func property(in row: MarkupNode) -> MarkupNode? {
    guard let name = row["th"], let value = row.descendants("td").first else { return nil }
    return take(property: name, text: Self.text(of: value), content: rewrite(value).children)
  }

  /// A property's value as the Markdown export spells it.
  private static func text(of value: MarkupNode) -> String {
    if let box = value.descendants(class: "checkbox").first { return box.hasClass("checkbox-on") ? "Yes" : "No" }
    let choices: [MarkupNode] = value.descendants(class: "selected-value")
    guard choices.isEmpty else { return choices.map(\.text.trimmed).joined(separator: ", ") }
    func lines(_ node: MarkupNode) -> String {
      node.name == "br" ? "\n" : node.ownText + node.children.map(lines).joined()
    }
    let text: String = lines(value).trimmed
    return value.descendants("time").isEmpty ? text : String(text.drop { $0 == "@" })
  }

  /// Notion makes a list of each item.
  private static func joiningLists(_ nodes: [MarkupNode]) -> [MarkupNode] {
    nodes.reduce(into: []) { joined, node in
      if ["ul", "ol"].contains(joined.last?.name), node.name.isEmpty, node.text.trimmed.isEmpty { return }
      guard ["ul", "ol"].contains(node.name), joined.last?.name == node.name, node.element["start"] != "1" else {
        return joined.append(node)
      }
      joined[joined.count - 1].children += node.children
    }
  }
}
