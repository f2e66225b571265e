extension SequenceDiff {
  /// Myers's greedy search, cut off after `limit` insertions and removals.
  ///
  /// Returns the matches on the path that got furthest, and the part of the region that it did not reach.
  func shortestEdit(in region: Region, limit: Int) -> (matches: [Match], rest: Region) {
    let oldStart: Int = region.old.lowerBound
    let newStart: Int = region.new.lowerBound
    let oldCount: Int = region.old.count
    let newCount: Int = region.new.count
    // A triangle, row by row: how many old elements are behind after so many edits, so many of them removals.
    var reach: [Int] = []
    func cell(_ edits: Int, _ removals: Int) -> Int { edits * (edits + 1) / 2 + removals }

    /// Where the last of these edits leads, or -1 if it leaves the region.
    func entry(_ edits: Int, _ removals: Int) -> (position: Int, removes: Bool) {
      if edits == 0 { return (0, false) }
      let left: Int = removals > 0 ? reach[cell(edits - 1, removals - 1)] : -1
      let above: Int = removals < edits ? reach[cell(edits - 1, removals)] : -1
      let byRemoving: Int = left >= 0 && left < oldCount ? left + 1 : -1
      let byInserting: Int = above + edits - 2 * removals <= newCount ? above : -1
      return byRemoving > byInserting ? (byRemoving, true) : (byInserting, false)
    }

    var best: (edits: Int, removals: Int, old: Int, new: Int) = (0, 0, 0, 0)
    search: for edits in 0...limit {
      for removals in 0...edits {
        var x: Int = entry(edits, removals).position
        var y: Int = x + edits - 2 * removals
        while x >= 0, x < oldCount, y < newCount, old[oldStart + x] == new[newStart + y] {
          x += 1
          y += 1
        }
        reach.append(x)
        if x >= 0, x + y > best.old + best.new { best = (edits, removals, x, y) }
        if x == oldCount, y == newCount { break search }
      }
    }

    var matches: [Match] = []
    var removals: Int = best.removals
    for edits in (0...best.edits).reversed() {
      let start: (position: Int, removes: Bool) = entry(edits, removals)
      for x in (start.position..<reach[cell(edits, removals)]).reversed() {
        matches.append(Match(old: oldStart + x, new: newStart + x + edits - 2 * removals))
      }
      if start.removes { removals -= 1 }
    }
    return (matches.reversed(), Region(old: region.old.dropFirst(best.old), new: region.new.dropFirst(best.new)))
  }
}

extension SequenceDiff {
  init(from old: [Text], to new: [Text]) {
    var vocabulary = Vocabulary()
    self.init(old: vocabulary.numbers(of: old), new: vocabulary.numbers(of: new))
  }
}
