/// What an element of an array holds, as evidence of which element it is.
struct JSONRecord {
  /// A scalar, with the key that it stands under.
  struct Fact: Hashable {
    let key: Int?
    let number: Int
    let kind: JSONTree.Kind

    init(_ leaf: JSONValue) {
      key = leaf.node.key
      number = leaf.number
      kind = leaf.kind
    }
  }

  let value: JSONValue
  let facts: Set<Fact>

  init(_ value: JSONValue) {
    self.value = value
    facts = Set(value.leaves.map(Fact.init))
  }

  var strings: Set<Fact> { facts.filter { $0.kind == .string } }

  /// Whether one could be an edit of the other. An element never changes its `id`.
  func mayBecome(_ other: JSONRecord) -> Bool {
    value.node.id == other.value.node.id && value.isContainer == other.value.isContainer
  }

  /// The strings that are gone from `other`. One that only gained or only lost words does not count.
  func stringsReplaced(in other: JSONRecord) -> [JSONValue] {
    func words(_ leaf: JSONValue) -> Set<Text> { Set(Likeness.gist(of: leaf.bytes).split(separator: 0x20)) }
    let arrivals: [JSONValue] = other.value.leaves.filter { $0.kind == .string && !facts.contains(Fact($0)) }
    let successors: [Int?: [JSONValue]] = Dictionary(grouping: arrivals, by: \.node.key)
    return value.leaves.filter { leaf in
      guard leaf.kind == .string, !other.facts.contains(Fact(leaf)) else { return false }
      guard let found = successors[leaf.node.key], found.count == 1 else { return true }
      let old: Set<Text> = words(leaf)
      let new: Set<Text> = words(found[0])
      return old.isEmpty || new.isEmpty || !(old.isSubset(of: new) || new.isSubset(of: old))
    }
  }
}
