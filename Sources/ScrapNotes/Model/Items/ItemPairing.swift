/// Works out which item of a later list each item of an earlier one has become.
struct ItemPairing {
  /// For each earlier item, its index in the later list, or `nil` if that is not known.
  private(set) var places: [Int?]
  private var isTaken: [Bool]

  init(places: [Int?], laterCount: Int) {
    self.places = Array(repeating: nil, count: places.count)
    isTaken = Array(repeating: false, count: laterCount)
    for case (let index, let place?) in places.enumerated() where !isTaken[place] { pair(index, with: place) }
  }

  /// Pairs only what the text proves: items with one title, in the closest surroundings that hold as many as before.
  init(from old: [ItemLine], to new: [ItemLine]) {
    self.init(places: old.map { _ in nil }, laterCount: new.count)
    let keys: [(ItemLine) -> [ArraySlice<UInt8>]] = [
      { [$0.title, $0.heading, $0.parent, $0.details] }, { [$0.title, $0.heading, $0.parent] },
    ]
    for key in keys { pairGroups(old.map(key), new.map(key)) }
    pairGroups(old.map(\.title), new.map(\.title))
    let gaps: Gaps = gaps
    pairGroups(zip(gaps.old, old).map(TitleInGap.init), zip(gaps.new, new).map(TitleInGap.init))
  }

  /// Pairs the rest as a reader would, taking an item in another's place for a rewording. Never edit by this.
  mutating func guess(from old: [String], to new: [String]) {
    pairGroups(old, new)
    let gaps: Gaps = gaps
    pairGroups(gaps.old, gaps.new)
    pairGroups(old, new, evenIfCountsDiffer: true)
  }

  /// For each item of both lists, the later index of the last paired item up to it, or -1.
  private struct Gaps {
    var old: [Int] = []
    var new: [Int] = []
  }

  private struct TitleInGap: Hashable {
    let gap: Int
    let title: ArraySlice<UInt8>

    init(gap: Int, line: ItemLine) {
      self.gap = gap
      title = line.title
    }
  }

  private var gaps: Gaps {
    var gaps = Gaps()
    for place in places { gaps.old.append(place ?? gaps.old.last ?? -1) }
    for index in isTaken.indices { gaps.new.append(isTaken[index] ? index : gaps.new.last ?? -1) }
    return gaps
  }

  /// Pairs, in order, the unpaired items that share a key.
  private mutating func pairGroups<Key: Hashable>(_ old: [Key], _ new: [Key], evenIfCountsDiffer: Bool = false) {
    let free: [Key: [Int]] = Dictionary(grouping: new.indices.filter { !isTaken[$0] }) { new[$0] }
    for (key, group) in Dictionary(grouping: old.indices.filter { places[$0] == nil }, by: { old[$0] }) {
      guard let partners = free[key], evenIfCountsDiffer || partners.count == group.count else { continue }
      for (index, place) in zip(group, partners) { pair(index, with: place) }
    }
  }

  private mutating func pair(_ index: Int, with place: Int) {
    places[index] = place
    isTaken[place] = true
  }
}
