import Testing

@Suite struct NoteNameTests {
  static let id = "0a1b2c3d-0000-4000-8000-000000000001"
  let notebook: Notebook

  init() throws {
    notebook = try Notebook(texts: [
      "Café.md": "", "plan.md": "", "Old/Plan.md": "", "a.md": "# Night train\n", "b.md": "---\nid: \(Self.id)\n---\n",
      "Old/Same.md": "", "New/Same.md": "", "c.md": "# old/plan.md\n",
    ])
  }

  @Test(arguments: [
    ("plan.md", "plan.md"), ("OLD/PLAN.MD", "Old/Plan.md"), ("old/plan.md", "Old/Plan.md"), ("Old/Plan", "Old/Plan.md"),
    ("CAFE\u{301}", "Café.md"), ("night TRAIN", "a.md"), ("a", "a.md"), ("0A1B2C3D", "b.md"), (id, "b.md"),
  ])
  func theFirstRuleThatMatchesWins(name: String, path: String) throws {
    #expect(try notebook.note(named: name).path == TreePath(path))
  }

  @Test(arguments: ["0a1b2c3", "Night", "Cafe", "", "../a.md", "manifest.json"])
  func nothingElseMatches(name: String) {
    #expect(#expect(throws: ScrapError.self) { try notebook.note(named: name) }?.code == .notFound)
  }

  @Test func anAmbiguousNameListsTheCandidates() {
    let error = #expect(throws: ScrapError.self) { try notebook.note(named: "same") }
    #expect(error?.description == "\"same\" could be 2 notes: New/Same.md, Old/Same.md")
  }

  @Test func aPrefixWorksOnlyWhereItIsAllowed() throws {
    #expect(try notebook.find { try $0.path(named: "nig", allowsPrefix: true) } == "a.md")
    #expect(#expect(throws: ScrapError.self) { try notebook.note(named: "nig") }?.hint == "did you mean \"a.md\"?")
  }

  @Test func aDuplicateGetsAnIDOfItsOwn() throws {
    try notebook.document.perform("Copy") { try $0.write($0.content(at: "b.md"), to: "copy.md") }
    let notes = try ["b.md", "copy.md"].map(notebook.note(named:))
    #expect(notes[0].id.description == Self.id && notes[1].id != notes[0].id)
    #expect(try notes.map { try notebook.path(ofNoteNamed: $0.id.description) } == ["b.md", "copy.md"])
  }

  @Test func aDerivedIDSurvivesRenames() throws {
    let id = try notebook.note(named: "Café").id
    try notebook.perform(RenameNote("Café.md", to: "Tea"))
    try notebook.perform(MoveNotes(["Tea.md"], to: "Drinks"))
    #expect(try notebook.path(ofNoteNamed: id.description) == "Drinks/Tea.md")
  }

  @Test func historyKnowsADeletedNoteByItsTitle() throws {
    try notebook.perform(DeleteNotes(["a.md"]))
    #expect(try notebook.find { try $0.presentOrLastPath(named: "Night train") } == "a.md")
    #expect(throws: ScrapError.self) { try notebook.path(ofNoteNamed: "Night train") }
  }

  @Test func historyKnowsANoteByAFormerName() throws {
    try notebook.perform(RenameNote("Café.md", to: "Tea"))
    #expect(try notebook.find { try $0.presentOrLastPath(named: "café") } == "Tea.md")
  }

  @Test func historyKnowsANoteThatWasDeletedBeforeThisMachineSawIt() throws {
    let scratch = try Scratch()
    try Notebook(at: scratch["Doc"]).perform(NewNote(title: "Secret"))
    try Disk.removeFile(scratch["Doc/Secret.md"])
    #expect(try Notebook(at: scratch["Doc"]).find { try $0.presentOrLastPath(named: "secret") } == "Secret.md")
  }
}
