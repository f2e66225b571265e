@testable import ScrapInterchange

/// What other apps know of a note either arrives or is in the report.
struct NothingUnsaidTests {
  private func evernote(_ enml: String, _ more: String = "") throws -> (body: String, causes: [String]) {
    let imported = try Imported("a.enex", SampleExport.enex(SampleExport.note("A", enml, more)))
    return (String(try imported.note("a/A.md").body.dropFirst(5)), imported.causes)
  }

  @Test(arguments: [
    ("20260211T075959Z", "America/Los_Angeles", "date_only", "(due 2026-02-10)"),
    ("20260709T220000Z", "Pacific/Auckland", "date_time", "(due 2026-07-10) at 10:00"),
  ])
  func aTaskIsDueInItsOwnZone(due: String, zone: String, option: String, words: String) throws {
    let fields = "<dueDate>\(due)</dueDate><timeZone>\(zone)</timeZone><dueDateUIOption>\(option)</dueDateUIOption>"
    let note = try evernote("", "<task><title>pay</title>\(fields)<taskFlag>true</taskFlag></task>")
    #expect(note.body == "- [ ] pay \(words)\n" && note.causes == ["the field \"taskflag\" of a task did not come in"])
  }

  @Test func anUnknownZoneIsReported() throws {
    let task = "<task><title>pay</title><dueDate>20260211T075959Z</dueDate><timeZone>../UTC</timeZone></task>"
    #expect(try evernote("", task).causes == [Cause.unknownZone("../UTC")])
  }

  @Test(arguments: [
    "<div style='padding-left:40px'><en-todo/>b</div><div style='padding-left: 80px;'><en-todo/>c</div>",
    "<div style='margin-left:2em'><div><en-todo/>b</div><div style='margin-left:2em'><en-todo/>c</div></div>",
    "<blockquote style='margin: 0 0 0 40px; border: none'><div><en-todo/>b</div><div>&nbsp;<en-todo/>c</div></blockquote>",
  ])
  func indentedCheckboxesNest(inner: String) throws {
    let note = try evernote("<div><en-todo/>a</div>\(inner)<div><en-todo/>d</div>")
    #expect(note.body == "- [ ] a\n  - [ ] b\n    - [ ] c\n- [ ] d\n" && note.causes == [])
  }

  @Test func anIndentedCheckboxBelowTextIsNoCode() throws {
    let note = try evernote("<div><en-todo/>a</div><div>b</div><div style='padding-left:80px'><en-todo/>c</div>")
    #expect(note.body == "- [ ] a\n\nb\n\n- [ ] c\n")
  }

  @Test func evernotesLooksAndFieldsAreReported() throws {
    let note = try evernote(
      "<div style='color:red'><u>a</u></div>",
      "<note-attributes><altitude>3</altitude><source>mac</source></note-attributes>")
    #expect(note.causes == [Dropped.colours, Dropped.underlining, Dropped.field("altitude")].map(Cause.dropped))
  }

  @Test func keepsFormattingAndLinesArrive() throws {
    let html = "<p><span style='font-weight:700'>never</span> hot</p><p><u>a</u></p><p></p><h2><span>b</span></h2>"
    let imported = try Imported(
      "a.json", #"{"title": "A", "textContent": "never hot\na\n\nb", "textContentHtml": "\#(html)", "sharees": [{}]}"#)
    #expect(try imported.note("A.md").body == "# A\n\n**never** hot  \na\n\n## b\n")
    #expect(imported.causes == [Dropped.underlining, Dropped.field("sharees")].map(Cause.dropped))
    let other = try Imported("a.json", #"{"title": "A", "textContent": "a\nb", "textContentHtml": "<b>old</b>"}"#)
    #expect(try other.note("A.md").body == "# A\n\na  \nb\n" && other.causes == [Cause.dropped(Dropped.formatting)])
  }

  @Test func spellingsOfAnAddressAreOneBookmarkWithAllMarks() throws {
    let start = "<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT>"
    let first = try Imported(
      "a.html",
      start + "<A HREF='https://a.example'>Ann&#146;s</A><DT><A HREF='https://a.example/' PRIVATE=1 ICON=x></A>")
    #expect(try first.paths == ["Ann’s.md"] && first.texts["Ann’s.md"]?.containsBytes("\nprivate: true\n") == true)
    #expect(first.causes == [Cause.dropped(Dropped.icons)])
    let again = try Imported(
      ["b.html": start + "<A HREF='http://a.example/?utm_id=1' TOREAD=1></A>"], existing: first.files)
    #expect(try again.paths == first.paths && again.causes == [Cause.notAdded(["the state \"toread\""])])
  }

  @Test func unknownColumnsAndKeysAreReported() throws {
    #expect(
      try Imported("a.csv", "url,My rating,empty\nhttps://a.example,5,").causes == [
        "column 2, \"My rating\", did not come in"
      ])
    #expect(
      try Imported("a.json", #"[{"title": "A", "text": "a", "due": 3}]"#).causes == [
        Cause.dropped(Dropped.field("due"))
      ])
  }
}
