struct SaveAgainTests {
  @Test func aValueThatIsSavedAgainWritesOnlyWhatIsNew() throws {
    let notebook = try Notebook(texts: ["A.md": "top\n\nhello\n"])
    var note = try notebook.note(at: "A.md")
    var top = "top"
    for text in ["hello wor", "hello world", "hello", "bye"] {
      note.body = "top\n\n\(text)\n"
      try notebook.perform(SaveNote(note))
      #expect(try notebook.note(at: "A.md").body == "\(top)\n\n\(text)\n")
      try notebook.perform(ReplaceText(top, with: top + "s", in: ["A.md"]))
      top += "s"
    }
    #expect(try notebook.perform(SaveNote(note)) == nil)
  }

  @Test func tagsFlagsAndItemsCanBeTakenBack() throws {
    let notebook = try Notebook(texts: ["A.md": "- [ ] tea\n"])
    var note = try notebook.note(at: "A.md")
    note.isPinned = true
    note.tags = ["x"]
    note.checklist.items.append(Checklist.Item(title: "mi"))
    try notebook.perform(SaveNote(note))
    note.isPinned = false
    note.tags = []
    note.checklist.items[1].title = "milk"
    try notebook.perform(SaveNote(note))
    let saved = try notebook.note(at: "A.md")
    #expect(!saved.isPinned && saved.tags.isEmpty && saved.body == "- [ ] tea\n- [ ] milk\n")
    var list = saved.checklist
    for isChecked in [true, false] {
      list.items[0].isChecked = isChecked
      #expect(try notebook.perform(SaveChecklist(list)) != nil)
    }
  }

  @Test func copiesOfOneReadingAreIndependentEdits() throws {
    let notebook = try Notebook(texts: ["A.md": "one\n\ntwo\n"])
    let original = try notebook.note(at: "A.md")
    for body in ["1\n\ntwo\n", "one\n\n2\n"] {
      var copy = original
      copy.body = body
      try notebook.perform(SaveNote(copy))
    }
    #expect(try notebook.note(at: "A.md").body == "1\n\n2\n")
  }

  @Test func aSaveThatNeverReachedTheNoteDoesNotCount() throws {
    let notebook = try Notebook(texts: ["A.md": "one\n\ntwo\n\nthree\n"])
    var note = try notebook.note(at: "A.md")
    note.body = "1\n\ntwo\n\nthree\n"
    _ = try notebook.document.preview { try notebook.perform(SaveNote(note)) }
    try notebook.perform(ReplaceText("three", with: "3", in: ["A.md"]))
    note.body = "1\n\n2\n\nthree\n"
    try notebook.perform(SaveNote(note))
    #expect(try notebook.note(at: "A.md").body == "1\n\n2\n\n3\n")
  }

  @Test func anOlderCopyIsRefusedAfterANewerOne() throws {
    let notebook = try Notebook(texts: ["A.md": "hello\n"])
    var note = try notebook.note(at: "A.md")
    note.body = "hello wor\n"
    let older = note
    note.body = "hello world\n"
    try notebook.perform(SaveNote(note))
    #expect(errorCode { try notebook.perform(SaveNote(older)) as Any } == .conflict)
  }
}
