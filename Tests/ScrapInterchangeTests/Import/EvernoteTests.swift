struct EvernoteTests {
  private func body(_ enml: String, _ more: String = "") throws -> String {
    try Imported("N.enex", SampleExport.enex(SampleExport.note("A", enml, more))).note("N/A.md").body
  }

  @Test func aNoteArrivesWithItsDatesTagsAndAttachment() throws {
    let more = """
      <tag>two words</tag><note-attributes><source>web.clip</source><source-url>https://a.example/</source-url></note-attributes>
      \(SampleExport.resource("x/y: z"))
      """
    let enml = "<div>a&nbsp;b</div><en-media hash='\(SampleExport.mapHash)'/>"
    let result = try Imported("Work.enex", SampleExport.enex(SampleExport.note("Q&amp;A: why?", enml, more)))
    let note = try result.note("Work/Q&A why.md")
    #expect((note.title, note.tags, note.url) == ("Q&A: why?", ["two words"], "https://a.example/"))
    #expect([note.created, note.modified].map(\.iso8601) == ["2024-02-01T09:30:00Z", "2024-03-02T10:00:00Z"])
    #expect(note.body == "# Q&A: why?\n\na b  \n![](../attachments/x-y%20z.png)\n")
    #expect(try result.files.text(at: "attachments/x-y z.png") == "map")
  }

  @Test func allThreeKindsOfChecklistBecomeItems() throws {
    let enml = """
      <div><en-todo checked="true"/>a<en-todo/>b</div><div>- [ ] typed</div>
      <ul><li style="--en-checked:true;"><div>c</div></li></ul>
      <div style="--en-task-group:true; --en-id:g">Content not supported</div><div>end</div>
      """
    func task(_ title: String, _ status: String, _ order: String, _ group: String) -> String {
      "<task><title>\(title)</title><taskStatus>\(status)</taskStatus><sortWeight>\(order)</sortWeight>"
        + "<taskGroupNoteLevelID>\(group)</taskGroupNoteLevelID></task>"
    }
    #expect(
      try body(enml, task("e", "open", "B", "g") + task("d", "completed", "A", "g") + task("f", "open", "A", "other"))
        == "# A\n\n- [x] a\n- [ ] b\n- \\[ ] typed\n\n- [x] c\n\n- [x] d\n- [ ] e\n\nend\n\n- [ ] f\n")
  }

  @Test func codeKeepsItsLinesAndLanguage() throws {
    let enml =
      "<div style='--en-codeblock:true;--en-syntaxLanguage:c'><div>*a*</div><div><br/></div><div>&nbsp; b</div></div>"
    #expect(try body(enml) == "# A\n\n```c\n*a*\n\n  b\n```\n")
  }

  @Test func linksCrossNotebooksByTitle() throws {
    let links = "<a href='evernote:///view/1/'>B 2</a> <a href='evernote:///view/2/'>Gone</a>"
    let result = try Imported([
      "One.enex": SampleExport.enex(SampleExport.note("A", links)),
      "Two.enex": SampleExport.enex(SampleExport.note("B 2", "")),
    ])
    #expect(try result.note("One/A.md").body.hasSuffix("[B 2](../Two/B%202.md) [Gone](evernote:///view/2/)\n"))
    #expect(result.report.leftOut.map(\.name) == ["A"])
  }

  @Test func flawsCostNoMoreThanTheyMust() throws {
    let text = SampleExport.enex(
      SampleExport.note("R & D", "<div>a<br>b</div><![CDATA[c]]>"),
      SampleExport.note(
        "Broken", "<en-media hash='00'/><en-crypt>abc</en-crypt>", SampleExport.resource("a.png", data: "b?")),
      SampleExport.note("Same", ""), SampleExport.note("Same", ""), SampleExport.note("Last", "text"))
    let result = try Imported("N.enex", String(text.dropLast(40)))
    #expect(try result.paths == ["N/Broken.md", "N/R & D.md", "N/Same 2.md", "N/Same.md"])
    #expect(try result.note("N/R & D.md").body == "# R & D\n\na  \nb  \nc\n")
    #expect(
      zip(result.causes, ["damaged", "missing", "encrypted", "middle", "cut off"]).count { $0.contains($1) } == 5)
  }

  @Test func aNoteOverTheLimitIsLeftOut() throws {
    var options = FileOptions()
    options.limits.textSize = 1000
    let text = SampleExport.enex(
      SampleExport.note("Big", String(repeating: "a", count: 2000)), SampleExport.note("A", "a"))
    let result = try Imported(bytes: ["N.enex": Array(text.utf8)], options: options)
    #expect(try result.paths == ["N/A.md"])
    #expect(result.causes == ["Big is over the text-size limit of 1000"])
  }

  @Test func bothKindsOfHighlightArrive() throws {
    let enml = "<span style='--en-highlight:yellow'>a</span> b <b style='color:red;-evernote-highlight:true;'>c</b>"
    #expect(try body(enml) == "# A\n\n==a== b ==**c**==\n")
  }

  @Test func anyLabelOfALinkMayNameItsNote() throws {
    func links(_ labels: String...) -> String { labels.map { "<a href='evernote:///view/1/'>\($0)</a>, " }.joined() }
    let result = try Imported(
      "N.enex",
      SampleExport.enex(
        SampleExport.note("A", links("B", "here")), SampleExport.note("B", ""), SampleExport.note("C", links("it"))))
    #expect(try result.note("N/A.md").body.hasSuffix("[B](B.md), [here](B.md),\n") && result.causes == [])
    #expect(try result.note("N/C.md").body.hasSuffix("[it](B.md),\n"))
  }
}
