struct NoteCommandTests {
  @Test func newNotesAreNumberedAndKeepTheirTitles() throws {
    let last = NewNote(title: "list", text: "a", in: "trips/")
    let files = try FileTree(
      edited(["Trips/List.md": ""], by: NewNote(), NewNote(), NewNote(text: "# From text"), last))
    #expect(
      try files.texts().keys.sorted() == [
        "From text.md", "New Note 2.md", "New Note.md", "Trips/List.md", "Trips/list 2.md",
      ])
    let note = try Note(at: "Trips/list 2.md", in: files)
    #expect((note.id, note.title, note.body) == (last.id, "list", "# list\n\na\n"))
    for folder: TreePath in ["..", ".git", "Attachments/a"] {
      #expect(errorCode { try edited("", by: NewNote(in: folder)) } == .invalid)
    }
  }

  @Test(arguments: [
    ("a", "b\nc", "a\nb\nc\n"), ("a\r\n", "b\nc", "a\r\nb\r\nc\r\n"), ("- a\n", "b", "- a\n\nb\n"),
    ("- a\n", "- b", "- a\n- b\n"),
    ("> a", "b", "> a\n\nb\n"), ("a\n", "---", "a\n\n---\n"), ("", "---\nid: x\n---", "---\n---\n---\nid: x\n---\n"),
  ])
  func appendedTextStandsOnItsOwn(before: String, text: String, after: String) throws {
    #expect(try edited(before, by: AppendText(text, to: ["A.md"])) == after)
  }

  @Test func writingAndReplacingSpareTheFrontMatter() throws {
    let text = "---\na: a\n---\na a\n"
    #expect(try edited(text, by: WriteText("b", to: ["A.md"])) == "---\na: a\n---\nb\n")
    #expect(try edited(text, by: ReplaceText("a", with: "aa", in: ["A.md"])) == "---\na: a\n---\naa aa\n")
    #expect(errorCode { try edited(text, by: ReplaceText("z", with: "", in: ["A.md"])) } == .notFound)
  }

  @Test func anEditThatChangesNothingTouchesNothing() throws {
    var files = FileTree(over: try FileTree(["A.md": "- [X] a #t\n"]), limits: Limits())
    try CheckItems([files.item("a")], in: "A.md").perform(on: &files)
    try TagNotes(["A.md"], with: ["T"]).perform(on: &files)
    try PinNotes(["A.md"], isPinned: false).perform(on: &files)
    try SaveNote(Note(at: "A.md", in: files)).perform(on: &files)
    #expect(try files.edits().isEmpty)
  }

  @Test(arguments: [
    ("a\n", "a", "a.md", "a\n"), ("# Old\nx\n", "*B*", "B.md", "# \\*B\\*\nx\n"),
    ("x\n", "B?", "B.md", "---\ntitle: B?\n---\nx\n"),
    ("---\ntitle: \"Old\"\n---\n# Old\n", "B", "B.md", "---\ntitle: \"B\"\n---\n# B\n"),
  ])
  func renamingRewritesWhatGivesTheTitle(before: String, title: String, path: TreePath, after: String) throws {
    #expect(try edited(["A.md": before], by: RenameNote("A.md", to: title)) == [path: after])
  }

  @Test func aMovedNoteKeepsItsTitle() throws {
    #expect(
      try edited(["A.md": "", "B/a.md": ""], by: MoveNotes(["A.md"], to: "B"))["B/A 2.md"] == "---\ntitle: A\n---\n")
  }

  @Test func attachingReusesAFileAndDetachingTakesTheLast() throws {
    let start: [TreePath: String] = ["A.md": "a\n", "B/B.md": ""]
    let (map, path): (NewAttachment, TreePath) = (
      .init(name: "map (1).png", content: FileContent([1])), "attachments/map (1).png"
    )
    let both = try edited(start, by: AttachFiles([map], to: ["A.md"]), AttachFiles([map], to: ["A.md", "B/B.md"]))
    #expect(both.count == 3 && both["B/B.md"] == "![map (1).png](../attachments/map%20%281%29.png)\n")
    #expect(both["A.md"] == "a\n" + String(repeating: "\n![map (1).png](attachments/map%20%281%29.png)\n", count: 2))
    #expect(try Note(at: "A.md", in: FileTree(both)).attachments(in: FileTree(both)) == [path])
    #expect(try edited(both, by: DetachFile(path, from: "A.md"))[path] != nil)
    #expect(try edited(both, by: DetachFile(path, from: "A.md"), DetachFile(path, from: "B/B.md")) == start)
    #expect(try edited(both, by: DetachFile(path)) == start)
    #expect(errorCode { try edited(both, by: DetachFile("A.md")) } == .notFound)
  }

  @Test func detachingKeepsTheWordsOfALink() throws {
    let text = "See [the *map*](p.pdf \"t\") or [it][r]![[p.pdf]].\n\n[r]: p.pdf\n"
    #expect(try edited(["A.md": text, "p.pdf": ""], by: DetachFile("p.pdf")) == ["A.md": "See the *map* or it.\n"])
  }

  @Test(arguments: [
    "![[p.png]]", "[a][b]\n\n[b]: attachments/p.png", "<img src='attachments/p.png'>", "---\na: '[[p.png]]'\n---",
    "<a href=\"attachments/p.png\">a</a>", "<img width=9 src=attachments/p.png>",
    "<video\n poster = 'attachments/p.png'>",
  ])
  func anAttachmentGoesWithItsLastNote(link: String) throws {
    let files: [TreePath: String] = [
      "A.md": "![](attachments/p.png) ![](q.png)", "B.md": link, "attachments/p.png": "", "q.png": "",
    ]
    #expect(try edited(files, by: DeleteNotes(["A.md"])).count == 3)
    #expect(try edited(files, by: DeleteNotes(["A.md", "B.md"])) == ["q.png": ""])
  }

  @Test(arguments: [
    ("B.md", "---\ncover: attachments/p q.png\n---\n"), ("B.md", "---\na:\n  b: [/attachments/p%20q.png]\n---\n"),
    ("B.md", "---\ncover: '![](attachments/p%20q.png)'\n---\n"), ("B.base", "formulas:\n  a: image(\"P Q.png\")"),
    ("B.canvas", #"{"nodes": [{"type": "file", "file": "attachments/p q.png"}]}"#),
  ])
  func anAttachmentThatIsNamedElsewhereStays(name: String, text: String) throws {
    let other = TreePath(name)
    let files: [TreePath: String] = [
      "A.md": "![[p q.png]] ![[r.png]]", other: text, "C.canvas": "car.png", "attachments/p q.png": "",
      "attachments/r.png": "",
    ]
    #expect(try edited(files, by: DeleteNotes(["A.md"])).keys.sorted() == [other, "C.canvas", "attachments/p q.png"])
    #expect(try edited(files, by: DetachFile("attachments/p q.png", from: "A.md")).count == files.count)
    let keys = NoteAnalysis(path: other, bytes: Array(text.utf8), modified: Date(), limits: Limits()).linkKeys
    #expect(!Note.isNote(other) || keys.contains(Link.key(for: "attachments/p q.png")))
  }

  @Test func aBookmarkHoldsItsPageAsText() throws {
    let picture = NewAttachment(name: "p.png", content: FileContent([1]))
    let command = NewBookmark(
      url: "https://me:pw@www.example.com/caf%C3%A9/?a", description: "#1 [[a]] #b", pictures: [picture])
    let files = try FileTree(edited([:], by: command))
    let bookmark = try Bookmark(at: "example.com-café.md", in: files)
    #expect((bookmark.id, bookmark.title, bookmark.tags) == (command.id, "example.com/café", []))
    #expect(try bookmark.note.links(in: files).map(\.target) == ["attachments/p.png"])
  }
}
