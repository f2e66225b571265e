import ScrapFiles

/// Checklists of one-word items, in which a removal beside an addition looks like a rewording.
@Suite struct ListMergeTests {
  private func text(_ items: [Int], heading: String) -> String { heading + items.map { "- [ ] word\($0)\n" }.joined() }

  /// Merges three lists, checks the result against a merge of sets, and returns it.
  private func merged(base: [Int], ours: [Int], theirs: [Int], seed: Int) -> [Int] {
    let heading: String = seed % 2 == 0 ? "# List\n\n" : ""
    let texts: [String] = [base, ours, theirs].map { text($0, heading: heading) }
    let merge = TextMerge(texts[0], texts[1], texts[2])
    let items: [Int] = merge.string(.both).split(separator: "\n").compactMap { Int($0.dropFirst("- [ ] word".count)) }
    let wanted: Set<Int> = Set(ours).intersection(theirs).union(Set(ours + theirs).subtracting(base))
    let story: Comment = "seed \(seed): \(base) \(ours) \(theirs) gave \(items)"
    #expect(items.sorted() == wanted.sorted() && merge.string(.both) == text(items, heading: heading), story)
    #expect(merge.canKeepBoth && merge.joinedLines.isEmpty, story)
    #expect(merge.text(.ours) == TextMerge(texts[0], texts[2], texts[1]).text(.theirs), story)
    return items
  }

  @Test func threeCopiesNeverLoseDoubleOrReviveAnItem() {
    struct Copy {
      var items: [Int] = [0, 1]
      var added: Set<Int> = [0, 1]
      var removed: Set<Int> = []
    }
    for seed in 0..<80 {
      var random = SeededGenerator(seed: seed)
      var copies = [Copy](repeating: Copy(), count: 3)
      for turn in 2..<60 {
        let index: Int = random.below(3)
        let other: Copy = copies[(index + 1 + random.below(2)) % 3]
        var copy: Copy = copies[index]
        switch random.below(5) {
        case 0, 1:
          copy.items.append(turn)
          copy.added.insert(turn)
        case 2 where !copy.items.isEmpty:
          copy.removed.insert(copy.items.remove(at: copy.items.count - 1 - random.below(min(copy.items.count, 3))))
        default:
          // The base holds what both copies know of, in an order that neither need have. Sometimes it is an older one.
          let known: Set<Int> = copy.added.intersection(other.added).subtracting(
            copy.removed.intersection(other.removed))
          var base: [Int] = known.sorted().filter {
            !copy.items.contains($0) || !other.items.contains($0) || $0 % 4 > 0
          }
          if random.below(2) == 0 { base.shuffle(using: &random) }
          copy.items = merged(base: base, ours: copy.items, theirs: other.items, seed: seed)
          copy.added.formUnion(other.added)
          copy.removed.formUnion(other.removed)
          #expect(copy.items.sorted() == copy.added.subtracting(copy.removed).sorted(), "seed \(seed)")
        }
        copies[index] = copy
      }
    }
  }

  @Test func anyOrdersMergeAsSets() {
    for seed in 0..<1000 {
      var random = SeededGenerator(seed: seed)
      let base = [Int](10..<10 + random.below(10))
      func edited() -> [Int] {
        var items: [Int] = base
        for _ in 0..<random.below(6) {
          let start: Int = random.below(items.count + 1)
          let run: [Int] = Array(items[start...].prefix(random.below(4)))
          let new: [Int] = [20 + random.below(6)].filter { !items.contains($0) }
          items.removeSubrange(start..<start + run.count)
          switch random.below(3) {
          case 0: items.insert(contentsOf: run, at: random.below(items.count + 1))
          case 1: items.insert(contentsOf: new + run.dropFirst(), at: start)
          default: items.insert(contentsOf: run + new, at: start)
          }
        }
        return items
      }
      _ = merged(base: base, ours: edited(), theirs: edited(), seed: seed)
    }
  }

  @Test func namesTheLinesInWhichEditsWereJoined() {
    let block: String = "```json\n{\"a\": 1,\n\"b\": 1}\n```\n"
    let merge = TextMerge(
      block + "- [ ] tea\n- [ ] rye\n", "top\n" + block + "- [x] tea\n- [x] rye\n", block + "- [ ] soap\n- [ ] rye\n")
    #expect(merge.isClean && merge.joinedLines == [6])
  }
}
