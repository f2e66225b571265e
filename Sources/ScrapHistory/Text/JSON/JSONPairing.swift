/// Which child of a container in the base became which child on one side.
struct JSONPairing {
  let old: [JSONValue]
  let new: [JSONValue]
  /// For each old child, the new one; `nil` if it was removed.
  private(set) var fates: [Int?]
  /// For each new child, the old one; `nil` if it was added.
  private(set) var origins: [Int?]
  /// Old children whose fate has another reading, so that no edit may be carried over on the strength of this one.
  var guesses: Set<Int> = []

  init(old: [JSONValue], new: [JSONValue]) {
    self.old = old
    self.new = new
    fates = Array(repeating: nil, count: old.count)
    origins = Array(repeating: nil, count: new.count)
  }

  /// The pairs of a longest common order. The others moved.
  var inOrder: [Match] {
    SequenceDiff.longestAscent(of: old.indices.compactMap { index in fates[index].map { Match(old: index, new: $0) } })
  }

  /// Whether there are unpaired children on both sides.
  private var isOpen: Bool { fates.contains(nil) && origins.contains(nil) }

  /// The unpaired children in each stretch between the pairs that kept their order.
  var gaps: [(old: [Int], new: [Int])] {
    Region(old: old.indices, new: new.indices).gaps(around: inOrder).map { gap in
      (gap.old.filter { fates[$0] == nil }, gap.new.filter { origins[$0] == nil })
    }
  }

  func value(of index: Int) -> JSONValue? { fates[index].map { new[$0] } }

  mutating func link(_ match: Match, isGuess: Bool = false) {
    fates[match.old] = match.new
    origins[match.new] = match.old
    if isGuess { guesses.insert(match.old) }
  }

  /// Pairs children that have a mark which no other child has, on either side.
  mutating func linkUnique<Mark: Hashable>(by mark: (JSONValue) -> Mark?) {
    guard isOpen else { return }
    let oldMarks: [Mark?] = old.map(mark)
    let oldOwners = Owners<Mark>(oldMarks)
    let newOwners = Owners<Mark>(new.map(mark))
    for index in old.indices where fates[index] == nil {
      guard let mark = oldMarks[index], oldOwners.only(mark) != nil, let partner = newOwners.only(mark),
        origins[partner] == nil, old[index].node.key != nil || old[index].node.id == new[partner].node.id
      else { continue }
      link(Match(old: index, new: partner))
    }
  }

  /// Pairs the unpaired children that have equal marks, first with first.
  mutating func linkInTurn<Mark: Hashable>(old oldMark: (Int) -> Mark, new newMark: (Int) -> Mark) {
    var waiting: [Mark: [Int]] = Dictionary(grouping: new.indices.reversed().filter { origins[$0] == nil }, by: newMark)
    for index in old.indices where fates[index] == nil {
      if let partner = waiting[oldMark(index)]?.popLast() { link(Match(old: index, new: partner)) }
    }
  }
}
