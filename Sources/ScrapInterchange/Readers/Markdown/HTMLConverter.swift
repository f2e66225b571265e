/// Turns HTML into Markdown. Colours, fonts and sizes are dropped; text never is, even where it was folded away.
struct HTMLConverter {
  typealias Style = MarkdownLine.Style

  static let lines: Set<String> = [
    "div", "dt", "dd", "li", "tr", "td", "th", "center", "address", "figcaption", "summary",
  ]
  static let paragraphs: Set<String> = [
    "p", "dl", "section", "article", "aside", "header", "footer", "main", "nav", "figure", "details", "caption",
  ]
  static let unseen: Set<String> = ["head", "title", "script", "style", "template", "svg"]
  /// An element whose text is Markdown already. No parser gives this name.
  static let verbatim: String = "as written"
  static let headings: [String] = ["h1", "h2", "h3", "h4", "h5", "h6"]

  var writer: MarkdownWriter = MarkdownWriter()
  /// What stands for a line break where there is room for only one line.
  var lineSeparator: String?
  /// Whether that separator goes before whatever is added next.
  var owesSeparator: Bool = false

  static func markdown(of root: MarkupNode) -> String {
    var converter = HTMLConverter()
    converter.convert(root.withUnicodeScripts(), style: Style())
    return converter.writer.finish()
  }

  /// The content of an element as one line of Markdown.
  static func line(of node: MarkupNode, style: Style, separator: String, isBold: Bool = false) -> String {
    var converter = HTMLConverter(lineSeparator: separator)
    converter.convertChildren(of: node, style: style)
    return converter.writer.line.markdown(inside: isBold ? [.bold] : [])
  }

  mutating func convertChildren(of node: MarkupNode, style: Style) {
    for child in node.children { convert(child, style: style) }
  }

  mutating func convert(_ node: MarkupNode, style outer: Style) {
    if !node.ownText.isEmpty { return append(node.ownText, style: outer) }
    guard !Self.unseen.contains(node.name) else { return }
    if let formula = node.formula { return append(formula: formula, isBlock: node.hasClass("katex-display")) }
    let style: Style = outer.applying(node)
    let indent: Int = node.indent
    writer.indent += indent
    defer { writer.indent -= indent }
    switch node.name {
    case Self.verbatim: writer.line.append(markdown: node.text)
    case "iframe", "video", "audio", "source", "embed", "object":
      if let address = node.element["src"] ?? node.element["data"], !address.hasPrefix("data:") {
        convert(MarkupNode("a", [MarkupNode(text: node.element["title"] ?? address)], ["href": address]), style: outer)
      }
      convertChildren(of: node, style: style)
    case "img": appendImage(node, style: style)
    case "input" where node.element["type"] == "checkbox":
      writer.startBox(isChecked: node.element.attributes["checked"] != nil)
    case _ where lineSeparator != nil: convertWithinLine(node, style: style)
    case "br": writer.breakLine()
    case "hr": writer.writeBlock(["***"])
    case "pre": convertCode(node)
    case "ul", "ol": convertList(node, style: style)
    case "table": convertTable(node, style: style)
    case "blockquote" where indent > 0 && node.hasCheckbox: convertChildren(of: node, style: style)
    case "blockquote":
      writer.open(marker: "> ", isItem: false)
      convertChildren(of: node, style: style)
      writer.close()
    case _ where Self.headings.contains(node.name) && !node.hasCheckbox:
      let text: String = Self.line(of: node, style: style, separator: " ", isBold: true)
      let marks = String(repeating: "#", count: Int(node.name.dropFirst()) ?? 1)
      if !text.isEmpty { writer.writeBlock(["\(marks) \(text)"]) }
    case _ where Self.paragraphs.contains(node.name) || Self.headings.contains(node.name):
      writer.endParagraph()
      convertChildren(of: node, style: style)
      writer.endLine()
      writer.endParagraph()
    case _ where Self.lines.contains(node.name):
      writer.startLine()
      convertChildren(of: node, style: style)
      writer.endLine()
    default: convertChildren(of: node, style: style)
    }
  }

  // MARK: Within a line

  private mutating func convertWithinLine(_ node: MarkupNode, style: Style) {
    let isBlock: Bool = node.name == "br" || Self.isBlock(node)
    if isBlock { owesSeparator = true }
    if node.name == "li" && lineSeparator != " " { append("• ", style: Style()) }
    let startsItem: Bool = node.name == "li" && node.children.first.map(Self.isBlock) == true
    if startsItem { owesSeparator = false }
    for (index, child) in node.children.enumerated() {
      if startsItem && index == 0 { convertChildren(of: child, style: style) } else { convert(child, style: style) }
    }
    if isBlock { owesSeparator = true }
  }

  private static func isBlock(_ node: MarkupNode) -> Bool {
    lines.contains(node.name) || paragraphs.contains(node.name) || headings.contains(node.name)
  }

  private mutating func paySeparator() {
    if owesSeparator, !writer.line.isEmpty, let lineSeparator {
      if lineSeparator == " " {
        writer.line.append(" ", style: Style())
      } else {
        writer.line.append(markdown: lineSeparator)
      }
    }
    owesSeparator = false
  }

  private mutating func append(_ text: String, style: Style) {
    if !text.utf8.allSatisfy(\.isSpace) { paySeparator() }
    writer.append(text, style: style)
  }

  private mutating func append(formula: String, isBlock: Bool) {
    let lines: [String] = formula.textLines.compactMap(\.trimmed.nonEmpty)
    guard !lines.isEmpty else { return }
    if isBlock && lineSeparator == nil { return writer.writeBlock(["$$"] + lines + ["$$"]) }
    paySeparator()
    writer.line.append(markdown: "$\(lines.joined(separator: " "))$")
  }

  private mutating func appendImage(_ node: MarkupNode, style: Style) {
    let label: String = node.element["alt"] ?? ""
    guard let source = node.element["src"] else { return append(label, style: style) }
    paySeparator()
    writer.line.append(
      markdown: MarkdownText.link(label, to: MarkdownText.destination(source), isImage: true), link: style.link)
  }
}

extension MarkdownLine.Style {
  private static let elements: [String: MarkdownLine.Emphasis] = [
    "b": .bold, "strong": .bold, "i": .italic, "em": .italic, "cite": .italic, "s": .struck, "strike": .struck,
    "del": .struck, "mark": .highlight, "sup": .raised, "sub": .lowered,
  ]

  /// The style inside an element.
  func applying(_ node: MarkupNode) -> Self {
    let css: [String: String] = node.css
    var style: Self = self
    func set(_ emphasis: MarkdownLine.Emphasis, _ isOn: Bool) {
      if isOn { style.emphasis.insert(emphasis) } else { style.emphasis.remove(emphasis) }
    }
    if let emphasis = Self.elements[node.script ?? node.name] { set(emphasis, true) }
    if let weight = css["font-weight"], weight != "inherit" {
      set(.bold, weight.hasPrefix("bold") || Int(weight) ?? 0 >= 600)
    }
    if let slant = css["font-style"], slant != "inherit" { set(.italic, slant != "normal") }
    if css["text-decoration"]?.containsBytes("line-through") == true { set(.struck, true) }
    if ["code", "tt", "kbd", "samp"].contains(node.name) { style.isCode = true }
    // A place in the page and a script both mean nothing in a note.
    if node.name == "a", let target = node.element["href"], !target.hasPrefix("#"),
      !target.lowercased().hasPrefix("javascript:")
    {
      style.link = MarkdownText.destination(target)
    }
    return style
  }
}

extension MarkupNode {
  /// The properties in the `style` attribute, with their names in lower case and without leading dashes.
  var css: [String: String] {
    (element["style"]?.fields(separatedBy: ";") ?? []).reduce(into: [:]) { properties, declaration in
      let parts: [String] = declaration.fields(separatedBy: ":")
      if parts.count > 1 { properties[parts[0].drop { $0 == "-" }.lowercased()] = parts[1] }
    }
  }

  /// How far a block stands in, in pixels. A quote without a border is how some editors indent.
  var indent: Int {
    guard element["style"] != nil, name == "div" || name == "p" || name == "blockquote" else { return 0 }
    let css: [String: String] = css
    guard name != "blockquote" || css["border"]?.containsBytes("none") == true else { return 0 }
    return ["margin", "padding"].reduce(0) { sum, side in
      let length: String = css[side + "-left"] ?? css[side]?.fields(separatedBy: " ").dropFirst(3).first ?? ""
      let number: Double = Double(length.prefix(6).prefix { $0.isNumber || $0 == "." }) ?? 0
      return sum + Int(number * (length.hasSuffix("em") ? 16 : length.hasSuffix("in") ? 96 : 1))
    }
  }

  /// The TeX of a formula that KaTeX has typeset.
  var formula: String? {
    guard element["class"]?.hasPrefix("katex") == true else { return nil }
    return descendants("annotation").first?.text
  }

  var hasCheckbox: Bool { element["type"] == "checkbox" || children.contains(where: \.hasCheckbox) }
}
