@testable import ScrapDocument

@Suite struct HistoryCostTests {
  @Test func historyGrowsWithTheChangeAndIsBundled() throws {
    var random = SeededGenerator(seed: 1)
    let start = (0..<1500).map { _ in String(hex: random.bytes(32)) + "\n" }.joined()
    let trip = try HistoryFixture(["Log.md": start])
    var text = start
    for count in 1...128 {
      text += "entry \(count)\n"
      try trip.write(text, to: "Log.md")
    }
    // The text deflates to about 55 KB.
    #expect(try trip.historySize() < 2 * 55_000)
    try trip.reopen()
    try trip.document.undo(128)
    #expect(try trip.texts() == ["Log.md": start])
  }

  @Test(arguments: [0, 5]) func longChainsOfVersionsShareOneWholeText(returnsEvery: Int) throws {
    var random = SeededGenerator(seed: 5)
    var texts = [Bytes(String(hex: random.bytes(1000)).utf8)]
    var builder = PieceBuilder()
    for count in 1...600 {
      let returns = returnsEvery > 0 && count % returnsEvery == 0
      let (before, after) = (texts[count - 1], returns ? texts[count - 2] : texts[count - 1] + Bytes("\(count)".utf8))
      texts.append(after)
      try builder.add(before: (Digest(of: before), before), after: (Digest(of: after), after))
    }
    let piece = try piece(from: builder)
    #expect(piece.rows.count { $0.base == nil } == 1)
    #expect(try Set(piece.rows.indices.map(piece.text)) == Set(texts))
  }

  @Test func aTextThatChangesWhollyOverTimeIsStoredWholeAgain() throws {
    var random = SeededGenerator(seed: 6)
    var texts = [random.bytes(800)]
    var halves = [PieceBuilder(), PieceBuilder()]
    for count in 0..<128 {
      let (before, after) = (texts[count], texts[count].dropFirst(100) + random.bytes(100) as Bytes)
      texts.append(after)
      try halves[count / 64].add(before: (Digest(of: before), before), after: (Digest(of: after), after))
    }
    var bundle = PieceBuilder()
    for half in halves { try bundle.absorb(piece(from: half)) }
    let piece = try piece(from: bundle)
    #expect(try Set(piece.rows.indices.map(piece.text)) == Set(texts))
  }

  @Test func stepsThatOnlyReadingRecordsAreBundledToo() throws {
    let machine = try Machine(["A.md": "0\n"])
    for count in 1...16 {
      try machine.editByHand(String(repeating: "line\n", count: count), at: "A.md")
      #expect(try machine.steps.count == count)
    }
    #expect(try machine.allFiles.keys.count { $0.extension == "steps" } == 1)
  }

  private func piece(from builder: PieceBuilder) throws -> Piece {
    var files = FileTree()
    try files.set(builder.entry(options: FileOptions()), at: "a.steps")
    return try Piece(at: "a.steps", in: files)
  }

  @Test func bundlingDoesNotSpreadDamageToOtherSteps() throws {
    var random = SeededGenerator(seed: 4)
    let start = String(hex: random.bytes(2000)) + "\n"
    let trip = try HistoryFixture(["Log.md": start], as: .directory)
    let steps = try (1...14).map { try trip.write(start + "entry \($0)\n", to: "Log.md") }
    let sound = try trip.historyFiles().map(\.path)
    try trip.write(start + "entry 15\n", to: "Log.md")
    let piece = try #require(try trip.historyFiles().first { !sound.contains($0.path) })
    var bytes = try #require(try piece.entry.content?.bytes())
    bytes[bytes.count - 100] ^= 1
    try trip.outside { try $0.write(FileContent(bytes), to: piece.path) }
    try trip.write(start + "entry 16\n", to: "Log.md")
    let difference = try #require(try trip.document.differences(in: steps[0].id).first)
    #expect(try difference.oldEntry?.content?.bytes() == Bytes(start.utf8))
  }

  @Test func bundlesOfBundlesKeepEveryVersion() throws {
    var random = SeededGenerator(seed: 2)
    let start = String(hex: random.bytes(500)) + "\n"
    let trip = try HistoryFixture(["Log.md": start])
    let steps = try (1...256).map { try trip.write(start + "entry \($0)\n", to: "Log.md") }
    let pieces = try trip.pieces()
    #expect(pieces.map(\.lines.count) == [256])
    #expect(Set(pieces.flatMap(\.texts)).count == 257)
    #expect(try trip.historySize() < 256 * 300)
    #expect(try trip.document.read(at: .step(steps[9].id)) { try $0.text(at: "Log.md") } == start + "entry 10\n")
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func anAttachmentIsStoredOnceAndOnlyWhenItGoes(form: HistoryFixture.Form) throws {
    var random = SeededGenerator(seed: 3)
    let (trip, film) = (try HistoryFixture(as: form), random.bytes(100_000))
    try trip.perform { try $0.write(FileContent(film), to: "attachments/film") }
    try trip.perform { try $0.move("attachments/film", to: "attachments/movie") }
    #expect(try trip.historySize() < 2000)
    for _ in 0..<3 {
      try trip.document.undo(2)
      try trip.document.redo(2)
    }
    #expect(try (100_000..<110_000).contains(trip.historySize()))
    #expect(try trip.stored { try $0.bytes(at: "attachments/movie") } == film)
  }

  @Test func anEditAndAnUndoCostTheSameInALargeDocumentWithALongHistory() throws {
    func calls(notes: Int, steps: Int) throws -> [Int] {
      let texts = (0..<notes).map { (TreePath("Folder \($0 % 10)/\($0).md"), "note \($0)\n") }
      let trip = try HistoryFixture(Dictionary(uniqueKeysWithValues: texts), as: .directory)
      try trip.document.batch { for count in 0..<steps { try trip.write("\(count)\n", to: texts[count % notes].0) } }
      let calls = HistoryFixture.Recorder<SystemCall>()
      return try [{ try trip.write("edited\n", to: texts[0].0) }, { try trip.document.undo()[0] }].map { action in
        _ = try calls.intercepting {
          try trip.reopen()
          return try action()
        }
        return calls.take().count
      }
    }
    let small = try calls(notes: 2, steps: 1)
    #expect(small.allSatisfy { $0 > 0 })
    #expect(try calls(notes: 1000, steps: 300) == small)
  }
}
