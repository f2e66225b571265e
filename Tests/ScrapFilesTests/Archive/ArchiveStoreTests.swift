struct ArchiveStoreTests {
  let scratch: Scratch
  var archive: String { scratch["a.zip"] }

  init() throws {
    scratch = try Scratch()
    try Zips.document().write(to: archive, as: .archive)
  }

  func edit(_ path: String? = nil, _ change: (inout FileTree) throws -> Void) throws {
    try ArchiveStore(path: path ?? archive, options: Zips.options(threads: 1)).withLock { store in
      var files = FileTree(over: store.source, limits: Limits())
      try change(&files)
      try store.save(files.edits())
    }
  }

  @Test(arguments: [0, 1, 4096])
  func aRewriteGivesTheBytesThatPackingWould(growth: Int) throws {
    var (files, random) = (try Zips.document(), SeededGenerator(seed: 6))
    func file(_ bytes: [UInt8]) -> FileEntry { FileEntry(.file(FileContent(bytes)), modified: Zips.time) }
    try files.set(file(Array(repeating: random.bytes(300_001), count: 16).flatMap { $0 }), at: "film")
    try files.set(file(random.bytes(10)), at: "A")
    try files.write(to: archive, as: .archive, replacing: true)
    let replacement = file(random.bytes(10 + growth))
    func change(_ files: inout FileTree) throws {
      try files.set(replacement, at: "A")
      try files.move("link", to: "other link")
    }
    try edit(nil, change)
    try change(&files)
    try files.write(to: scratch["b.zip"], as: .archive)
    #expect(try Digest(of: scratch.bytes("a.zip")) == Digest(of: scratch.bytes("b.zip")))
  }

  @Test func unchangedAndMovedEntriesAreNotCompressedAgain() throws {
    var options = FileOptions()
    options.compressionLevel = 0
    try Zips.document().write(to: archive, as: .archive, replacing: true, options: options)
    try edit { try $0.move("Sub", to: "Old/Sub") }
    let text = try Zips.open(archive).bytes(at: "Old/Sub/Plan.md")
    #expect(try text.count > 400 && scratch.bytes("a.zip").firstOffset(of: text) != nil)
    #expect(try Zips.open(archive).entry(at: "Old/Sub/Plan.md")?.permissions == 0o600)
  }

  @Test func aDocumentZippedByHandBecomesCanonical() throws {
    let script = "add('Trip/manifest.json', '\(Zips.manifest)'); add('Trip/Sub/A.md'); add('__MACOSX/._Trip')"
    let path = try Zips.python(script, in: scratch, method: "ZIP_BZIP2")
    try edit(path) { try $0.write("b", to: "B.md") }
    #expect(try runProgram(["unzip", "-Z1", path]).output == "mimetype\nmanifest.json\nB.md\nSub/\nSub/A.md\n")
    #expect(try Zips.open(path).texts() == ["Sub/A.md": "x", "B.md": "b"])
  }

  @Test func aLinkedArchiveKeepsItsLinkAndPermissions() throws {
    try OpenFile(reading: archive).setAttributes(permissions: 0o640, modified: nil)
    try Disk.makeLink(scratch["link"], target: "a.zip")
    try edit(scratch["link"]) { try $0.write("new", to: "New.md") }
    #expect(try Disk.status(of: scratch["link"])?.isLink == true && Disk.status(of: archive)?.permissions == 0o640)
    #expect(try Zips.open(archive).text(at: "New.md") == "new")
  }

  @Test func aReadOnlyArchiveIsReadButNotSaved() throws {
    try OpenFile(reading: archive).setAttributes(permissions: 0o444, modified: nil)
    try edit { try #expect($0.text(at: "manifest.json") == Zips.manifest) }
    #expect(Zips.refusal { try edit { try $0.write("new", to: "New.md") } }.contains("read-only"))
  }

  @Test func aFileThatWouldBeHiddenIsRefused() throws {
    #expect(Zips.refusal { try edit { try $0.write("mine", to: "mimetype") } }.contains("reserved"))
  }

  @Test(arguments: ["Sub/Plan.md", "New.md"] as [TreePath])
  func anEditOfWhatHasChangedSinceIsRefused(path: TreePath) throws {
    var stale = try Zips.open(archive)
    try stale.write("mine", to: path)
    try edit { try $0.write("theirs", to: path) }
    let error = #expect(throws: ScrapError.self) {
      try ArchiveStore(path: archive, options: FileOptions()).withLock { try $0.save(stale.edits()) }
    }
    #expect(try error?.code == .changedMeanwhile && Zips.open(archive).text(at: path) == "theirs")
  }

  @Test func anArchiveThatAnotherProgramReplacedIsLeftAlone() throws {
    let error = #expect(throws: ScrapError.self) {
      try edit { files in
        try files.write("mine", to: "New.md")
        try Disk.publish(FileContent("theirs".utf8), to: archive, replacing: true)
      }
    }
    #expect(try error?.code == .changedMeanwhile && scratch.text("a.zip") == "theirs")
    #expect(try Disk.names(in: scratch.root) == ["a.zip"])
  }

  @Test func theNextLockClearsWhatAKillLeftAndEndsThoughContentLives() throws {
    try scratch.write("half", to: ".a.zip.scrap-part")
    let source = try ArchiveStore(path: archive, options: FileOptions()).withLock { $0.source }
    #expect(try Disk.names(in: scratch.root) == ["a.zip"] && OpenFile(reading: archive).tryLock())
    #expect(try source.entry(at: "link")?.linkTarget == "Sub/Plan.md")
  }

  @Test func writersAtTheSameTimeLoseNothing() throws {
    _ = try Zips.options(threads: 4).parallelMap(Array(0..<12)) { number in
      try edit { try $0.write("", to: "N/\(number)") }
    }
    #expect(try Zips.open(archive).paths(in: "N").count == 12)
  }

  @Test func aRewriteIsWholeOrAbsentWhicheverCallFails() throws {
    let before = try scratch.bytes("a.zip")
    let calls = try failEachCall {
      try edit { try $0.write("new", to: "New.md") }
    } check: { didSucceed in
      #expect(try Disk.names(in: scratch.root) == ["a.zip"])
      if try didSucceed || scratch.bytes("a.zip") != before {
        #expect(try Zips.open(archive).text(at: "New.md") == "new")
      }
      try scratch.write(before, to: "a.zip")
    }
    #expect(calls.suffix(3) == ["flush", "rename", "flush"])
  }
}
