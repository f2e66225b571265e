struct NoteTests {
  @Test(arguments: [
    ("---\ntitle: 'Ünï: 1'\n---\n# Other\n", "A.md", "Ünï: 1"), ("\n# A *b* &amp; c ##\n", "A.md", "A b & c"),
    ("Two\nlines\n===\n", "A.md", "Two lines"), ("text\n# Late\n", "A.md", "A"), ("first\nsecond\n", "A.txt", "first"),
    ("", "A.md", "A"), ("---\ntitle: [broken\nurl: x\n---\n# Head\n", "A.md", "Head"),
  ])
  func findsTheTitle(text: String, path: TreePath, title: String) throws {
    #expect(try readNote(text, at: path).title == title)
  }

  @Test func readsMetadata() throws {
    let note = try readNote(
      "---\né: ü\nid: n1\ncreated: 2024-03-09\ntags: a, b c\npinned: yes\nurl: http://x/#y\n---\n# T\n\nSee  **this**\n#d/e, #A `#f` #12 g#h\n"
    )
    #expect((note.id, note.created.iso8601, note.url) == (Note.ID("n1"), "2024-03-09T00:00:00Z", "http://x/#y"))
    #expect((note.tags, note.isPinned, note.isArchived) == (["a", "b c", "d/e"], true, false))
    #expect(note.preview == "See this #d/e, #A #f #12 g#h")
  }

  @Test func aDerivedIDNeverChanges() throws {
    #expect(try readNote("").id.description == "2d63174e-212b-8fdb-9211-6ac35d5d0f51")
  }

  @Test(arguments: ["created: {{date}}", "a: b: c", "x: " + String(repeating: "[", count: 50_000), "a: \u{1}"])
  func oddFrontMatterHidesNothingElse(line: String) {
    let text = "---\n\(line)\ntags: [a]\n---\n- [x] b [[C.md]]\n"
    let analysis = NoteAnalysis(path: "A.md", bytes: Bytes(text.utf8), modified: Date(), limits: Limits())
    #expect((analysis.summary.tags, analysis.summary.doneCount, analysis.linkKeys) == (["a"], 1, ["/c.md", "c"]))
    #expect((analysis.problem == nil) == line.hasPrefix("created"))
  }

  @Test func aNoteNestedTooDeeplyKeepsItsTitleAndLinks() {
    let text = "# Té\n" + String(repeating: ">", count: 999) + " ![](p.png) [[B]]"
    let analysis = NoteAnalysis(path: "A.md", bytes: Bytes(text.utf8), modified: Date(), limits: Limits())
    #expect((analysis.summary.title, analysis.linkKeys) == ("Té", ["/p.png", "b", "p.png"]))
    #expect(analysis.problem?.contains("nesting") == true)
  }

  @Test func aLeadingSectionHeadingIsNoTitle() throws {
    let files = try FileTree(["Kyoto.md": "## Trips\n"])
    #expect(try Note(at: "Kyoto.md", in: files).title == "Kyoto")
    #expect(try edited(files.texts(), by: RenameNote("Kyoto.md", to: "Osaka")) == ["Osaka.md": "## Trips\n"])
  }

  @Test func proseBetweenRulesIsNoFrontMatter() throws {
    #expect(try readNote("---\nSome words\n---\n").body.hasPrefix("---"))
  }

  @Test func tellsNotesFromOtherFiles() {
    let paths: [TreePath] = ["a.MD", "b/c.txt", ".d/e.md", "attachments/f.md", "g.png", "manifest.json"]
    #expect(paths.filter(Note.isNote) == ["a.MD", "b/c.txt"])
    #expect(paths.filter(Note.isAttachment) == ["attachments/f.md", "g.png"])
  }

  @Test func anyTitleAndTagComesBackExactly() throws {
    var random = SeededGenerator(seed: 2)
    let parts = [
      "a", "É", " ", "#", ": ", "'", "\"", "\\", "*", "\n", "[[b]]", "&amp;", "<i>", "1", "-", "null", ",", "\u{1B}",
      "\u{2028}",
    ]
    for _ in 0..<300 {
      let title = (0...random.below(4)).map { _ in random.pick(parts) }.joined()
      let draft = NoteDraft(title: title, body: random.pick(["", "# H", "---\na: b\n---"]), tags: [title], url: title)
      let note = try readNote(String(utf8: draft.bytes(fileStem: "A")))
      #expect((note.title, note.url, note.tags) == (title, title, [title].compactMap(ScrapNotes.Tag.name(from:))))

      let start = random.pick(["", "# Old #\n", "**Old**\n===\n", "---\ntitle: 'Old'\n---\n", "old\n"])
      let path: TreePath = random.pick(["A.md", "A.txt"])
      let (renamed, text) = try #require(edited([path: start], by: RenameNote(path, to: title + "z")).first)
      #expect(try readNote(text, at: renamed).title == title + "z")
    }
  }
}
