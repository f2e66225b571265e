struct NoteCommandTests {
  @Test func newNotesAreNumberedAndKeepTheirTitles() throws {
    let last = NewNote(title: "list", body: "a", in: "trips/")
    let files = try FileTree(
      edited(["Trips/List.md": ""], by: NewNote(), NewNote(), NewNote(body: "# From text"), last))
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
    ("# [P](http://x.example) notes #work\n", "Q", "Q.md", "---\ntags: [work]\n---\n# Q\n"),
    ("# P #a #b\n#b\n", "Q", "Q.md", "---\ntags: [a]\n---\n# Q\n#b\n"),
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
    ("B.md", "![](attachments/p%20q.png?raw=true)"), ("B.md", "<img srcset='attachments/p%20q.png 2x'>"),
    ("B.md", "```\n![[P Q.png]]\n```"), ("B.md", "<div>\n![[p q.png]]\n</div>"),
    ("B.md", "![a](attachments/p%20q.png =100x)"),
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
    let notebook = try Notebook(texts: files)
    #expect(try notebook.perform(DeleteNotes(["A.md"]))?.paths == ["A.md", "attachments/r.png"])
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

  @Test(arguments: ["LICENSE", "a_b.7z", "東京.png", "x.tar.gz"])
  func anAttachmentWithAnyNameIsFoundInText(name: String) throws {
    let notebook = try Notebook(texts: [
      "A.md": "[[\(name)]]", "B.md": "`\(name)`", "C.md": "`\(name)2`", TreePath("attachments/" + name): "",
    ])
    #expect(try notebook.perform(DeleteNotes(["A.md"]))?.paths == ["A.md"])
    try notebook.document.undo()
    #expect(try notebook.perform(DeleteNotes(["A.md", "B.md"]))?.paths.count == 3)
  }

  @Test func aFileIsReusedOnlyUnderItsOwnName() throws {
    func attach(_ name: String, _ bytes: [UInt8]) -> AttachFiles {
      AttachFiles([NewAttachment(name: name, content: FileContent(bytes))], to: ["A.md"])
    }
    let files = try edited(
      ["A.md": ""], by: attach("a.pdf", []), attach("b.pdf", []), attach("a.pdf", [1]), attach("a.pdf", [1]))
    #expect(files.count == 4)
    #expect(
      files["A.md"] == "[a.pdf](attachments/a.pdf)\n\n[b.pdf](attachments/b.pdf)\n"
        + String(repeating: "\n[a 2.pdf](attachments/a%202.pdf)\n", count: 2))
  }

  @Test(arguments: [
    ("a\n\n<img src=\"p.png\" alt='>' width=3>\n\nb\n", "a\n\nb\n"), ("a <a href=p.png>map</a>.", "a map."),
    ("[![](p.png)](http://x.example)", "[http://x.example](http://x.example)"), ("[![](p.png)](p.png)\nb", "b"),
    ("a <a href=http://x.y><img src=p.png></a>", "a <a href=http://x.y>http://x.y</a>"),
    ("- a\n- ![](p.png)\n- b\n", "- a\n- b\n"), ("- ![](p.png)\n  - b\n", "- \n  - b\n"),
    ("<video src=v.mp4 poster=p.png></video>", "<video src=v.mp4></video>"), ("> ![[p.png]] ![[p.png]]\n", ""),
  ])
  func detachingLeavesNoHusks(before: String, after: String) throws {
    #expect(try edited(["A.md": before, "p.png": ""], by: DetachFile("p.png", from: "A.md")) == ["A.md": after])
  }

  @Test(
    arguments: [
      ("\nMilk\nand eggs", "Milk", "# Milk\n\nand eggs\n", []), ("# Milk\n", "Milk", "# Milk\n", []),
      ("- [ ] milk\n- [ ] eggs\n", "milk", "- [ ] milk\n- [ ] eggs\n", []), ("## Part\n", "Part", "## Part\n", []),
      ("#idea buy milk?", "buy milk?", "#idea buy milk?\n", ["idea"]), ("See [a](b)\n", "See a", "See [a](b)\n", []),
      ("---\ntitle: T\ntags: [x]\n---\nText\n", "T", "Text\n", ["x"]), ("a | b\n-|-\n", "a | b", "a | b\n-|-\n", []),
      ("See the [long\nreport](a.png).\n", "See the long", "See the [long\nreport](a.png).\n", []),
      ("*Hello\nworld*\n", "Hello", "*Hello\nworld*\n", []), ("Run `a\nb`\n", "Run a b", "Run `a\nb`\n", []),
      ("2 * 3\n*six*\n", "2 * 3", "# 2 * 3\n\n*six*\n", []),
      ("---\nid: 2d63174e-212b-8fdb-9211-6ac35d5d0f51\n---\nText\n", "Text", "# Text\n", []),
    ] as [(String, String, String, [String])])
  func aNoteFromATextLosesNothing(text: String, title: String, body: String, tags: [String]) throws {
    let (path, file) = try #require(try edited([:], by: NewNoteFromText(text)).first)
    let note = try readNote(file, at: path)
    #expect((note.title, note.body, note.tags) == (title, body, tags))
    #expect(file.contains("\nid: ") && file.contains("\ncreated: ") && !file.contains("2d63174e"))
  }

  @Test func aNewNoteTakesTags() throws {
    let file = try #require(try edited([:], by: NewNote(title: "A", tags: ["#a", "b c"]))["A.md"])
    #expect(try readNote(file).tags == ["a", "b c"])
  }

  @Test func writtenFrontMatterJoinsTheNotesOwn() throws {
    let write = WriteText("---\nid: other\ntags:\n  - b\nby: me # really\n---\nnew\n", to: ["A.md"])
    #expect(
      try edited("---\nid: own\ntags: [a]\npinned: true\n---\nold\n", by: write)
        == "---\nid: own\ntags:\n  - b\npinned: true\nby: me # really\n---\nnew\n")
    #expect(try edited("old\r\n", by: write) == "---\r\ntags:\r\n  - b\r\nby: me # really\r\n---\r\nnew\r\n")
  }

  @Test(arguments: [
    ("<div>\nSet src=\"p.png\" here\n\nOne.\n\n> quote\n", "<div>\nSet src=\"\" here\n\nOne.\n\n> quote\n"),
    ("<pre>\nimg.src = \"p.png\"\n</pre>\n", "<pre>\nimg.src = \"\"\n</pre>\n"),
    ("<script>\nw('<img src=\"p.png\">')\n</script>\n", "<script>\nw('<img src=\"\">')\n</script>\n"),
    ("<div><img src='p.png'\n\nOne.\n\n> quote\n", "<div><img src=''\n\nOne.\n\n> quote\n"),
    ("a <img alt=\"the <Enter> key\" src=\"p.png\"> b", "a  b"), ("> a <img\n> src=p.png\n> alt=b> c", "> a  c"),
    ("<img data-src=\"p.png\" src=\"b.png\">", "<img src=\"b.png\">"),
    ("<a href=p.png>x</A>\n\n```\n</a>\n```\n", "x\n\n```\n</a>\n```\n"), ("a <a href=p.png>x `</a>`", "a x `</a>`"),
  ])
  func detachingRemovesOnlyATagThatHoldsTheLink(before: String, after: String) throws {
    #expect(try edited(["A.md": before, "p.png": ""], by: DetachFile("p.png", from: "A.md")) == ["A.md": after])
  }

  @Test(arguments: [
    ("1. ![](p.png)\n\n    Press it.\n2. Next\n", "1. Press it.\n2. Next\n"),
    ("1. ![](p.png)\ntext\n2. Next\n", "1. text\n2. Next\n"), ("Intro\n- ![](p.png)\n---", "Intro\n\n---"),
    ("Intro\n- ![](p.png)\n\n  > q\n", "Intro\n\n- \n  > q\n"), ("Intro\n> ![](p.png)\n---", "Intro\n\n---"),
    ("Intro\n1. ![](p.png)\n2. b\n", "Intro\n\n2. b\n"), ("1. a\n2. ![](p.png)\n3. b\n", "1. a\n3. b\n"),
    ("> a\n> ![](p.png)\n> b\n", "> a\n> b\n"), ("- [ ] ![](p.png)\n\n  b\n", "- [ ] \n\n  b\n"),
    ("![](p.png) 1.\n", " 1.\n"),
  ])
  func detachingKeepsTheBlocksAround(before: String, after: String) throws {
    #expect(try edited(["A.md": before, "p.png": ""], by: DetachFile("p.png", from: "A.md")) == ["A.md": after])
  }

  @Test func detachingTakesManyLinksOnOneLine() throws {
    let text = String(repeating: "![](p.png)[a](b) ", count: 3000)
    let files = try edited(["A.md": text, "p.png": ""], by: DetachFile("p.png", from: "A.md"))
    #expect(files == ["A.md": String(repeating: "[a](b) ", count: 3000)])
  }

  @Test(arguments: [("k: [a, b]", "k:\n  a: b"), ("pinned: \"true\"", "pinned: true"), ("k: [a]", "k: a")])
  func aWrittenValueReplacesOneWithTheSameWords(old: String, new: String) throws {
    let text = "---\n\(new)\n---\nText\n"
    #expect(try edited("---\n\(old)\n---\n", by: WriteText(text, to: ["A.md"])) == text)
  }
}
