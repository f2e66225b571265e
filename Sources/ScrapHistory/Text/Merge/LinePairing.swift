/// Pairs a few old lines with a few new ones, in order, so that the pairs are as alike as they can be.
struct LinePairing {
  struct Line {
    let index: Int
    /// Equal for equal lines.
    let number: Int
    let isBlank: Bool
    let likeness: Likeness
  }

  struct Pair {
    let match: Match
    /// Whether another reading is about as good, so that no edit may be carried over on the strength of this one.
    let isGuess: Bool
  }

  /// The most comparisons that are worth making for one stretch of lines.
  static let mostCells: Int = 128 * 128

  let old: [Line]
  let new: [Line]

  /// Whether every pairing is tried. Otherwise only those near the diagonal are.
  private var isExhaustive: Bool { old.count * new.count <= Self.mostCells || min(old.count, new.count) <= 16 }

  func pairs() -> [Pair] {
    if old.isEmpty || new.isEmpty { return [] }
    let matches: [Match] = bestMatches()
    let whole = Region(old: old.indices, new: new.indices)
    let firm: [Match] = matches.filter { isEqual($0) || likeness($0) >= Likeness.threshold }
    // Lines that are not alike correspond by position alone, which says something only if none came or went.
    var isUnexplained: [Bool] = Array(repeating: false, count: old.count)
    for gap in whole.gaps(around: firm)
    where old[gap.old].count(where: { !$0.isBlank }) != new[gap.new].count(where: { !$0.isBlank }) {
      for index in gap.old { isUnexplained[index] = true }
    }
    let isRough: Bool = !isExhaustive && old.count != new.count
    let pairedOld: Set<Int> = Set(matches.map(\.old))
    let pairedNew: Set<Int> = Set(matches.map(\.new))

    func hasRival(_ match: Match) -> Bool {
      let rivals: [Match] = [-1, 1].flatMap { step in
        (1...4).map { match.old + step * $0 }.prefix { old.indices.contains($0) && !pairedOld.contains($0) }
          .map { Match(old: $0, new: match.new) }
          + (1...4).map { match.new + step * $0 }.prefix { new.indices.contains($0) && !pairedNew.contains($0) }
          .map { Match(old: match.old, new: $0) }
      }
      return rivals.contains { likeness($0) > 0.9 * likeness(match) }
    }
    return matches.map { match in
      Pair(
        match: Match(old: old[match.old].index, new: new[match.new].index),
        isGuess: !isEqual(match) && (isRough || isUnexplained[match.old] || hasRival(match)))
    }
  }

  private func isEqual(_ match: Match) -> Bool { old[match.old].number == new[match.new].number }

  private func likeness(_ match: Match) -> Double { old[match.old].likeness.compared(to: new[match.new].likeness) }

  /// Whole numbers, so that ties are exact. Squaring lets one close pair outweigh several loose ones.
  private func score(_ match: Match) -> Int32? {
    guard old[match.old].isBlank == new[match.new].isBlank else { return nil }
    if isEqual(match) { return old[match.old].isBlank ? 30 : 120 }
    let likeness: Double = likeness(match)
    return 2 + Int32(100 * likeness * likeness)
  }

  /// Of equally good pairings, the one that pairs earliest, so that both sides of a merge read one change alike.
  private func bestMatches() -> [Match] {
    let reach: Int = isExhaustive ? new.count : 8 + new.count / old.count
    func columns(_ row: Int) -> Range<Int> {
      let middle: Int = row * new.count / old.count
      return max(middle - reach, 0)..<min(middle + reach + 1, new.count)
    }
    // The best total from each cell on, within each row's columns.
    var totals: [[Int32]] = Array(repeating: [], count: old.count)
    func total(_ row: Int, _ column: Int) -> Int32 {
      guard row < old.count else { return 0 }
      let offset: Int = max(column - columns(row).lowerBound, 0)
      return offset < totals[row].count ? totals[row][offset] : 0
    }
    func totalByPairing(_ match: Match) -> Int32 {
      score(match).map { $0 &+ total(match.old + 1, match.new + 1) } ?? -1
    }

    for row in old.indices.reversed() {
      var best: Int32 = 0
      totals[row] = columns(row).reversed().map { column in
        best = max(best, total(row + 1, column), totalByPairing(Match(old: row, new: column)))
        return best
      }.reversed()
    }

    var matches: [Match] = []
    var next = Match(old: 0, new: 0)
    while next.old < old.count, next.new < new.count {
      let best: Int32 = total(next.old, next.new)
      if totalByPairing(next) >= best {
        matches.append(next)
        next = Match(old: next.old + 1, new: next.new + 1)
      } else if total(next.old + 1, next.new) >= best {
        next.old += 1
      } else {
        next.new += 1
      }
    }
    return matches
  }
}
