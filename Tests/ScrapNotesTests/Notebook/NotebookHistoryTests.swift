@Suite struct NotebookHistoryTests {
  private let scratch: Scratch
  private let notebook: Notebook

  init() throws {
    scratch = try Scratch()
    var options = Document.Options()
    options.cacheFolder = scratch["cache"]
    notebook = try Notebook(at: scratch["Trip.scrap"], options: options)
  }

  @discardableResult
  private func write(_ texts: [TreePath: String]) throws -> Step {
    try #require(try notebook.document.perform("Write") { for (path, text) in texts { try $0.write(text, to: path) } })
  }

  private func texts(at moment: Moment? = nil) throws -> [TreePath: String] {
    try notebook.document.read(at: moment) { try $0.texts() }
  }

  @Test func aRenamedAndDeletedNoteComesBackAloneWithItsAttachment() throws {
    let first = try write(["A.md": "![](attachments/a.png)\n", "attachments/a.png": "picture", "Other.md": "one\n"])
    try write(["Other.md": "two\n"])
    try notebook.perform(RenameNote("A.md", to: "B"))
    try notebook.perform(DeleteNotes(["B.md"]))
    #expect(try texts() == ["Other.md": "two\n"])
    try notebook.restore("B.md", to: .step(first.id))
    #expect(try texts() == ["A.md": "![](attachments/a.png)\n", "attachments/a.png": "picture", "Other.md": "two\n"])
    #expect(throws: ScrapError.self) { try notebook.restore("A.md", to: .start) }
  }

  @Test func aDeletedNoteIsRestoredWithoutTouchingTheOneThatTookItsOldName() throws {
    let first = try write(["A.md": "first\n"])
    try notebook.document.perform("Move") { try $0.move("A.md", to: "B.md") }
    try notebook.perform(DeleteNotes(["B.md"]))
    try write(["A.md": "second\n"])
    try notebook.restore("B.md", to: .step(first.id))
    #expect(try texts() == ["A 2.md": "first\n", "A.md": "second\n"])
  }

  @Test func aNoteIsStillItselfAfterItWasDeletedAndCameBack() throws {
    let first = try write(["A.md": "first\n"])
    try notebook.perform(RenameNote("A.md", to: "B"))
    try notebook.perform(DeleteNotes(["B.md"]))
    try notebook.document.undo()
    try notebook.restore("B.md", to: .step(first.id))
    #expect(try texts() == ["A.md": "first\n"])
  }

  @Test func aNoteThatDidNotExistThenIsNotMistakenForAnother() throws {
    let first = try write(["A.md": "first\n"])
    try notebook.document.perform("Move") { try $0.move("A.md", to: "B.md") }
    try write(["A.md": "second\n"])
    #expect(throws: ScrapError.self) { try notebook.restore("A.md", to: .step(first.id)) }
  }

  @Test func aNoteIsRestoredWithoutTheOneThatItTradedNamesWith() throws {
    let first = try write(["A.md": "first\n", "B.md": "second\n"])
    try notebook.document.perform("Shift") {
      try $0.move("B.md", to: "C.md")
      try $0.move("A.md", to: "B.md")
    }
    try notebook.restore("B.md", to: .step(first.id))
    #expect(try texts() == ["A.md": "first\n", "C.md": "second\n"])
  }

  @Test func forgettingTakesTheAttachmentsThatOnlyItUsedAndTheSearchIndex() throws {
    try write(["Other.md": "![](attachments/shared.png)\n", "attachments/shared.png": "shared"])
    try write([
      "Zanzibar.md": "hunter2 ![](attachments/own.png) ![](attachments/shared.png)\n", "attachments/own.png": "visa",
    ])
    #expect(try notebook.search(Query("hunter2")).count == 1)
    try notebook.perform(DeleteNotes(["Zanzibar.md"]))
    try notebook.perform(DeleteNotes(["Other.md"]))
    #expect(try notebook.forget("Zanzibar.md").count == 2)
    let everything = try FileTree(contentsOf: scratch.root).snapshot().values
    for word in ["hunter2", "Zanzibar", "own.png", "visa"] {
      #expect(!everything.contains { $0.firstOffset(of: Bytes(word.utf8)) != nil })
    }
    try notebook.document.undo()
    #expect(try texts() == ["Other.md": "![](attachments/shared.png)\n", "attachments/shared.png": "shared"])
  }
}
