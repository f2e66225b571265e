@testable import ScrapDocument

/// What is read from a small part of history must be what all of it would give.
@Suite struct ShortcutTests {
  private static let names: [TreePath] = ["a.md", "b.md", "Sub/c.md"]

  /// Mostly edits between a few texts, so that states recur, with some moves, deletions, undos and outside edits.
  private func act(on trip: HistoryFixture, using random: inout SeededGenerator) throws {
    let (path, other) = (Self.names[random.below(3)], Self.names[random.below(3)])
    let text = "text \(random.below(5))\n"
    switch random.below(16) {
    case 0: _ = try? trip.document.perform("Move") { try $0.move(path, to: other) }
    case 1: _ = try? trip.document.perform("Delete") { try $0.remove(path) }
    case 2...4: _ = try? trip.document.undo(1 + random.below(2))
    case 5, 6: _ = try? trip.document.redo()
    case 7, 8: try trip.outside(text, to: path)
    default:
      try trip.document.perform("Edit", coalescing: ["typing", nil][random.below(2)]) { try $0.write(text, to: path) }
    }
  }

  @Test(arguments: 0..<6)
  func oneFileAndANetChangeAreAsTheyWere(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let trip = try HistoryFixture(["a.md": "first\n", "b.md": "second\n"])
    var states = [(moment: Moment.start, texts: try trip.texts())]
    for _ in 0..<30 {
      try act(on: trip, using: &random)
      guard let step = try trip.document.history(limit: 1).steps.first else { continue }
      states.append((.step(step.id), try trip.texts()))
    }
    for (moment, texts) in states {
      for path in Self.names {
        let found = try trip.document.withTransaction {
          try $0.files(at: moment, only: path).entry(at: path)?.content?.bytes()
        }
        #expect(found.map { String(utf8: $0) } == texts[path])
      }
      let end = states[random.below(states.count)]
      var result = texts
      let edits = try trip.document.differences(from: moment, to: end.moment).map(\.edit)
      for before in edits.compactMap(\.before) {
        #expect(try result.removeValue(forKey: before.path) == before.text().map { String(utf8: $0) })
      }
      for after in edits.compactMap(\.after) { result[after.path] = try after.text().map { String(utf8: $0) } }
      #expect(result == end.texts)
    }
  }

  @Test func aFileThatWasOnlyEditedCostsItsNeighbouringChanges() throws {
    let trip = try HistoryFixture(["a.md": "0\n"])
    let steps = try trip.document.batch { try (1...50).map { try trip.write("\($0)\n", to: "a.md") } }
    func versionCount() throws -> Int {
      try trip.document.withTransaction {
        try $0.fileHistories.histories(of: ["a.md"], at: [$0.moments.viewpoint(of: .step(steps[20].id))]).graph.versions
          .count
      }
    }
    #expect(try versionCount() == 3)
    try trip.perform { try $0.move("a.md", to: "b.md") }
    #expect(try versionCount() > 50)
  }

  @Test(arguments: 0..<4)
  func undoStandsWhereANewIndexFindsIt(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let trip = try HistoryFixture()
    func stacks(of document: Document) throws -> [[[Step.ID]]] {
      try document.withTransaction { transaction in
        try [.undoable, .redoable].map { try transaction.undoing.turns($0, count: 100).map { $0.map(\.id) } }
      }
    }
    var depths: Set<Int> = []
    for _ in 0..<40 {
      try act(on: trip, using: &random)
      let kept = try stacks(of: trip.document)
      #expect(try kept == stacks(of: trip.open(usesCache: false)))
      depths.insert(kept[1].count)
    }
    #expect(depths.count > 1)
  }
}
