/// The elements that one side took to another array while the other side edited, removed or took them elsewhere.
///
/// Array by array that looks like a removal and an addition, and would double the element or bring it back.
struct JSONTransfers {
  /// The records and strings in all arrays of a tree, by `id` or else by value.
  private struct Census {
    var owners: Owners<[Int]> = .init()
    var marks: [[Int]] = []
    /// For each node, a hash of the keys and records that lead to it.
    var homes: [Int]

    init(_ tree: JSONTree) {
      homes = Array(repeating: 0, count: tree.nodes.count)
      for (index, node) in tree.nodes.enumerated() where node.after > index + 1 {
        for child in tree.children(of: index) {
          let value: JSONTree.Node = tree.nodes[child]
          if value.kind == .number || value.kind == .literal || (value.kind == .string && value.key != nil) { continue }
          var hasher = Hasher()
          hasher.combine(homes[index])
          hasher.combine(value.key)
          hasher.combine(node.id ?? node.name)
          homes[child] = hasher.finalize()
          guard node.kind == .array, value.kind != .array else { continue }
          marks.append(value.id.map { [$0, 0] } ?? [value.number])
          owners.add(marks[marks.count - 1], of: child)
        }
      }
    }
  }

  /// The nodes of each side's tree, ascending.
  private var disputed: [Side: [Int]] = [:]

  init(base: JSONTree, ours: JSONTree, theirs: JSONTree) {
    let old = Census(base)
    let mine = Census(ours)
    let yours = Census(theirs)
    for mark in old.marks {
      guard let origin = old.owners.only(mark) else { continue }
      func dispute(_ side: Side, _ census: Census, against other: Census, in tree: JSONTree) {
        guard let node = census.owners.only(mark), census.homes[node] != old.homes[origin] else { return }
        if let rival = other.owners.only(mark) {
          let isUntouched: Bool =
            other.homes[rival] == old.homes[origin] && tree.nodes[rival].number == base.nodes[origin].number
          if isUntouched || other.homes[rival] == census.homes[node] { return }
        } else if other.owners.contains(mark) {
          return
        }
        disputed[side, default: []].append(node)
      }
      dispute(.ours, mine, against: yours, in: theirs)
      dispute(.theirs, yours, against: mine, in: ours)
    }
    disputed = disputed.mapValues { $0.sorted() }
  }

  /// Whether a side's value is such an element, or holds one.
  func affect(_ value: JSONValue, of side: Side) -> Bool {
    guard let nodes = disputed[side] else { return false }
    let first: Int = nodes.partitionPoint { $0 >= value.index }
    return first < nodes.count && nodes[first] < value.node.after
  }
}
