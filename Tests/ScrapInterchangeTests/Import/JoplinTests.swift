@testable import ScrapInterchange

struct JoplinTests {
  private let id = SampleExport.id

  private func export(_ items: [String], resources: [String: String] = [:]) -> [String: String] {
    items.reduce(into: resources) { files, item in
      files[(item.textLines.last { $0.hasPrefix("id: ") } ?? "").dropFirst(4) + ".md"] = item
    }
  }

  @Test(arguments: ["raw", "a.jex", "folder"]) func notesArriveInTheirNotebooksWithTagsAndLinks(source: String) throws {
    let body = "id: not a field\n\n![](:/\(id(5))) <img src=\":/\(id(5))\"> [b](:/\(id(2))#top)"
    let files = export(
      [
        SampleExport.joplin(
          1, type: 1, "A/B\n\n" + body, "parent_id: \(id(4))", "user_created_time: 2022-05-11T01:43:42Z"),
        SampleExport.joplin(2, type: 1, "Page\n\n<p><b>Hi</b></p>", "markup_language: 2", "latitude: 0.000"),
        SampleExport.joplin(3, type: 2, "Work"), SampleExport.joplin(4, type: 2, "Old", "parent_id: \(id(3))"),
        SampleExport.joplin(5, type: 4, "map", "mime: image/png"), SampleExport.joplin(6, type: 5, "sea"),
        SampleExport.joplin(7, type: 6, "", "note_id: \(id(1))", "tag_id: \(id(6))"),
      ], resources: ["resources/\(id(5)).png": "map"])
    let scratch = try Scratch()
    for (name, text) in files { try scratch.write(text, to: "raw/" + name) }
    try #require(
      runProgram(["sh", "-c", "tar -C raw -cf a.jex . && mkdir folder && cp a.jex folder"], in: scratch.root).status
        == 0)
    var tree = FileTree()
    let report = try Import(sources: [scratch[source]]).apply(to: &tree)
    #expect(report.leftOut == [] && report.attachments == ["attachments/map.png"])
    let note = try Note(at: try #require(report.notes.first), in: tree)
    #expect(note.path.parent == "Work/Old" && note.title == "A/B" && note.tags == ["sea"])
    #expect(note.created.iso8601 == "2022-05-11T01:43:42Z")
    let map = "../../attachments/map.png"
    #expect(note.body.hasSuffix("id: not a field\n\n![](\(map)) <img src=\"\(map)\"> [b](../../Page.md#top)\n"))
    #expect(try Note(at: "Page.md", in: tree).body == "# Page\n\n**Hi**\n")
  }

  @Test func aNoteThatIsAToDoStartsWithAnItem() throws {
    let due = Date(unixSeconds: 1_652_385_600).localTime
    let imported = try Imported(
      export([SampleExport.joplin(1, type: 1, "Pay\n\nrent", "is_todo: 1", "todo_due: 1652385600000")]))
    #expect(
      try imported.note("Pay.md").body == "# Pay\n\n- [ ] Pay (due \(due.prefix(10))) at \(due.suffix(5))\n\nrent\n")
  }

  @Test func whatDoesNotArriveIsReported() throws {
    let imported = try Imported(
      export([
        SampleExport.joplin(1, type: 1, "A\n\n[a](:/\(id(4))) [b](:/\(id(9)))", "parent_id: \(id(5))", "altitude: 12"),
        SampleExport.joplin(2, type: 1, "", "encryption_applied: 1"),
        SampleExport.joplin(3, type: 1, "Gone", "deleted_time: 1700000000000"),
        SampleExport.joplin(4, type: 4, "a.pdf"), SampleExport.joplin(5, type: 2, "Loop", "parent_id: \(id(5))"),
        SampleExport.joplin(6, type: 2, "Empty"), SampleExport.joplin(7, type: 4, "b.pdf"),
      ]))
    #expect(try imported.paths == ["Loop/A.md"])
    #expect(
      imported.causes == [
        Cause.dropped(Dropped.field("altitude")), Cause.missingAttachment("a.pdf"), Cause.encrypted, Cause.trashed,
        Cause.emptyFolder, Cause.unlinked, Cause.absentTarget(":/" + id(9)),
      ])
  }

  @Test func aLaterExportLinksToWhatIsThereAndReportsNewerText() throws {
    func note(_ text: String, year: Int) -> String {
      SampleExport.joplin(1, type: 1, "A\n\n" + text, "updated_time: \(year)-01-01T00:00:00Z")
    }
    let first = try Imported(export([note("old", year: 2020)]))
    let linking = try Imported(export([SampleExport.joplin(2, type: 1, "B\n\n[a](:/\(id(1)))")]), existing: first.files)
    #expect(try linking.note("B.md").body.hasSuffix("[a](A.md)\n"))
    #expect(try Imported(export([note("old", year: 2021)]), existing: first.files).causes == [])
    #expect(try Imported(export([note("new", year: 2021)]), existing: first.files).causes == [Cause.newerVersion])
  }
}
