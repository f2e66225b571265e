import Testing

@Suite struct NotebookTests {
  @Test func backlinksAreTheLinksThatReallyLeadThere() throws {
    let notebook = try Notebook(texts: [
      "Plan.md": "", "Old/Plan.md": "", "a.md": "[[Plan#Day|the plan]] `[[Plan]]`", "b.md": "[old](Old/Plan.md)",
      "Old/c.md": "[up](../Plan.md)",
    ])
    #expect(try notebook.backlinks(to: "Plan.md").map(\.link.text) == ["up", "the plan"])
    try notebook.perform(RenameNote("Plan.md", to: "Route"))
    #expect(try notebook.backlinks(to: "Route.md").map(\.note) == ["Old/c.md", "a.md"])
    #expect(try notebook.backlinks(to: "Old/Plan.md").map(\.note) == ["b.md"])
  }

  @Test func tagsThatDifferInCaseAreCountedTogether() throws {
    let tags = try Notebook(texts: ["a.md": "#Trip #food", "b.md": "#trip"]).tags()
    #expect(tags.map { "\($0.name) \($0.count)" } == ["food 1", "Trip 2"])
  }

  @Test func savingAChangedNoteIsOneStep() throws {
    let texts: [TreePath: String] = ["Packing.md": "- [ ] passport\r\n", "a.md": "[[Packing]]"]
    let notebook = try Notebook(texts: texts)
    var note = try notebook.note(named: "Packing")
    #expect(try notebook.perform(SaveNote(note)) == nil)
    (note.title, note.tags, note.checklist.items[0].isChecked) = ("Bags", ["trip"], true)
    try notebook.perform(SaveNote(note))
    #expect(try notebook.paths("tag:trip -is:open") == ["Bags.md"] && notebook.backlinks(to: "Bags.md").count == 1)
    #expect(try notebook.document.undo(5).count == 1)
    #expect(try notebook.document.read { try $0.texts() } == texts)
  }
}
