struct SaveTests {
  private let text = "---\nurl: 'http://a' # c\ntags: [x, y]\n---\n# A\n\none two\n\n- [ ] tea\n- [ ] milk\n"

  @Test func savesOnlyWhatWasChangedAroundLaterEdits() throws {
    var bookmark = try Bookmark(readNote(text))
    (bookmark.url, bookmark.tags, bookmark.title, bookmark.note.isPinned) = ("http://b", ["y", "z"], "B", true)
    bookmark.note.body += "\nend\n"
    bookmark.note.checklist.items[0].isChecked = true
    let files = try edited(
      ["A.md": text, "C.md": "[[A]]"], by: ReplaceText("tea", with: "rum", in: ["A.md"]),
      TagNotes(["A.md"], with: ["w"]),
      SaveNote(bookmark))
    let saved =
      "---\nurl: 'http://b' # c\ntags: [y, w, z]\npinned: true\n---\n# B\n\none two\n\n- [x] rum\n- [ ] milk\n\nend\n"
    #expect(files == ["B.md": saved, "C.md": "[[B]]"])
  }

  @Test func clashingChangesConflict() throws {
    var note = try readNote("one\n")
    note.body = "two\n"
    #expect(errorCode { try edited("three\n", by: SaveNote(note)) } == .conflict)
    note = try readNote(text)
    note.title = "B"
    #expect(errorCode { try edited("# C\n", by: SaveNote(note)) } == .conflict)
    #expect(errorCode { try edited("---\nid: b\n---\n", by: SaveNote(readNote("---\nid: a\n---\n"))) } == .conflict)
  }

  @Test func aDecodedNoteIsSavedUnlessItsFileChanged() throws {
    let original = try readNote(text)
    var note = try JSONDecoder().decode(Note.self, from: JSONEncoder().encode(original))
    #expect(note == original)
    note.checklist.items.removeLast()
    #expect(try edited(text, by: SaveNote(note)) + "- [ ] milk\n" == text)
    #expect(errorCode { try edited(text + "more\n", by: SaveNote(note)) } == .conflict)
  }

  @Test func theChildrenOfARemovedItemTakeItsPlace() throws {
    let text = "- [x] a\n  - [ ] b\n    - [ ] c\n- [ ] d\n"
    var list = try readNote(text).checklist
    list.items.removeAll(where: \.isChecked)
    #expect(try edited(text, by: SaveChecklist(list)) == "- [ ] b\n  - [ ] c\n- [ ] d\n")
  }
}
