import ScrapFiles

@Suite struct DeltaTests {
  @Test func rebuildsAnyTarget() {
    for seed in 0..<500 {
      var random = SeededGenerator(seed: seed)
      let base = random.bytes(random.below(600)).map { $0 % (seed % 2 == 0 ? 2 : 255) }
      var target = base
      for _ in 0..<random.below(5) {
        let start = random.below(target.count + 1)
        let piece = random.pick([random.bytes(random.below(30)), Array(base.suffix(random.below(200)))])
        target.replaceSubrange(start..<min(start + random.below(50), target.count), with: piece)
      }
      #expect(Delta.apply(Delta.encode(target, from: base), to: base, size: target.count) == target, "seed \(seed)")
    }
  }

  @Test func sizeFollowsTheChange() {
    func list(_ isTicked: (Int) -> Bool) -> [UInt8] {
      (0..<3000).flatMap { "- [\(isTicked($0) ? "x" : " ")] one more thing to pack, number \($0)\n".utf8 }
    }
    let base = list { _ in false }
    #expect(Delta.encode(list { $0 == 1500 }, from: base).count <= 12)
    #expect(Delta.encode(list { $0 % 30 == 0 }, from: base).count <= 100 * 8)
    #expect(Delta.encode(Array(base[50_000...] + base[..<50_000]), from: base).count <= 40)
  }

  @Test func readsTheExampleOfTheSpecification() {
    let delta: [UInt8] = [0x07, 0x00, 0x02, 0x78, 0x0D, 0x02]
    #expect(Delta.apply(delta, to: Array("- [ ] tea\n".utf8), size: 10) == Array("- [x] tea\n".utf8))
  }

  @Test func refusesWhatIsUnsoundOrOfAnotherSize() {
    let base = Array("abcd".utf8)
    let unsound: [[UInt8]] = [
      [0x0B, 0], [0x09, 1], [0x09, 2], [0x09], [0x08, 1], [0x80], [0, 9, 0], .init(repeating: 255, count: 12),
    ]
    for delta in unsound { #expect((0...6).allSatisfy { Delta.apply(delta, to: base, size: $0) == nil }) }
    for size in [-1, 3, 5, .max] { #expect(Delta.apply([0x09, 0], to: base, size: size) == nil) }
  }
}
