import ScrapFiles

@Suite struct TextDiffTests {
  private func diff(_ old: String, _ new: String, context: Int = 3) -> TextDiff {
    TextDiff(from: Array(old.utf8), to: Array(new.utf8), context: context)
  }

  private func marked(_ diff: TextDiff) -> [[String]] {
    diff.hunks.flatMap(\.lines).map { line in line.changedWords.map { String(utf8: line.bytes[$0]) } }
  }

  @Test func groupsNearbyChangesIntoHunks() {
    let result = diff("a\nb\nc\nd\ne\nf\ng\nh\n", "A\nb\nc\nD\ne\nf\ng\nh\ni\n", context: 1)
    #expect(result.hunks.map(\.header) == ["@@ -1,5 +1,5 @@", "@@ -8 +8,2 @@"])
    #expect(diff("", "a\n").hunks.map(\.header) == ["@@ -0,0 +1 @@"])
    #expect(diff("a\n", "a\n").hunks.isEmpty)
  }

  @Test func marksChangedWordsUnlessAllChanged() {
    #expect(
      marked(diff("- [ ] buy some tea\n", "- [x] buy more rice\n")) == [["[ ]", "some tea"], ["[x]", "more rice"]])
    #expect(marked(diff("明日は東京\n", "明日は大阪\n")) == [["東京"], ["大阪"]])
    #expect(marked(diff("one two\n", "three four\n")) == [[], []])
  }

  @Test(arguments: [(10, 3, 300), (60, 20, 100), (3000, 2, 1), (3000, 3000, 1)])
  func hunksTurnOneTextIntoTheOther(lineCount: Int, variety: Int, rounds: Int) {
    var random = SeededGenerator(seed: lineCount)
    for _ in 0..<rounds {
      let texts = (0..<2).map { _ in (0..<lineCount - random.below(11)).map { _ in "\(random.below(variety))\n" } }
      var lines = texts[0]
      for hunk in diff(texts[0].joined(), texts[1].joined(), context: random.below(3)).hunks.reversed() {
        let old = hunk.lines.filter { $0.kind != .added }.map { String(utf8: $0.bytes) }
        let new = hunk.lines.filter { $0.kind != .removed }.map { String(utf8: $0.bytes) }
        #expect(old == Array(texts[0][hunk.old]) && new == Array(texts[1][hunk.new]))
        lines.replaceSubrange(hunk.old, with: new)
      }
      #expect(lines == texts[1])
    }
  }
}
