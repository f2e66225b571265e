/// Checks XML for what a merge of lines and words can break: one root, balanced tags, and no attribute twice.
struct XMLSyntax {
  private var rest: Text
  private var open: [Text] = []
  private var roots: Int = 0

  static func accepts(_ text: Text) -> Bool {
    var syntax = XMLSyntax(rest: text)
    return syntax.readDocument()
  }

  private mutating func readDocument() -> Bool {
    while true {
      rest = rest.drop { [isInside = !open.isEmpty] in isInside ? $0 != 0x3C : $0.isSpace }
      if rest.isEmpty { return open.isEmpty && roots == 1 }
      guard take("<"), readMarkup() else { return false }
    }
  }

  private mutating func readMarkup() -> Bool {
    if take("!--") { return skip(past: "-->") }
    if take("![CDATA[") { return skip(past: "]]>") }
    if take("?") { return skip(past: "?>") }
    if take("!") {
      rest = rest.drop { !$0.isOne(of: "[>") }
      return (!take("[") || skip(past: "]")) && skip(past: ">")
    }
    if take("/") { return name() == open.popLast() && take(">") }
    let element: Text = name()
    guard !element.isEmpty else { return false }
    if open.isEmpty { roots += 1 }
    var attributes: Set<Text> = []
    while !take(">") {
      if take("/>") { return true }
      let attribute: Text = name()
      guard !attribute.isEmpty, attributes.insert(attribute).inserted, take("="), readQuoted() else { return false }
    }
    open.append(element)
    return true
  }

  /// Reads a name and the space after it.
  private mutating func name() -> Text {
    let name: Text = rest.prefix { $0.isWordPart || $0.isOne(of: ":_-.") }
    rest = rest[name.endIndex...].drop(while: \.isSpace)
    return name
  }

  private mutating func readQuoted() -> Bool {
    rest = rest.drop(while: \.isSpace)
    guard let quote = rest.popFirst(), quote.isOne(of: "\"'") else { return false }
    rest = rest.drop { $0 != quote && $0 != 0x3C }
    guard rest.popFirst() == quote else { return false }
    rest = rest.drop(while: \.isSpace)
    return true
  }

  private mutating func take(_ marks: String) -> Bool {
    guard rest.starts(with: marks.utf8) else { return false }
    rest = rest.dropFirst(marks.utf8.count)
    return true
  }

  private mutating func skip(past marks: String) -> Bool {
    while !take(marks) {
      guard rest.popFirst() != nil else { return false }
    }
    return true
  }
}
