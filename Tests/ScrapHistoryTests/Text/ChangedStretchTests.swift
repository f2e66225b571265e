@Suite struct ChangedStretchTests {
  @Test func whatLiesOutsideIsTheSameAndEndsWithALine() {
    var random = SeededGenerator(seed: 14)
    for _ in 0..<2000 {
      let padding = Bytes(repeating: 10, count: random.pick([0, 0, 130, 5000]))
      let texts = (0..<2).map { _ in padding + (0..<random.below(7)).map { _ in random.pick([10, 97, 98]) } + padding }
      let (old, new) = (texts[0], texts[1])
      let stretch = ChangedStretch(from: old, to: new, margin: random.below(2))
      #expect(old[..<stretch.old.lowerBound] == new[..<stretch.new.lowerBound])
      #expect(old[stretch.old.upperBound...] == new[stretch.new.upperBound...])
      #expect(stretch.old.count <= 16 && stretch.new.count <= 16)
      for (text, range) in [(old, stretch.old), (new, stretch.new)] {
        #expect([range.lowerBound, range.upperBound].allSatisfy { $0 == 0 || $0 == text.count || text[$0 - 1] == 10 })
      }
    }
  }

  @Test func aTallyCountsWordsAndQuotesTheFirst() {
    var tally = WordTally()
    tally.add(from: Bytes("The ferry is slow.\n\nNotes.\n".utf8), to: Bytes("The ferry is very\nfast!\n\n".utf8))
    tally.add(from: [], to: Bytes("# 東京\n".utf8))
    #expect(tally.added == 4 && tally.removed == 2)
    #expect(tally.firstAdded == "very fast!" && tally.firstRemoved?.hasPrefix("slow") == true)
  }
}
