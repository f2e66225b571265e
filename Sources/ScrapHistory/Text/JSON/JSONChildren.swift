/// The members or elements of a container that both sides changed: which is which, and in what order they go.
struct JSONChildren {
  /// One child in its three versions.
  struct Child {
    var base: JSONValue?
    var ours: JSONValue?
    var theirs: JSONValue?
    /// The sides on which it is not certain what became of it.
    var guessedBy: [Side] = []
    /// Whether the sides moved it to different places.
    var isTorn: Bool = false

    subscript(side: Side) -> JSONValue? { side == .ours ? ours : theirs }
  }

  /// Those of the base come first, at the same indices.
  private(set) var all: [Child]
  private let isOrdered: Bool
  private var isMoved: [Bool]
  /// What each side added or moved, by the child of the base that it stands before, and the reverse.
  private var runs: [Side: [Int: [Int]]] = [:]
  private var gaps: [Side: [Int: Int]] = [:]

  init(base: [JSONValue], ours: [JSONValue], theirs: [JSONValue], isArray: Bool) {
    // Numbers in an array whose length nobody changed are a row or a point, in which the place is the meaning.
    let isRow: Bool =
      isArray && base.count == ours.count && base.count == theirs.count && base.contains { $0.kind != .string }
      && !(base + ours + theirs).contains(where: \.isContainer)
    func pairing(with new: [JSONValue]) -> JSONPairing {
      var pairing = JSONPairing(old: base, new: new)
      if isRow {
        for index in base.indices { pairing.link(Match(old: index, new: index)) }
      } else if isArray {
        pairing.linkElements()
      } else {
        pairing.linkInTurn(old: { base[$0].node.key }, new: { new[$0].node.key })
      }
      return pairing
    }
    let mine: JSONPairing = pairing(with: ours)
    let yours: JSONPairing = pairing(with: theirs)
    isOrdered = isArray
    isMoved = Array(repeating: false, count: base.count)
    all = base.indices.map { index in
      Child(
        base: base[index], ours: mine.value(of: index), theirs: yours.value(of: index),
        guessedBy: (mine.guesses.contains(index) ? [.ours] : []) + (yours.guesses.contains(index) ? [.theirs] : []))
    }
    addNewChildren(ours: mine, theirs: yours)
    if isOrdered { markTorn() }
  }

  /// Whether a record that seems removed on both sides may in truth have been edited on one.
  var isInDoubt: Bool { all.contains { !$0.guessedBy.isEmpty && $0.ours == nil && $0.theirs == nil } }

  /// Every child once. Those that both sides moved go where the `chosen` side put them.
  func ordered(choosing chosen: Side) -> [Child] {
    var order: [Int] = []
    for gap in 0...isMoved.count {
      func run(of side: Side) -> [Int] {
        (runs[side]?[gap] ?? []).filter { child in
          all[child].isTorn ? side == chosen : gaps[side.other]?[child] ?? gap >= gap
        }
      }
      order += interleave(ours: run(of: .ours), theirs: run(of: .theirs))
      if gap < isMoved.count, !isMoved[gap] { order.append(gap) }
    }
    return order.map { all[$0] }
  }

  /// For each of a side's children, the index of the child of the base that follows the last one still in its place.
  private static func gaps(of pairing: JSONPairing) -> [Int?] {
    let stayed = Set<Int>(pairing.inOrder.map(\.new))
    var gap: Int = 0
    return pairing.new.indices.map { index in
      guard stayed.contains(index), let origin = pairing.origins[index] else { return gap }
      gap = origin + 1
      return nil
    }
  }

  private mutating func addNewChildren(ours: JSONPairing, theirs: JSONPairing) {
    let ourGaps: [Int?] = Self.gaps(of: ours)
    let theirGaps: [Int?] = Self.gaps(of: theirs)
    let ourNew: [Int] = ours.new.indices.filter { ours.origins[$0] == nil }
    let theirNew: [Int] = theirs.new.indices.filter { theirs.origins[$0] == nil }

    // A record or a string that both sides added is one addition, wherever it is. A number is so only at one place.
    func mark(_ value: JSONValue, in gap: Int?) -> [Int?] {
      if let key = value.node.key { return [key] }
      return [value.number, value.kind == .number || value.kind == .literal ? gap : nil]
    }
    var twins = JSONPairing(old: ourNew.map { ours.new[$0] }, new: theirNew.map { theirs.new[$0] })
    if isOrdered {
      let taken = Set<Int>(ours.old.compactMap(\.node.name))
      twins.linkUnique(by: \.node.id)
      twins.linkUnique { $0.node.name.flatMap { taken.contains($0) ? nil : $0 } }
    }
    twins.linkInTurn(
      old: { mark(ours.new[ourNew[$0]], in: ourGaps[ourNew[$0]]) },
      new: { mark(theirs.new[theirNew[$0]], in: theirGaps[theirNew[$0]]) })

    var ourChildren: [Int?] = ours.origins
    var theirChildren: [Int?] = theirs.origins
    for (index, place) in ourNew.enumerated() {
      ourChildren[place] = all.count
      if let twin = twins.fates[index] { theirChildren[theirNew[twin]] = all.count }
      all.append(Child(ours: ours.new[place], theirs: twins.value(of: index)))
    }
    for place in theirNew where theirChildren[place] == nil {
      theirChildren[place] = all.count
      all.append(Child(theirs: theirs.new[place]))
    }
    addRuns(of: .ours, children: ourChildren, in: ourGaps)
    addRuns(of: .theirs, children: theirChildren, in: theirGaps)
  }

  private mutating func addRuns(of side: Side, children: [Int?], in places: [Int?]) {
    for case (let child?, let gap?) in zip(children, places) {
      runs[side, default: [:]][gap, default: []].append(child)
      gaps[side, default: [:]][child] = gap
      if child < isMoved.count { isMoved[child] = true }
    }
  }

  private mutating func markTorn() {
    for (gap, run) in runs[.ours] ?? [:] {
      let movedByBoth: [Int] = run.filter { $0 < isMoved.count && gaps[.theirs]?[$0] != nil }
      let theirs: [Int] = (runs[.theirs]?[gap] ?? []).filter { $0 < isMoved.count && gaps[.ours]?[$0] == gap }
      let isSameOrder: Bool = movedByBoth.filter { gaps[.theirs]?[$0] == gap } == theirs
      for child in movedByBoth where !isSameOrder || gaps[.theirs]?[child] != gap { all[child].isTorn = true }
    }
  }

  /// Joins two runs at one place, with what they share once, in an order that does not depend on which side is ours.
  private func interleave(ours: [Int], theirs: [Int]) -> [Int] {
    if ours.isEmpty || theirs.isEmpty { return ours + theirs }
    func rank(_ run: [Int], of side: Side) -> [Int] {
      run.flatMap { (all[$0][side]?.bytesWithKey ?? []).map(Int.init) + [-1] } + run.map { min($0, isMoved.count) }
    }
    let isOursFirst: Bool = rank(ours, of: .ours).lexicographicallyPrecedes(rank(theirs, of: .theirs))
    let first: [Int] = isOursFirst ? ours : theirs
    let shared: Set<Int> = Set(ours).intersection(theirs)
    var leadingUpTo: [Int: [Int]] = [:]
    var rest: [Int] = []
    for child in isOursFirst ? theirs : ours {
      if shared.contains(child) {
        leadingUpTo[child] = rest
        rest = []
      } else {
        rest.append(child)
      }
    }
    return first.flatMap { leadingUpTo[$0, default: []] + [$0] } + rest
  }
}
