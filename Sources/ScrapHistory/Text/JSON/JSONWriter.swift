/// Writes the merge of three JSON trees, taking one side wherever they clash.
struct JSONWriter {
  struct Clash {
    let ours: JSONValue?
    let theirs: JSONValue?
    /// Where it is in our text. Empty if we have nothing there.
    let place: Range<Int>
  }

  /// Containers below this depth are compared as a whole, which bounds the recursion.
  static let deepest: Int = 48

  private(set) var output: Bytes = []
  private(set) var clashes: [Clash] = []
  private let chosen: Side
  private let transfers: JSONTransfers?

  init(base: JSONTree?, ours: JSONTree, theirs: JSONTree, transfers: JSONTransfers?, choosing chosen: Side) {
    self.chosen = chosen
    self.transfers = transfers
    func margin(_ part: (JSONTree) -> Text) -> Text {
      JSONLayout.pick(base: base.map(part), ours: part(ours), theirs: part(theirs)) ?? []
    }
    output += margin { $0.text[..<$0.root.node.range.lowerBound] }
    write(base: base?.root, ours: ours.root, theirs: theirs.root, depth: 0)
    output += margin { $0.text[$0.root.node.range.upperBound...] }
  }

  private mutating func write(base: JSONValue?, ours: JSONValue, theirs: JSONValue, depth: Int) {
    let spelling: Text? = JSONLayout.pick(base: base?.bytes, ours: ours.bytes, theirs: theirs.bytes)
    let isSettled: Bool = ours.bytes == base?.bytes || theirs.bytes == base?.bytes
    let isDisputed: Bool = isDisputed(ours, of: .ours) || isDisputed(theirs, of: .theirs)
    if ours.number == theirs.number || (isSettled && !isDisputed) {
      output += spelling ?? []
      return
    }

    if depth < Self.deepest, let children = Self.children(base: base, ours: ours, theirs: theirs) {
      write(children, base: base, ours: ours, theirs: theirs, depth: depth)
    } else if ours.number == base?.number || theirs.number == base?.number {
      output += (ours.number == base?.number ? theirs : ours).bytes
    } else {
      addDifferences(ours: ours, theirs: theirs, depth: base == nil ? depth : Self.deepest)
      output += (chosen == .ours ? ours : theirs).bytes
    }
  }

  /// The children of three containers, if they can be merged one by one.
  private static func children(base: JSONValue?, ours: JSONValue, theirs: JSONValue) -> JSONChildren? {
    guard ours.isContainer, ours.kind == theirs.kind else { return nil }
    guard let base else {
      // Lists that both sides started under a new key are joined.
      guard ours.kind == .array, ours.node.key != nil else { return nil }
      return JSONChildren(base: [], ours: ours.children, theirs: theirs.children, isArray: true)
    }
    guard base.kind == ours.kind, ![base, ours, theirs].contains(where: \.node.repeatsKey) else { return nil }
    let versions: [[JSONValue]] = [base, ours, theirs].map(\.children)
    // An object's only key often says what it is, as in an encoded enum, and it cannot become two things.
    if versions.allSatisfy({ $0.count == 1 }), Set(versions.map { $0[0].node.key }).count == 3 { return nil }
    let children = JSONChildren(base: versions[0], ours: versions[1], theirs: versions[2], isArray: base.kind == .array)
    return children.isInDoubt ? nil : children
  }

  private mutating func write(
    _ children: JSONChildren, base: JSONValue?, ours: JSONValue, theirs: JSONValue, depth: Int
  ) {
    let layout = JSONLayout(base: base, ours: ours, theirs: theirs)
    var isEmpty: Bool = true
    var position: Int = ours.node.range.lowerBound
    output += ours.bytes.prefix(1)
    for child in children.ordered(choosing: chosen) {
      let clashes: Bool = isClash(child)
      let place: Range<Int> = child.ours?.extent ?? position..<position
      if clashes || child.isTorn { self.clashes.append(Clash(ours: child.ours, theirs: child.theirs, place: place)) }
      if child.ours != nil { position = min(place.upperBound + 2, ours.node.range.upperBound - 1) }
      let isRemoved: Bool = child.base != nil && (child.ours == nil || child.theirs == nil)
      guard let value = clashes ? child[chosen] : isRemoved ? nil : child.ours ?? child.theirs else { continue }

      output += isEmpty ? layout.leadingSpace : layout.separator(before: child)
      output += JSONLayout.pick(base: child.base?.label, ours: child.ours?.label, theirs: child.theirs?.label) ?? []
      isEmpty = false
      if !clashes, let mine = child.ours, let yours = child.theirs {
        write(base: child.base, ours: mine, theirs: yours, depth: depth + 1)
      } else {
        output += value.bytes
      }
    }
    if !isEmpty { output += layout.trailingSpace }
    output += ours.bytes.suffix(1)
  }

  /// Whether the sides disagree about a child as a whole, rather than about something in it.
  private func isClash(_ child: JSONChildren.Child) -> Bool {
    guard let base = child.base else {
      if child.ours != nil, child.theirs != nil { return false }
      return isDisputed(child.ours, of: .ours) || isDisputed(child.theirs, of: .theirs)
    }
    guard let ours = child.ours, let theirs = child.theirs else {
      return (child.ours ?? child.theirs ?? base).number != base.number
    }
    // One side's edit cannot be carried to what the other side only may have made of the child.
    let isMisplaced: Bool =
      (child.guessedBy.contains(.ours) && theirs.number != base.number)
      || (child.guessedBy.contains(.theirs) && ours.number != base.number)
    return isMisplaced && ours.number != theirs.number
  }

  private func isDisputed(_ value: JSONValue?, of side: Side) -> Bool {
    value.map { transfers?.affect($0, of: side) == true } ?? false
  }

  /// Notes where two values differ, as narrowly as keys and ids allow. Without a base, every difference is a clash.
  private mutating func addDifferences(ours: JSONValue, theirs: JSONValue, depth: Int) {
    guard ours.number != theirs.number else { return }
    let count: Int = clashes.count
    if depth < Self.deepest, ours.isContainer, ours.kind == theirs.kind {
      var pairing = JSONPairing(old: ours.children, new: theirs.children)
      if ours.kind == .array { pairing.linkElements() } else { pairing.linkUnique(by: \.node.key) }
      for (index, child) in pairing.old.enumerated() {
        if let partner = pairing.value(of: index) {
          addDifferences(ours: child, theirs: partner, depth: depth + 1)
        } else {
          clashes.append(Clash(ours: child, theirs: nil, place: child.extent))
        }
      }
      let end: Int = ours.extent.upperBound - 1
      for (child, origin) in zip(pairing.new, pairing.origins) where origin == nil {
        clashes.append(Clash(ours: nil, theirs: child, place: end..<end))
      }
    }
    if clashes.count == count { clashes.append(Clash(ours: ours, theirs: theirs, place: ours.extent)) }
  }
}
