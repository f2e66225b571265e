import Testing

@Suite struct FuzzTests {
  private let rounds = ProcessInfo.processInfo.environment["FUZZ_ROUNDS"].flatMap { Int($0) } ?? 60

  @Test(arguments: FuzzTarget.all)
  func damagedInputIsReadOrRefused(target: FuzzTarget) throws {
    let seeds = try target.seeds()
    for seed in seeds { #expect(try target.run(seed), "a seed is refused: \(String(utf8: seed).debugDescription)") }
    var random = SeededGenerator(seed: 8)
    for _ in 0..<rounds {
      var bytes = random.pick(seeds)
      for _ in 0...random.below(3) {
        let start = random.below(bytes.count + 1)
        let copied = Array(bytes.dropFirst(random.below(bytes.count + 1)).prefix(random.below(40)))
        let patch = random.pick([[], random.bytes(2), copied])
        bytes.replaceSubrange(bytes[start...].prefix(random.pick([patch.count, random.below(8)])).indices, with: patch)
      }
      #expect(throws: Never.self, "\(String(hex: bytes))") { try target.run(bytes) }
    }
  }
}
