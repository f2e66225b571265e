@testable import ScrapInterchange

struct SimplenoteAndPinboardTests {
  @Test func simplenoteArrivesOnceFromItsJSON() throws {
    let imported = try Imported([
      "source/notes.json": SampleExport.simplenote, "trash/Gone.txt": "Gone\nand changed", "Mine.txt": "not a copy",
      "Todo.txt": "Shop\r\n\r\n2*3*4\r\nnext\r\n- [x] milk\r\n- [ ] oats\r\n\r\nTags:\r\n  a, b",
    ])
    #expect(try imported.paths == ["Mine.txt", "Plan.md", "Shop.md"])
    let shop = try imported.note("Shop.md")
    #expect(shop.body == "# Shop\n\n2\\*3\\*4  \nnext\n- [x] milk\n- [ ] oats\n")
    #expect(shop.tags == ["a", "b"] && shop.isPinned && shop.created.iso8601 == "2019-09-21T17:43:30Z")
    #expect(try imported.note("Plan.md").body == "# Plan\n**See** [it](Shop.md)\n")
    #expect(
      imported.causes == [
        Cause.differs(from: "source/notes.json"), Cause.dropped(Dropped.field("collaboratorEmails")), Cause.trashed,
      ])
  }

  @Test func pinboardKeepsItsMarks() throws {
    let imported = try Imported("pins.json", SampleExport.pinboard)
    #expect(
      try imported.texts["Loan.md"]?.textLines.dropFirst(2).joined(separator: "\n") == """
        created: 2018-03-02T21:37:18Z
        url: https://a.example/
        tags: [money, home]
        private: true
        toread: true
        ---
        # Loan

        one\u{20}\u{20}
        two *

        """)
    #expect(try imported.texts["b.example.md"]?.containsBytes("private") == false)
    #expect(imported.causes == [Cause.dropped(Dropped.field("stars")), Cause.noAddress])
  }
}
