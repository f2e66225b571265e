/// An element of an old sequence, and the one that it became in the new.
struct Match {
  var old: Int
  var new: Int
}

/// A stretch of an old sequence, and what stands in its place in the new.
struct Region {
  var old: Range<Int>
  var new: Range<Int>

  /// What lies before, between and after ascending matches, leaving out stretches that are empty on both sides.
  func gaps(around matches: [Match]) -> [Region] {
    var gaps: [Region] = []
    var start = Match(old: old.lowerBound, new: new.lowerBound)
    for end in matches + [Match(old: old.upperBound, new: new.upperBound)] {
      if end.old > start.old || end.new > start.new {
        gaps.append(Region(old: start.old..<end.old, new: start.new..<end.new))
      }
      start = Match(old: end.old + 1, new: end.new + 1)
    }
    return gaps
  }
}

/// Finds what two sequences have in common, in near-linear time.
///
/// The result is the longest possible when the sequences differ in a few hundred places at most, not counting elements
/// that only one of them has. Beyond that, elements that occur once on each side split the work.
struct SequenceDiff {
  let old: [Int]
  let new: [Int]

  var whole: Region { Region(old: old.indices, new: new.indices) }

  /// The stretches that differ. One that only adds or only removes lies as late as it can.
  func changes() -> [Region] {
    var changes: [Region] = []
    var limit: Int = old.count
    for var change in whole.gaps(around: matches(in: whole)).reversed() {
      let (elements, range): ([Int], Range<Int>) = change.old.isEmpty ? (new, change.new) : (old, change.old)
      var shift: Int = 0
      while change.old.isEmpty || change.new.isEmpty, change.old.upperBound + shift < limit,
        elements[range.lowerBound + shift] == elements[range.upperBound + shift]
      {
        shift += 1
      }
      change = Region(old: change.old.shifted(by: shift), new: change.new.shifted(by: shift))
      limit = change.old.lowerBound
      if let next = changes.last, next.old.lowerBound == change.old.upperBound {
        changes.removeLast()
        change = Region(old: limit..<next.old.upperBound, new: change.new.lowerBound..<next.new.upperBound)
      }
      changes.append(change)
    }
    return changes.reversed()
  }

  /// Pairs of equal elements, ascending on both sides.
  func matches(in region: Region) -> [Match] {
    let head: Int = zip(region.old, region.new).prefix { old[$0] == new[$1] }.count
    let tail: Int = zip(region.old.dropFirst(head).reversed(), region.new.dropFirst(head).reversed())
      .prefix { old[$0] == new[$1] }.count
    let oldMiddle: Range<Int> = region.old.dropFirst(head).dropLast(tail)
    let newMiddle: Range<Int> = region.new.dropFirst(head).dropLast(tail)

    // An element that the other side lacks cannot match, and leaving it out makes unrelated texts free.
    let shared: Set<Int> = Set(old[oldMiddle]).intersection(new[newMiddle])
    let oldPlaces: [Int] = oldMiddle.filter { shared.contains(old[$0]) }
    let newPlaces: [Int] = newMiddle.filter { shared.contains(new[$0]) }
    let core = SequenceDiff(old: oldPlaces.map { old[$0] }, new: newPlaces.map { new[$0] })

    return zip(region.old.prefix(head), region.new.prefix(head)).map(Match.init)
      + core.search().map { Match(old: oldPlaces[$0.old], new: newPlaces[$0.new]) }
      + zip(region.old.suffix(tail), region.new.suffix(tail)).map(Match.init)
  }

  /// Pairs of elements that occur exactly once on each side, in the old order.
  func uniqueMatches() -> [Match] {
    func places(_ elements: [Int]) -> [Int: Int] { Dictionary(zip(elements, elements.indices)) { _, _ in -1 } }
    let oldPlaces: [Int: Int] = places(old)
    let newPlaces: [Int: Int] = places(new)
    return old.indices.compactMap { index in
      guard oldPlaces[old[index]] == index, let place = newPlaces[old[index]], place >= 0 else { return nil }
      return Match(old: index, new: place)
    }
  }

  private func search() -> [Match] {
    let attempt: (matches: [Match], rest: Region) = shortestEdit(in: whole, limit: 512)
    if attempt.rest.old.isEmpty || attempt.rest.new.isEmpty { return attempt.matches }
    let anchors: [Match] = Self.longestAscent(of: uniqueMatches())
    var matches: [Match] = anchors
    for var rest in whole.gaps(around: anchors) {
      // Each round costs the square of the limit and gets at least that limit further.
      while !rest.old.isEmpty, !rest.new.isEmpty {
        let round: (matches: [Match], rest: Region) = shortestEdit(in: rest, limit: 64)
        matches += round.matches
        rest = round.rest
      }
    }
    return matches.sorted { $0.old < $1.old }
  }

  /// The most matches that ascend on the new side too.
  static func longestAscent(of matches: [Match]) -> [Match] {
    var ends: [Int] = []
    var previous: [Int?] = []
    for (index, match) in matches.enumerated() {
      let low: Int = ends.partitionPoint { matches[$0].new >= match.new }
      previous.append(low > 0 ? ends[low - 1] : nil)
      if low == ends.count { ends.append(index) } else { ends[low] = index }
    }
    guard let last = ends.last else { return [] }
    return sequence(first: last) { previous[$0] }.map { matches[$0] }.reversed()
  }
}

extension Range<Int> {
  func shifted(by distance: Int) -> Range<Int> { lowerBound + distance..<upperBound + distance }
}
