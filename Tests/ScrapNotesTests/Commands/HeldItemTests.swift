struct HeldItemTests {
  private let calls = "- [ ] call\n- [ ] call\n- [ ] call\n"

  @Test func aHeldItemFollowsWhatCommandsDidToItsList() throws {
    let items = try readNote(calls).checklist.items
    let files = try edited(
      ["A.md": calls], by: RemoveItems([items[0]], from: "A.md"), CheckItems([items[1]], in: "A.md"),
      AppendText("end", to: ["A.md"]), RewordItem(items[2], in: "A.md", to: "write"),
      ReorderItem(items[2], in: "A.md", to: 1))
    #expect(files["A.md"] == "- [ ] write\n- [x] call\n\nend\n")
    let removal = RemoveItems([items[0]], from: "A.md")
    #expect(errorCode { try edited(["A.md": calls], by: removal, removal) } == .conflict)
  }

  @Test func equalLinesThatAnotherProgramChangedThrow() throws {
    let second = try readNote(calls).checklist.items[1]
    #expect(errorCode { try edited("- [ ] call\n- [ ] call\n", by: CheckItems([second], in: "A.md")) } == .conflict)
    #expect(errorCode { try edited("- [ ] write\n", by: CheckItems([second], in: "A.md")) } == .notFound)
  }

  @Test(arguments: [
    ["# Mon\n- [ ] call\n", "# Tue\n- [?] call\n# Wed\n- [ ] call\n"],
    ["- [ ] call\n  Ann\n", "- [?] call\n  Bob\n- [ ] call\n  Cy\n"],
    ["- [ ] call\n", "- [ ] eat\n- [?] call\n- [ ] nap\n- [ ] call\n"],
  ])
  func surroundingsTellEqualLinesApart(parts: [String]) throws {
    let rest = parts[1].replacing("?", with: " ")
    let calls = try readNote(parts[0] + rest).checklist.items.filter { $0.title == "call" }
    #expect(try edited(rest, by: CheckItems([calls[1]], in: "A.md")) == parts[1].replacing("?", with: "x"))
    #expect(errorCode { try edited(rest, by: CheckItems([calls[0]], in: "A.md")) } == .conflict)
  }

  @Test func idsAreKeptAcrossRewordingMovingAndRenaming() throws {
    let old = try readNote("- [ ] a\n- [ ] b\n- [ ] c\n").checklist
    let ids = old.items.map(\.id)
    #expect(try readNote("- [ ] a\n- [x] bee\n- [ ] c\n").checklist.keepingIDs(of: old).items.map(\.id) == ids)
    let moved = try readNote("- [ ] c\n- [ ] a\n- [ ] b\n", at: "B.md").checklist.keepingIDs(of: old)
    #expect(moved.items.map(\.id) == [ids[2], ids[0], ids[1]])
  }

  @Test func aListWithKeptIDsHasNoneTwiceAndCanBeSaved() throws {
    let text = "- [ ] b\n  details\n- [ ] a\n"
    let reworded = try readNote("- [ ] b\n").checklist.keepingIDs(of: readNote("- [ ] a\n").checklist)
    var list = try readNote(text).checklist.keepingIDs(of: reworded)
    #expect(list.items[0].id == reworded.items[0].id && list.items[0].id != list.items[1].id)
    list.items[0].isChecked = true
    let decoded = try JSONDecoder().decode(Checklist.self, from: JSONEncoder().encode(list))
    for list in [list, decoded] {
      #expect(try edited(text, by: SaveChecklist(list)) == "- [x] b\n  details\n- [ ] a\n")
    }
  }
}
