@testable import ScrapDocument

/// A text is read without verifying its piece, and the index does not notice damage to a piece that it knows.
@Suite struct DamagedRowTests {
  private static let digest = Digest(of: Bytes("secret\n".utf8))

  /// Two steps, both of whose pieces hold the text between them.
  private func trip() throws -> (trip: HistoryFixture, steps: [Step]) {
    let trip = try HistoryFixture(["a.md": "one\n"])
    return (trip, try ["secret\n", "three\n"].map { try trip.write($0, to: "a.md") })
  }

  /// Flips a bit at an offset in the row of that text, in a step's piece.
  private func damage(_ trip: HistoryFixture, pieceOf step: Step, at offset: Int) throws {
    let path = try #require(try trip.document.withTransaction { try $0.recorder.history.holders(of: step.id).first })
    try trip.outside { files in
      var bytes = try files.bytes(at: path)
      let mask = Piece.Mask(key: Bytes(bytes[16..<20]))
      mask.apply(to: &bytes)
      bytes[try #require(bytes.firstOffset(of: Self.digest.bytes)) + offset] ^= 1
      mask.apply(to: &bytes)
      try files.write(FileContent(bytes), to: path)
    }
  }

  @Test(arguments: [0, Digest.byteCount + 4])
  func anotherPiecesCopyStandsIn(offset: Int) throws {
    let (trip, steps) = try trip()
    try damage(trip, pieceOf: steps[1], at: offset)
    try trip.document.undo()
    #expect(try trip.texts()["a.md"] == "secret\n")
  }

  @Test func mergingAndForgettingRefuse() throws {
    let (trip, steps) = try trip()
    let copy = try Document(inMemory: FileTree(["a.md": "one\n"]), manifest: trip.document.manifest)
    for step in steps { try damage(trip, pieceOf: step, at: 0) }
    let failure = #expect(throws: ScrapError.self) { try copy.merge(trip.document) }
    #expect(failure?.description.contains("checksum") == true)
    let refusal = try trip.refusal { document in
      try document.withTransaction {
        try $0.forgetting.forget(names: { _ in false }, contents: { try $0.text() == Bytes("secret\n".utf8) })
      }
    }
    #expect(refusal.code == .damaged)

    try trip.reopen(usesCache: false)
    try trip.document.forget(["a.md"])
    #expect(trip.warnings.take().count { $0.contains("may still hold what is forgotten") } == 2)
  }
}
