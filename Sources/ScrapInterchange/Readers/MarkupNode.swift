/// An element with all that it holds, or a piece of text.
struct MarkupNode {
  /// The name is empty for text, and for the root.
  var element: Markup.Element = Markup.Element(name: "")
  var children: [MarkupNode] = []
  var ownText: String = ""

  init(text: String) { ownText = text }

  init(_ element: Markup.Element) { self.element = element }

  init(_ name: String, _ children: [MarkupNode] = [], _ attributes: [String: String] = [:]) {
    element = Markup.Element(name: name, attributes: attributes)
    self.children = children
  }

  /// A root that holds the events as a tree.
  ///
  /// Elements below the nesting limit become empty ones beside their content, so code may recurse over the tree.
  init(_ events: [Markup.Event], limits: Limits) {
    var open: [MarkupNode] = []
    var flattened: Int = 0
    func close(_ node: inout MarkupNode) {
      guard var parent = open.popLast() else { return }
      parent.children.append(node)
      node = parent
    }
    for event in events {
      switch event {
      case .text(let text): children.append(MarkupNode(text: text))
      case .start(let element) where open.count >= limits.nesting:
        flattened += 1
        children.append(MarkupNode(element))
      case .start(let element):
        open.append(self)
        self = MarkupNode(element)
      case .end where flattened > 0: flattened -= 1
      case .end: close(&self)
      }
    }
    while !open.isEmpty { close(&self) }
  }

  static func checkbox(isChecked: Bool) -> MarkupNode {
    MarkupNode("input", [], isChecked ? ["type": "checkbox", "checked": ""] : ["type": "checkbox"])
  }

  /// Text with a `<br>` for each of its line ends.
  static func lines(_ text: String) -> [MarkupNode] {
    Array(text.textLines.map { [MarkupNode(text: $0)] }.joined(separator: [MarkupNode("br")]))
  }

  var name: String { element.name }

  /// All the text inside.
  var text: String { children.reduce(into: ownText) { $0 += $1.text } }

  /// The trimmed text of the first child with a name, or `nil` if there is none.
  subscript(child: String) -> String? { children.first { $0.name == child }?.text.trimmed.nonEmpty }

  /// The outermost elements inside that pass a test, in order.
  func descendants(where isWanted: (MarkupNode) -> Bool) -> [MarkupNode] {
    children.flatMap { isWanted($0) ? [$0] : $0.descendants(where: isWanted) }
  }

  func descendants(_ name: String) -> [MarkupNode] { descendants { $0.name == name } }

  /// The outermost elements inside that have a class.
  func descendants(class name: String) -> [MarkupNode] { descendants { $0.hasClass(name) } }

  func hasClass(_ name: String) -> Bool { element["class"]?.fields(separatedBy: " ").contains(name) == true }
}
