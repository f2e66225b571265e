/// A JSON object or array, with the place of every value in its text.
///
/// The nodes lie in one array in the order of the text, so no depth of nesting makes reading or releasing it recurse.
final class JSONTree {
  enum Kind { case object, array, string, number, literal }

  struct Node {
    var kind: Kind = .literal
    /// The number of a member's key, and where the key is. For any other value the range is empty.
    var key: Int?
    var keyRange: Range<Int>
    var range: Range<Int> = 0..<0
    /// The index of the first node that is not inside this one.
    var after: Int = 0
    /// Equal for equal values, whatever their spelling, spacing and order of keys.
    var number: Int = 0
    var repeatsKey: Bool = false
    /// The numbers of an object's `id`, and of the string that names it.
    var id: Int?
    var name: Int?
  }

  let text: Bytes
  private(set) var nodes: [Node] = []
  /// Whether white space follows any comma or colon.
  private(set) var isSpaced: Bool = false

  private var scanner: JSONScanner
  private let idKey: Int
  private let nameKeys: [Int]

  var root: JSONValue { JSONValue(tree: self, index: 0) }

  /// Fails unless the text is one object or array. Trees can be compared if they share a vocabulary.
  init?(_ source: Text, vocabulary: inout Vocabulary) {
    guard source.first(where: { !$0.isSpace })?.isOne(of: "[{") == true else { return nil }
    text = Bytes(source)
    scanner = JSONScanner(text)
    idKey = vocabulary.number(of: Text("\"id".utf8))
    nameKeys = ["uuid", "_id", "key", "name", "title"].map { vocabulary.number(of: Text("\"\($0)".utf8)) }
    guard read(&vocabulary) else { return nil }
  }

  static func accepts(_ text: Text) -> Bool {
    var vocabulary = Vocabulary()
    return JSONTree(text, vocabulary: &vocabulary) != nil
  }

  func children(of index: Int) -> [Int] {
    var children: [Int] = []
    var child: Int = index + 1
    while child < nodes[index].after {
      children.append(child)
      child = nodes[child].after
    }
    return children
  }

  private func read(_ vocabulary: inout Vocabulary) -> Bool {
    var open: [Int] = []
    repeat {
      let isMember: Bool = open.last.map { nodes[$0].kind == .object } ?? false
      guard let node = readNode(isMember: isMember, &vocabulary) else { return false }
      nodes.append(node)
      let opens: Bool = node.kind == .object || node.kind == .array
      if opens { open.append(nodes.count - 1) }
      var needsComma: Bool = !opens
      scanner.skipSpace()
      while let container = open.last, scanner.take(nodes[container].kind == .object ? "}" : "]") {
        close(open.removeLast(), &vocabulary)
        needsComma = true
        scanner.skipSpace()
      }
      if needsComma, !open.isEmpty, !takeMark(",") { return false }
    } while !open.isEmpty
    return scanner.next == nil
  }

  /// Reads a key if one is due, and then a scalar or an opening bracket.
  private func readNode(isMember: Bool, _ vocabulary: inout Vocabulary) -> Node? {
    scanner.skipSpace()
    var node = Node(keyRange: scanner.position..<scanner.position, after: nodes.count + 1)
    if isMember {
      guard let key = scanner.string() else { return nil }
      node.key = vocabulary.number(of: key)
      node.keyRange = node.keyRange.lowerBound..<scanner.position
      scanner.skipSpace()
      guard takeMark(":") else { return nil }
      scanner.skipSpace()
    }
    let start: Int = scanner.position
    if scanner.take("{") {
      node.kind = .object
    } else if scanner.take("[") {
      node.kind = .array
    } else {
      node.kind = scanner.next == 0x22 ? .string : scanner.next?.isLetter == true ? .literal : .number
      let form: Text? =
        node.kind == .string ? scanner.string() : node.kind == .number ? scanner.number() : scanner.literal()
      guard let form else { return nil }
      node.number = vocabulary.number(of: form)
    }
    node.range = start..<scanner.position
    return node
  }

  private func takeMark(_ mark: Unicode.Scalar) -> Bool {
    guard scanner.take(mark) else { return false }
    if scanner.next?.isSpace == true { isSpaced = true }
    return true
  }

  private func close(_ index: Int, _ vocabulary: inout Vocabulary) {
    nodes[index].after = nodes.count
    var node: Node = nodes[index]
    node.range = node.range.lowerBound..<scanner.position
    var parts: [Node] = children(of: index).map { nodes[$0] }
    if node.kind == .object { parts.sort { $0.key ?? 0 < $1.key ?? 0 } }
    var numbers: [Int] = []
    var previousKey: Int?
    for part in parts {
      numbers.append(part.number)
      guard let key = part.key else { continue }
      numbers.append(key)
      if key == previousKey { node.repeatsKey = true }
      if key == idKey, part.kind != .literal { node.id = part.number }
      if node.name == nil, part.kind == .string, nameKeys.contains(key) { node.name = part.number }
      previousKey = key
    }
    node.number = vocabulary.number(of: [text[node.range.lowerBound]] + numbers.withUnsafeBytes { Text($0) })
    nodes[index] = node
  }
}
