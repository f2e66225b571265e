/// One value in a ``JSONTree``. If it is a member of an object, it knows its key.
struct JSONValue {
  let tree: JSONTree
  let index: Int

  var node: JSONTree.Node { tree.nodes[index] }
  var kind: JSONTree.Kind { node.kind }
  /// Equal for equal values.
  var number: Int { node.number }
  var isContainer: Bool { kind == .object || kind == .array }

  var children: [JSONValue] { tree.children(of: index).map { JSONValue(tree: tree, index: $0) } }

  /// The scalars at any depth, or the value itself if it is one.
  var leaves: [JSONValue] { (index..<node.after).map { JSONValue(tree: tree, index: $0) }.filter { !$0.isContainer } }

  var bytes: Text { tree.text[node.range] }
  /// Where it is, with its key.
  var extent: Range<Int> { node.keyRange.lowerBound..<node.range.upperBound }
  var bytesWithKey: Text { tree.text[extent] }
  /// The key, the colon and the space around it. Empty in an array.
  var label: Text { tree.text[extent.lowerBound..<node.range.lowerBound] }

  /// The comma and the space that lead up to it, unless it comes first.
  var separator: Text? {
    let before: Text = tree.text[..<extent.lowerBound].trimmedAtEnd
    guard before.last == 0x2C else { return nil }
    return tree.text[before.dropLast().trimmedAtEnd.endIndex..<extent.lowerBound]
  }

  /// The space inside a container's opening bracket, unless the container is empty.
  var leadingSpace: Text? { node.after > index + 1 ? bytes.dropFirst().prefix(while: \.isSpace) : nil }

  /// The space inside a container's closing bracket, unless the container is empty.
  var trailingSpace: Text? {
    let inside: Text = bytes.dropLast()
    return node.after > index + 1 ? inside[inside.trimmedAtEnd.endIndex...] : nil
  }
}
