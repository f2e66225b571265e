struct ImportTests {
  @Test func aVaultComesByteForByte() throws {
    let kept = [
      "A.md": "\u{FEFF}a\r\n", "a: b/Empty.md": "", "todo.txt": "x a", "links.html": SampleExport.bookmarks,
      ".obsidian/plugins/p/manifest.json": "{}",
    ]
    let dropped = [
      ".git/HEAD": "", ".stversions/A.md": "", ".scrap-history/a": "", "manifest.json": #"{"format": "scrap"}"#,
      "mimetype": "application/vnd.scrap+zip",
    ]
    let result = try Imported(kept.merging(dropped) { $1 })
    #expect(try result.texts == Dictionary(uniqueKeysWithValues: kept.map { (TreePath($0), $1) }))
    #expect((result.report.noteCount, result.report.attachmentCount) == (3, 1))
    #expect(try result.files.entry(at: "A.md")?.modified == Disk.status(of: result.scratch["A.md"])?.modified)
  }

  @Test func nothingIsEverReplaced() throws {
    let own: [TreePath: String] = ["a.md": "mine", "Work/B.md": "same", "C": "file", ".obsidian/app.json": "mine"]
    let result = try Imported(
      ["A.md": "theirs", "work/B.md": "same", "C/D.md": "d", ".obsidian/app.json": "theirs", "manifest.json": "other"],
      existing: FileTree(own))
    #expect(
      try result.texts == own.merging(["A 2.md": "theirs", "C 2/D.md": "d", "manifest 2.json": "other"]) { $1 })
    #expect(
      result.report.alreadyThereCount == 1 && result.report.renamed.map(\.name) == ["A.md", "C/D.md", "manifest.json"])
    #expect(result.report.renamed.allSatisfy { $0.cause.contains("links to the old name were not changed") })
    #expect(result.report.leftOut.map(\.name) == [".obsidian/app.json"])
  }

  @Test func aNoteIsKnownAfterItWasEditedAndMoved() throws {
    let sources = [
      "N.enex": SampleExport.enex(SampleExport.note("A", "a", SampleExport.resource("a.png"))),
      "B.md": "---\nid: 0b5c2a9e-6f1d-4c57-8a34-d2e7f0a1b3c4\n---\nb",
    ]
    let first = try Imported(sources, into: "Old/")
    var files = FileTree()
    for path: TreePath in ["Old/N/A.md", "Old/B.md"] {
      try files.write(first.files.text(at: path) + "more", to: "Moved \(path.name)")
    }
    let second = try Imported(sources, existing: files)
    #expect(try second.paths == ["Moved A.md", "Moved B.md"] && second.report.alreadyThereCount == 2)
  }

  @Test func aNewerVersionIsReportedAndNotTaken() throws {
    func sources(_ text: String, _ year: Int) -> [String: String] {
      [
        "a.json": SampleExport.json.replacing("toast\",", with: "\(text)\", \"modified\": \"\(year)-01-01\","),
        "todo.txt": "a",
      ]
    }
    var files = try Imported(sources("toast", 2024)).files
    try files.set(FileEntry(.file(files.content(at: "todo.md")), modified: Date(unixSeconds: 0)), at: "todo.md")
    let second = try Imported(sources("jam", 2025), existing: files)
    #expect(try second.texts == files.texts() && second.report.alreadyThereCount == 2)
    #expect(second.report.leftOut.filter { $0.cause.contains("older version") }.map(\.name) == ["Tea"])
  }

  @Test func aBookmarkIsKnownByItsAddress() throws {
    let result = try Imported(
      ["a.csv": SampleExport.table], existing: FileTree(["Mine.md": "---\nurl: https://a.example/\n---\n"]))
    #expect(try result.paths == ["Mine.md"] && result.report.alreadyThereCount == 1)
  }

  @Test func archivesAndPacksInsideThemAreRead() throws {
    let scratch = try Scratch()
    try FileTree(["P.textbundle/text.md": "![](assets/a.png)", "P.textbundle/assets/a.png": "map"])
      .write(to: scratch["P.textpack"], as: .archive)
    try scratch.write(scratch.bytes("P.textpack"), to: "All/Sub/P.textpack")
    try scratch.write(SampleExport.table, to: "All/part.csv")
    try scratch.write("?", to: "All/photo.png")
    try runProgram(["tar", "czf", "All.tgz", "All"], in: scratch.root)
    let result = try Imported(bytes: ["All.tgz": scratch.bytes("All.tgz")], source: "All.tgz")
    #expect(try result.paths == ["A, é.md", "Sub/P.md", "attachments/a.png"])
    #expect(result.report.leftOut.map(\.name) == ["photo.png"])
  }

  @Test(arguments: ["All.7z", "All.tar", "All.tar.gz", "All.tar.xz"])
  func anArchiveGivesWhatItsFolderDoes(name: String) throws {
    let folder = try Imported(
      [
        "All/Café.md": "![](a.png)", "All/Empty.md": "", "All/a.png": "map",
        "All/N.enex": SampleExport.enex(SampleExport.note("A", "a", SampleExport.resource("b.png"))),
      ], source: "All")
    let scratch = folder.scratch
    try runProgram(["bsdtar", "-acf", name, "All"], in: scratch.root, environment: ["LC_ALL": "C.UTF-8"])
    let archive = try Imported(bytes: [name: scratch.bytes(name)], source: name)
    #expect(try archive.paths == ["Café.md", "Empty.md", "N/A.md", "a.png", "attachments/b.png"])
    #expect(try archive.texts == folder.texts && archive.report == folder.report)
  }

  @Test(arguments: [(1_000, "is cut off"), (400_000, "is damaged")])
  func anArchiveThatIsCutOffIsRefusedAsSuch(size: Int, cause: String) throws {
    let scratch = try Scratch()
    var random = SeededGenerator(seed: 1)
    try scratch.write("a", to: "A.md")
    try scratch.write(random.bytes(size), to: "b.png")
    try runProgram(["tar", "czf", "All.tgz", "A.md", "b.png"], in: scratch.root)
    let half = try Array(scratch.bytes("All.tgz").prefix(size / 2))
    #expect { try Imported(bytes: ["All.tgz": half], source: "All.tgz") } throws: { "\($0)".contains(cause) }
  }

  @Test func onlyLinksThatStayInsideAreKept() throws {
    let scratch = try Scratch()
    try scratch.write("a", to: "In/A.md")
    try Disk.makeLink(scratch["In/near"], target: "A.md")
    try Disk.makeLink(scratch["In/far"], target: "../Other.md")
    var files = FileTree()
    let report = try Import(sources: [scratch["In"]], into: "Deep/Down").apply(to: &files)
    #expect(
      try files.paths(in: "Deep/Down").map(\.name) == ["A.md", "near"] && report.leftOut.map(\.name) == ["far"])
  }

  @Test func aSourceThatYieldsNothingIsAnError() throws {
    #expect(importFailure("a.pdf", "%PDF").hasSuffix("a.pdf: it is in no format that Scrap reads"))
    #expect(importFailure("a.enex", "").hasSuffix("a.enex: it is empty"))
    #expect(importFailure("a.enex", SampleExport.enex()).hasSuffix("a.enex: it holds no notes"))
    #expect(importFailure("a.json", #"{"textContent": "", "isTrashed": true}"#).hasSuffix("it is in the trash"))
    #expect(importFailure("a.md", "text", format: .textBundle).hasSuffix("a.md is not in the textbundle format"))
    for folder: TreePath in ["attachments", ".hidden", "../Out"] {
      #expect(throws: ScrapError.self) { try Imported(["A.md": "a"], into: folder) }
    }
  }

  @Test func progressCanCancel() throws {
    var options = FileOptions()
    options.onProgress = { if $0.total > 100 { throw ScrapError(.invalid, "stop") } }
    let files = ["N.enex": Array(SampleExport.enex(SampleExport.note("A", "a")).utf8), "B.md": []]
    #expect { try Imported(bytes: files, options: options) } throws: { "\($0)" == "stop" }
  }

  @Test func aSourceWithoutNotesDoesNotStopTheOthers() throws {
    let files = [
      "a.json": #"{"textContent": "", "isTrashed": true}"#, "b.enex": SampleExport.enex(), "c.pdf": "%PDF",
      "d.csv": "name\nAl", "E.md": "e",
    ]
    let result = try Imported(files, source: "a.json|b.enex|c.pdf|d.csv|E.md")
    #expect(try result.paths == ["E.md"])
    #expect(result.report.leftOut.map { TreePath($0.name).name }.sorted() == ["a.json", "b.enex", "c.pdf", "d.csv"])
    #expect(throws: ScrapError.self) { try Imported(files, source: "a.json|b.enex") }
    #expect(throws: ScrapError.self) { try Imported(files, source: "E.md|gone.md") }
  }

  @Test func whatIsNotReadSaysWhy() throws {
    for format: ImportFormat in [.enex, .json, .keep, .bookmarks] {
      #expect(importFailure("a.csv", SampleExport.table, format: format).hasSuffix("not in the \(format.name) format"))
    }
    #expect(
      try Imported(["a.csv": SampleExport.table, "b.zip": ""]).causes.map { $0.contains("archive itself") } == [true])
  }

  @Test func aNotebookTakesAnImportAsOneStepAndGetsTheReport() throws {
    let scratch = try Scratch()
    try scratch.write(SampleExport.table, to: "a.csv")
    let notebook = try Notebook(at: scratch["N.scrap"], options: Document.Options())
    let report = try Import(sources: [scratch["a.csv"]]).apply(to: notebook)
    #expect(report.noteCount == 1 && report.step?.name == "Import a.csv")
    #expect(try Import(sources: [scratch["a.csv"]]).apply(to: notebook).step == nil)
    #expect(try Export(notebook, matching: Query("tag:x")).write(to: scratch["x"], as: .json).noteCount == 1)
    #expect(try Export(notebook, matching: Query("tag:z")).write(to: scratch["z"], as: .json).noteCount == 0)
  }

  @Test func zeroBytesDoNotMakeAConvertedNoteReadAsUTF16() throws {
    let list = try #require(Bytes(hex: "0d0d0020355d2d6a00000d0d2320355d2d6a0004002d30312d610a39"))
    let result = try Imported(bytes: ["todo.txt": list], source: "todo.txt")
    #expect(try result.note("todo.md").checklist.items.last?.title == "9")
  }
}
