struct TagTests {
  @Test(arguments: [
    ("x\n", "---\ntags: [t]\n---\nx\n"),
    (
      "\u{FEFF}---\r\n# é\r\ntags: [a] # c\r\nd: {{e}}\r\n---\r\n",
      "\u{FEFF}---\r\n# é\r\ntags: [a, t] # c\r\nd: {{e}}\r\n---\r\n"
    ),
    ("---\ntags:\n  - 'a' # c\nz: 1\n---\n", "---\ntags:\n  - 'a' # c\n  - 't'\nz: 1\n---\n"),
    ("---\ntags:\nz: 1\n---", "---\ntags: [t]\nz: 1\n---"), ("---\ntags: a, b\n---\n", "---\ntags: a, b, t\n---\n"),
    ("---\ntags: a\n---\n", "---\ntags: [a, t]\n---\n"), ("has #T\n", "has #T\n"),
  ])
  func taggingChangesOnlyTheTags(before: String, after: String) throws {
    #expect(try edited(before, by: TagNotes(["A.md"], with: ["#t"])) == after)
  }

  @Test(arguments: [
    ("---\ntags: [a, n, b, N/c]\n---\n", "---\ntags: [a, b]\n---\n"),
    ("---\ntags: [n, n/a, no]\n---\n", "---\ntags: [no]\n---\n"),
    ("---\ntags:\n- n # why\n- a\n- n/b\n---\n", "---\ntags:\n # why\n- a\n---\n"), ("---\ntags:\n  - n\n---\nx", "x"),
    ("I like #n, `#n`\n\n#n #a #n/b\n\n#n\n", "I like n, `#n`\n\n#a\n"),
  ])
  func untaggingLosesNoWords(before: String, after: String) throws {
    #expect(try edited(before, by: UntagNotes(["A.md"], removing: ["n"])) == after)
  }

  @Test func retaggingFollowsNestedAndInlineTags() throws {
    let text = "---\ntags: [\"a/x\", b, a]\n---\n#A/y #ab\n"
    #expect(
      try edited(text, by: RetagNotes(["A.md"], from: "a", to: "b")) == "---\ntags: [\"b/x\", b]\n---\n#b/y #ab\n")
    #expect(try edited("see #a\n", by: RetagNotes(["A.md"], from: "a", to: "b c")) == "---\ntags: [b c]\n---\nsee a\n")
  }

  @Test(arguments: ["a: b: c", "tags: {a: b}", "tags: &t [a]\nb: *t", "{a: b}"])
  func anUnsafeEditIsRefused(yaml: String) {
    #expect(errorCode { try edited("---\n\(yaml)\n---\n", by: TagNotes(["A.md"], with: ["n"])) } == .invalid)
  }

  @Test func aFlagKeepsItsComment() throws {
    #expect(
      try edited("---\npinned: true # a\n---\n", by: PinNotes(["A.md"], isPinned: false))
        == "---\npinned: false # a\n---\n")
  }

  @Test func settingAndClearingRestoresTheBytes() throws {
    var random = SeededGenerator(seed: 3)
    let lines = [
      "# nöte", "", "zip: \"00501\"", "due: {{date}}", "text: |\n  a: 😀\n\n  b", "map:\n  tags: [x]",
      "k: [a,\n  b] # c", "e:",
    ]
    let tags = [
      "tags: [a]", "tags: [ a , 'b' ]", "tags:\n- a\n# c\n- b", "tags: a, b", "tags: [\n  a,\n  b\n]", "z: 1",
    ]
    for _ in 0..<300 {
      let yaml = (lines.shuffled(using: &random).prefix(random.below(5)) + [random.pick(tags)]).shuffled(using: &random)
      let text = ("---\n" + yaml.joined(separator: "\n") + "\n---\nbody\n").split(
        separator: "\n", omittingEmptySubsequences: false
      )
      .joined(separator: random.pick(["\n", "\r\n"]))
      let tag = random.pick(["n", "é ü", "1", "x: y", "it's"])
      let set = try edited(["A.md": text], by: TagNotes(["A.md"], with: [tag]), ArchiveNotes(["A.md"]))
      let note = try Note(at: "A.md", in: FileTree(set))
      #expect(note.isArchived && note.tags.last == tag)
      let cleared = try edited(
        set, by: UntagNotes(["A.md"], removing: [tag]), ArchiveNotes(["A.md"], isArchived: false))
      #expect(cleared["A.md"] == text || (tag == "x: y" && text.contains("tags: a, b")))
    }
  }

  @Test func aTagMayFollowHTMLThatIsNoCodeOrLink() throws {
    #expect(
      try readNote("<span>#index-pages</span> <code>#include</code> <a href=x>#top</a> 1>#no").tags == ["index-pages"])
  }

  @Test func commasAreNoTags() throws {
    #expect(errorCode { try edited("", by: TagNotes(["A.md"], with: [","])) } == .invalid)
    #expect(try edited("", by: TagNotes(["A.md"], with: ["a,", "b"])) == "---\ntags: [a, b]\n---\n")
  }

  @Test func nothingIsPutAboveTOML() throws {
    for command: any Command in [TagNotes(["A.md"], with: ["a"]), PinNotes(["A.md"])] {
      #expect(errorCode { try edited("+++\ntitle = 'T'\n+++\n", by: command) } == .invalid)
    }
  }
}
