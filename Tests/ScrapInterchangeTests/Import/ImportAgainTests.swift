struct ImportAgainTests {
  private let photo = #"{"title": "P", "textContent": "a", "attachments": [{"filePath": "a.jpeg"}]}"#

  @Test func aChangedAddressOrAttachmentMakesANewVersion() throws {
    func enex(_ url: String) -> [String: String] {
      ["N.enex": SampleExport.enex(SampleExport.note("A", "<a href='\(url)'>a</a>"))]
    }
    let versions = [
      (enex("https://a.example/"), enex("https://b.example/")), (["P.json": photo], ["P.json": photo, "a.jpg": "1"]),
      (["A.textbundle/text.md": "a"], ["A.textbundle/text.md": "a", "A.textbundle/assets/a.png": "1"]),
    ]
    for (old, new) in versions {
      let first = try Imported(old)
      let second = try withExtendedLifetime(first) { try Imported(new, existing: first.files) }
      #expect(second.report.noteCount == 1 && second.report.alreadyThereCount == 0)
    }
  }

  @Test func anEmptyFolderAmongFilesIsNoLoss() throws {
    let scratch = try Scratch()
    try scratch.write("a", to: "Notes/A.md")
    try Disk.makeFolder(scratch["Notes/Old"])
    let notebook = try Notebook(at: scratch["Doc"])
    let report = try Import(sources: [scratch["Notes"]]).apply(to: notebook)
    #expect(report.noteCount == 1 && report.leftOut.isEmpty)
  }

  @Test func otherTagsAndStatesAreReported() throws {
    let first = try Imported([
      "K.json": #"{"title": "K", "textContent": "a", "isArchived": true}"#,
      "N.enex": SampleExport.enex(SampleExport.note("A", "a")),
    ])
    let second = try Imported(
      [
        "K.json": #"{"title": "K", "textContent": "a", "isPinned": true, "color": "RED"}"#,
        "N.enex": SampleExport.enex(SampleExport.note("A", "a", "<tag>new</tag>")),
      ], existing: first.files)
    #expect(try second.texts == first.texts && second.report.alreadyThereCount == 2)
    #expect(
      second.causes.map { $0.split(separator: "did not take ").last } == [
        #"the state "pinned", the state "not archived", the color "red""#, #"the tag "new""#,
      ])
  }

  @Test(arguments: ["1|2", "2|1", "1/Keep/P.json|2/Keep/a.jpg"])
  func aTakeoutInPartsGivesWhatTheWholeDoes(sources: String) throws {
    let parts = try Imported(
      ["1/Keep/P.json": photo, "2/Keep/a.jpg": "map", "2/Keep/P.html": "<html>", "2/Keep/Labels.txt": "home"],
      source: sources)
    #expect(try parts.texts == Imported(["Keep/P.json": photo, "Keep/a.jpg": "map"]).texts)
    #expect(parts.report.attachmentCount == 1 && parts.causes == [])
  }

  @Test func aBookmarkGainsTagsAndNothingElse() throws {
    let own = "---\nurl: https://a.example/\ntags: [one] # mine\n---\n# A\n\n*My* words\n"
    let table = "url,title,tags,note,excerpt\nhttps://a.example/,A,One|two,My words\nhttps://a.example/,A,,a remark"
    let result = try Imported(["b.csv": table], existing: FileTree(["Mine.md": own]))
    #expect(try result.texts == ["Mine.md": own.replacing("[one]", with: "[one, two]")])
    #expect(result.report.taggedCount == 1 && result.report.alreadyThereCount == 1)
    #expect(result.causes == [#"the document has this note already, and did not take the text "a remark""#])
  }

  @Test(arguments: ExportFormat.all.filter { $0 != .html })
  func aDocumentKnowsItsOwnExport(format: ExportFormat) throws {
    let own: [TreePath: String] = [
      "Days/A.md": "![[map.png]] #x", "pics/map.png": "map", "B.txt": "First\nline", "Empty.md": "",
      "C.md": "---\nid: 7\nurl: https://a.example/\npinned: true\n---\nsee [*this*](https://b.example/) ==too==",
    ]
    let exported = try Exported(own, as: format, name: "Out." + format.name)
    var files = try FileTree(own)
    let report = try Import(sources: [exported.path]).apply(to: &files)
    #expect(try files.texts() == own && report.leftOut == [])
    #expect(report.alreadyThereCount == exported.report.noteCount)
  }

  @Test func aBundleThatWasChangedAfterItsExportIsNew() throws {
    let exported = try Exported(["A.md": "# A\n"], as: .textBundle, name: "A.textbundle")
    try exported.scratch.write("# A\nmore\n", to: "A.textbundle/text.md")
    var files = try FileTree(["A.md": "# A\n"])
    try Import(sources: [exported.path]).perform(on: &files)
    #expect(try files.text(at: "A 2.md").hasSuffix("more\n") && !files.text(at: "A 2.md").contains("org.scrap"))
  }

  @Test(arguments: ["", "id:\n", "id: 7\n"]) func jsonCarriesAllOfTheFrontMatter(id: String) throws {
    let keys = id + "rating: 7 # of ten\naliases:\n  - B\n---\nbody\n"
    let json = try Exported(["A.md": "---\n" + keys], as: .json).text()
    #expect(try Imported("a.json", json).files.text(at: "A.md").hasSuffix(keys))
  }
}
