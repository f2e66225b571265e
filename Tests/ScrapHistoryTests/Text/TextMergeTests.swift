import ScrapFiles

@Suite struct TextMergeTests {
  struct Vector: Decodable, CustomTestStringConvertible {
    let name: String
    let base: String
    let ours: String
    let theirs: String
    let merged: String?
    let conflicts: [[Int]]?
    let choosingOurs: String?
    let choosingTheirs: String?
    let choosingBoth: String?
    let canKeepBoth: Bool?
    let joinedLines: [Int]?
    var testDescription: String { name }

    static func all() throws -> [Vector] {
      let bytes = try FileContent(contentsOf: projectRoot + "/Spec/merge-vectors.json").bytes()
      return try JSONDecoder().decode([Vector].self, from: Data(bytes))
    }
  }

  private func text(_ lines: some Sequence<String>) -> String { lines.map { $0 + "\n" }.joined() }

  @Test(arguments: try Vector.all()) func followsTheSpecification(vector: Vector) {
    let result = TextMerge(vector.base, vector.ours, vector.theirs)
    let swapped = TextMerge(vector.base, vector.theirs, vector.ours)
    #expect(result.conflicts.map { [$0.lowerBound, $0.upperBound] } == vector.conflicts ?? [])
    #expect(String(utf8: result.text(.ours)) == vector.merged ?? vector.choosingOurs)
    #expect(String(utf8: result.text(.theirs)) == vector.merged ?? vector.choosingTheirs)
    #expect(String(utf8: result.text(.both)) == vector.merged ?? vector.choosingBoth)
    #expect(result.canKeepBoth == vector.canKeepBoth ?? true && result.joinedLines == vector.joinedLines ?? [])
    #expect(swapped.text(.theirs) == result.text(.ours))
  }

  @Test func showsBothVersionsOfAClash() {
    let clashes = TextMerge("a\nb\nc\n", "a\nmine\nc\n", "a\nyours\nc\n").clashes
    #expect(clashes.map { [String(utf8: $0.ours), String(utf8: $0.theirs)] } == [["mine\n", "yours\n"]])
  }

  @Test(arguments: [false, true]) func mergesUTF16(isBigEndian: Bool) {
    func wide(_ text: String) -> [UInt8] {
      ("\u{FEFF}" + text).utf16.flatMap {
        withUnsafeBytes(of: isBigEndian ? $0.bigEndian : $0.littleEndian, Array.init)
      }
    }
    let result = TextMerge(base: wide("上\r\nb\r\n"), ours: wide("上 😀\r\nb\r\n"), theirs: wide("上\r\nb\r\nc\r\n"))
    #expect(result.isClean && result.text(.ours) == wide("上 😀\r\nb\r\nc\r\n"))
    let cut = TextMerge(base: wide("a\nb\n"), ours: wide("A\nb\n") + [0], theirs: wide("a\nB\n"))
    #expect(!cut.isClean && !cut.isText && cut.text(.theirs) == wide("a\nB\n"))
  }

  @Test func neverMixesALegacyEncodingWithUTF8() {
    let base: [UInt8] = [0xE9, 10]
    #expect(TextMerge(base: base, ours: [0xE0, 10] + base, theirs: base + [0xE8, 10]).isClean)
    #expect(!TextMerge(base: base, ours: Array("é\n".utf8), theirs: base + [0xE8, 10]).isClean)
  }

  @Test func editsToDifferentLinesAgreeWithAModel() {
    for seed in 0..<400 {
      var random = SeededGenerator(seed: seed)
      func phrase() -> String { (0..<3).map { _ in String(hex: random.bytes(3)) }.joined(separator: " ") }
      // The base, ours, theirs and what the merge should be.
      var files: [[String]] = [[], [], [], []]
      for _ in 0..<1 + random.below(12) {
        let (words, side) = (phrase(), 1 + random.below(2))
        var versions = [[String]](repeating: ["- [ ] " + words], count: 4)
        switch random.below(7) {
        case 0: (versions[side], versions[3]) = (["- [x] " + words], ["- [x] " + words])
        case 1: (versions[side], versions[3]) = ([], [])
        case 2:
          versions[side].insert("- [ ] " + phrase(), at: 0)
          versions[3] = versions[side]
        case 3:
          (versions[side], versions[3 - side]) = (["- [x] " + words], ["- [ ] \(words) soon"])
          versions[3] = ["- [x] \(words) soon"]
        default: break
        }
        files = zip(files, versions).map(+)
      }
      let result = TextMerge(text(files[0]), text(files[1]), text(files[2]))
      // A deletion beside an insertion looks like a rewrite, which is harmless while the other side left that line.
      #expect(result.isClean, "seed \(seed)")
      #expect(String(utf8: result.text(.ours)) == text(files[3]), "seed \(seed)")
    }
  }

  @Test func anyEditsMergeSymmetricallyAndLoseNoNewWord() {
    let stock = [
      "", "", "---", "- [ ] a", "- [x] a", "tags: [a, b]", "one two three", "# Title", "{", "}", "東京", "k: v",
    ]
    for seed in 0..<1000 {
      var random = SeededGenerator(seed: seed)
      let frontMatter = seed % 2 == 0 ? ["---", "id: 1", "url: a", "pinned: true", "---"] : []
      let base = frontMatter + (0..<random.below(10)).map { _ in random.pick(stock) }
      func edited(_ mark: String) -> String {
        var lines = base
        for count in 0..<random.below(7) {
          let place = random.below(lines.count + 1)
          switch place == lines.count ? random.below(2) : random.below(6) {
          case 0: lines.insert("\(mark)\(count)", at: place)
          case 1: lines.insert(random.pick(stock), at: place)
          case 2: lines.remove(at: place)
          case 3: lines[place] += " \(mark)\(count)"
          case 4: lines[place] = random.pick(stock)
          default: lines.insert(lines.remove(at: place), at: random.below(lines.count + 1))
          }
        }
        let ending = random.pick(["\n", "\n", "\r\n"])
        return lines.joined(separator: ending) + random.pick([ending, ending, ""])
      }
      let (ours, theirs) = (edited("ours"), edited("theirs"))
      let (result, swapped) = (TextMerge(text(base), ours, theirs), TextMerge(text(base), theirs, ours))
      let story: Comment = "seed \(seed): \([text(base), ours, theirs]) \([String(utf8: result.text(.both))])"
      #expect(result.isClean == swapped.isClean && result.text(.ours) == swapped.text(.theirs), story)
      #expect(result.clashes.count == result.conflicts.count)
      func newWords(_ text: String) -> [Substring] {
        text.split(whereSeparator: \.isWhitespace).filter { $0.hasPrefix("ours") || $0.hasPrefix("theirs") }.sorted()
      }
      if result.canKeepBoth {
        #expect(newWords(result.string(.both)) == newWords(ours + " " + theirs), story)
      } else {
        let kept = Set<Substring>(newWords(result.string(.both) + " " + result.string(.theirs)))
        #expect(kept.sorted() == newWords(ours + " " + theirs), story)
      }
      #expect(String(utf8: TextMerge(text(base), ours, text(base)).text(.theirs)) == ours)
    }
  }

  @Test func tickingEveryItemOfALongListKeepsAnInsertion() {
    let base = (0..<3000).map { "- [ ] item \($0)" }
    let ticked = (0..<3000).map { "- [x] item \($0)" }
    let extra = (0..<200).map { "- [ ] item \($0) b" }
    let result = TextMerge(text(base), text(ticked), text(extra + base.dropLast() + ["- [ ] item 2999 last"]))
    #expect(result.isClean)
    #expect(String(utf8: result.text(.ours)) == text(extra + ticked.dropLast() + ["- [x] item 2999 last"]))
  }
}
