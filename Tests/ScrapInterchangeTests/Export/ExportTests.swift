import ScrapInterchange
import TestSupport
import Testing

struct ExportTests {
  private func everything(in exported: Exported) throws -> String {
    try (try? exported.texts()).map { "\($0)" } ?? exported.text()
  }

  @Test(arguments: ExportFormat.all) func theManifestHistoryAndVersionControlNeverGoOut(format: ExportFormat) throws {
    let note = "---\nurl: https://example.com\n---\n![](manifest.json) [a](.git/config) ![](.scrap-history/1.png)\n"
    let files: [TreePath: String] = [
      "A.md": note, "manifest.json": "secret", ".git/config": "secret", ".scrap-history/1.png": "secret",
      "Sub/.git": "secret",
    ]
    for notes: [TreePath]? in [nil, ["A.md"]] {
      let exported = try Exported(files, as: format, notes: notes)
      #expect(try !everything(in: exported).contains("secret"))
      #expect(exported.report.noteCount == 1 && exported.report.attachmentCount == 0)
    }
  }

  @Test(arguments: ExportFormat.all) func aSubsetTellsNothingOfTheOtherNotes(format: ExportFormat) throws {
    let files: [TreePath: String] = [
      "A.md": "---\nurl: https://example.com\n---\n![[B]] [b](B.md) ![](attachments/mine.png)\n",
      "B.md": "# secret\n#secret ![](attachments/secret.png)\n", "secret/C.md": "[[A]]", ".obsidian/open": "secret",
      "attachments/mine.png": "mine", "attachments/secret.png": "secret",
    ]
    let exported = try Exported(files, as: format, notes: ["A.md", "A.md"])
    #expect(try !everything(in: exported).contains("secret"))
    #expect(exported.report.noteCount == 1)
    #expect(exported.report.attachmentCount == ([.json, .bookmarks].contains(format) ? 0 : 1))
  }

  @Test(arguments: ExportFormat.all) func whatIsInTheWayStaysUnlessItIsReplaced(format: ExportFormat) throws {
    let exported = try Exported(["A.md": "---\nurl: https://example.com\n---\nfirst"], as: format)
    let export = Export(try FileTree(["A.md": "---\nurl: https://example.com\n---\nsecond"]), title: "Trip")
    #expect(throws: ScrapError.self) { try export.write(to: exported.path, as: format) }
    #expect(try everything(in: exported).contains("first"))
    try export.write(to: exported.path, as: format, replacing: true)
    #expect(try everything(in: exported).contains("second"))
  }

  @Test(arguments: ExportFormat.all) func anInterruptionLeavesNothing(format: ExportFormat) throws {
    let scratch = try Scratch()
    var options = FileOptions()
    options.onProgress = { _ in throw CancellationError() }
    let export = Export(try FileTree(["A.md": "a"]), title: "Trip")
    #expect(throws: CancellationError.self) { try export.write(to: scratch["Out"], as: format, options: options) }
    #expect(try Disk.names(in: scratch.root).isEmpty)
  }

  @Test(arguments: ["Trips", "Trips/Trip.scrap", "Trips/Trip.scrap/Days", "Packed", "Packed/Other.zip"])
  func aDocumentIsNeverReplaced(name: String) throws {
    let scratch = try Scratch()
    try scratch.write("a", to: "Trips/Trip.scrap/Days/A.md")
    try Disk.makeFolder(scratch["Packed"])
    try FileTree(["manifest.json": #"{"format": "scrap", "version": 1}"#]).write(
      to: scratch["Packed/Other.zip"], as: .archive)
    let export = Export(try FileTree(contentsOf: scratch["Trips/Trip.scrap"]), title: "Trip")
    let format: ExportFormat = name.hasSuffix(".zip") ? .json : .html
    let error = #expect(throws: ScrapError.self) { try export.write(to: scratch[name], as: format, replacing: true) }
    #expect(error?.description.contains("would replace a document") == true)
    #expect(try scratch.text("Trips/Trip.scrap/Days/A.md") == "a")
  }

  @Test(arguments: [ExportFormat.markdown, .textBundle, .textPack, .bookmarks])
  func anExportCanBeImportedAgain(format: ExportFormat) throws {
    let head = "---\nurl: https://example.com\ntags: [a]\ntextbundle: '{\"com.example\":1}'\n---\n"
    let files: [TreePath: String] = ["Trip.md": head + "go ![](<p/map (1).png>)\n", "p/map (1).png": "map"]
    let exported = try Exported(files, as: format, name: "Out." + format.name)
    var imported = FileTree()
    try Import(sources: [exported.path]).apply(to: &imported)
    let notes = try imported.walk().map(\.path).filter(Note.isNote).map { try Note(at: $0, in: imported) }
    #expect(notes.map { [$0.title, $0.url] + $0.tags } == [["Trip", "https://example.com", "a"]])
    guard format != .bookmarks, let note = notes.first else { return }
    #expect(try note.attachments(in: imported).map(imported.text) == ["map"])
    #expect(try imported.text(at: note.path).contains("com.example"))
  }

  @Test func formatsAreFoundByName() {
    #expect(ExportFormat(name: "TextPack") == .textPack && ExportFormat(name: "pdf") == nil)
  }

  @Test func aNoteThatIsNotThereIsAnError() {
    #expect(throws: ScrapError.self) { try Exported(["a.png": ""], as: .markdown, notes: ["a.png"]) }
  }

  @Test func markdownIsTheFilesByteForByte() throws {
    let files: [TreePath: String] = ["A.md": "\u{FEFF}# A\r\n", "b/c.png": "c", ".obsidian/app.json": "{}"]
    #expect(try Exported(files, as: .markdown).texts() == files)
  }

  @Test func jsonDecodesAsNotes() throws {
    let exported = try Exported(["A.md": "# Ä\n- [x] go #trip\n", "b.png": ""], as: .json)
    let notes = try JSON.decode([Note].self, from: exported.text().utf8, file: "Out")
    #expect(notes.map(\.title) == ["Ä"] && notes[0].tags == ["trip"] && notes[0].checklist.items[0].isChecked)
    #expect(exported.omissions == ["b.png: this format holds no attachments"])
  }

  @Test func bookmarksKeepFoldersTagsDatesAndDescriptions() throws {
    let exported = try Exported(
      [
        "A & B/C/One.md":
          "---\nurl: https://example.com/?a&b\ntags: [x, y z]\ncreated: 2001-09-09T01:46:40Z\n---\n# <1\n\nAbout it\n",
        "Two.md": "---\nurl: https://example.com/2\n---\n", "Plain.md": "", "Run.md": "---\nurl: JavaScript:a()\n---\n",
      ], as: .bookmarks)
    let lines = try exported.text().split(separator: "\n").dropFirst(5).map {
      $0.replacing(/\ LAST_MODIFIED="\d+"/, with: "")
    }
    #expect(
      lines.prefix(9) == [
        "<DL><p>", "<DT><H3>A &amp; B</H3>", "<DL><p>", "<DT><H3>C</H3>", "<DL><p>",
        #"<DT><A HREF="https://example.com/?a&amp;b" ADD_DATE="1000000000" TAGS="x,y z">&lt;1</A>"#, "<DD>About it",
        "</DL><p>", "</DL><p>",
      ])
    #expect(lines.count == 11 && lines[9].hasSuffix(">Two</A>"))
    #expect(exported.omissions == ["Plain.md: it is not a bookmark", "Run.md: its address is a script"])
  }

  @Test(arguments: [
    ("Mine/.git/HEAD", "Mine"), ("Mine/Sub/.hg/a", "Mine"), ("Mine/.git/refs/a", "Mine/.git/refs"),
    ("Mine/Sub/manifest.json", "Mine"), ("D/manifest.json", "D/manifest.json"),
    ("D/.scrap-history/a.steps", "D/.scrap-history"), ("D/.scrap-history/a.steps", "D/.scrap-history/a.steps"),
    ("D/.scrap-history/a.steps", "D/.scrap-history/new"),
  ])
  func noHistoryIsReplaced(file: String, destination: String) throws {
    let scratch = try Scratch()
    try scratch.write(#"{"format": "scrap"}"#, to: file)
    let export = Export(try FileTree(["A.md": "a"]), title: "Trip")
    for format in [ExportFormat.html, .json] {
      #expect(throws: ScrapError.self) { try export.write(to: scratch[destination], as: format, replacing: true) }
    }
    #expect(try scratch.text(file) == #"{"format": "scrap"}"#)
  }
}
