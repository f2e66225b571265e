@testable import ScrapDocument

@Suite struct SeenFilesTests {
  private let machine: Machine

  init() throws { machine = try Machine(["A.md": "precious\n", "B.md": "other\n"]) }

  private func cacheFile(_ type: String) throws -> String {
    try "cache/" + #require(Disk.names(in: machine.scratch["cache"]).first { TreePath($0).extension == type })
  }

  private func expectAWreckedNoteToComeBack() throws {
    try machine.editByHand("wrecked\n", at: "A.md")
    try machine.document.restore(.start)
    #expect(try machine.texts["A.md"] == "precious\n")
  }

  @Test(arguments: [false, true]) func theyOutliveTheIndex(isDamaged: Bool) throws {
    let index = try cacheFile("sqlite")
    if isDamaged {
      try machine.scratch.write("no database", to: index)
    } else {
      try Disk.removeFile(machine.scratch[index])
    }
    try expectAWreckedNoteToComeBack()
  }

  @Test func theyFollowAMovedDocumentAlsoAfterAnotherWasOpened() throws {
    try machine.moveDocument(to: "Moved")
    var options = Document.Options()
    options.cacheFolder = machine.scratch["cache"]
    _ = try Document(at: machine.scratch["Another"], options: options)
    try expectAWreckedNoteToComeBack()
  }

  @Test func theyFollowASecondMoveAfterACommandThatFailed() throws {
    try machine.moveDocument(to: "Moved")
    #expect(throws: ScrapError.self) { try machine.delete("Missing.md") }
    try machine.moveDocument(to: "Moved again")
    try expectAWreckedNoteToComeBack()
  }

  @Test func theyFollowASecondMoveAfterAnotherCopyMergedThisOne() throws {
    let other = try Machine(copying: machine)
    try machine.moveDocument(to: "Moved")
    try other.document.merge(machine.document)
    try machine.moveDocument(to: "Moved again")
    try expectAWreckedNoteToComeBack()
  }

  @Test func damageCostsOnlyTheTextsThatItHits() throws {
    try machine.editByHand(String(repeating: "filler\n", count: 5000) + "needle\n", at: "B.md")
    try machine.document.refresh()
    try machine.document.trim(keeping: 0)
    let name = try cacheFile("seen")
    var bytes = try machine.scratch.bytes(name)
    bytes[try #require(bytes.firstOffset(of: Bytes("needle".utf8)))] ^= 1
    try machine.scratch.write(bytes, to: name)
    try machine.editByHand("short\n", at: "B.md")
    try expectAWreckedNoteToComeBack()
  }

  @Test(arguments: [false, true]) func theFirstReleasesCacheIsCarriedOver(isMoved: Bool) throws {
    let id = try machine.document.manifest.id
    let index = machine.scratch[try cacheFile("sqlite")]
    try machine.loseCache()
    try Disk.makeFolders(machine.scratch["cache"])
    let old = try Database(path: index)
    try old.execute(
      """
      PRAGMA user_version = 1;
      CREATE TABLE settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
      CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT, stamp INTEGER, is_conflict_copy,
        path TEXT UNIQUE, value BLOB, size, permissions, modified);
      CREATE TABLE texts (id INTEGER PRIMARY KEY, bytes BLOB);
      """)
    for (name, value) in ["document": id, "path": machine.path] { try old.set(name, to: value) }
    let text = Bytes("precious\n".utf8)
    try old.run(
      "INSERT INTO files VALUES (7, '', 1, 0, 'A.md', ?, 9, 420, 0)", FileVersion.Value.file(Digest(of: text)))
    try old.run("INSERT INTO texts VALUES (7, ?)", text)
    if isMoved { try machine.moveDocument(to: "Moved") }
    try expectAWreckedNoteToComeBack()
    #expect(try Disk.names(in: machine.scratch["cache"]).count == 2)
  }

  @Test func editsThatWereMadeApartInTimeAreSeparateSteps() throws {
    let store = MemoryStore()
    var files = try FileTree(["A.md": "a", "B.md": "b", "C.md": "c"])
    try Manifest(title: "Trip", type: "test").write(to: &files)
    try store.withLock { try $0.save(files.edits()) }
    let document = Document(store: store, name: "Trip", path: nil, options: Document.Options())
    let start = Date() - 1000
    try document.withTransaction { transaction in
      let edits = try zip(["A.md", "B.md", "C.md"] as [TreePath], [500.0, 0, 1]).map { path, delay in
        var entry = FileEntry(.file(FileContent("new".utf8)))
        entry.stamp = Stamp(1, changed: start + delay)
        return FileEdit(before: try transaction.scanner.presentFile(at: path), after: PlacedEntry(path, entry))
      }
      try OutsideSteps(source: transaction.store.source, recorder: transaction.recorder).record(
        edits, isPresumed: false)
      #expect(try transaction.index.visibleSteps().map(\.paths) == [["B.md", "C.md"], ["A.md"]])
    }
  }

  @Test func aNoteThatWasOnlyMovedOutlivesTheCache() throws {
    let move = try #require(try machine.move("A.md", to: "C.md"))
    try machine.loseCache()
    try machine.editByHand("wrecked\n", at: "C.md")
    try machine.document.restore(.step(move.id))
    #expect(try machine.texts["C.md"] == "precious\n")
  }

  @Test func forgetNamesTheFilesThatStillHoldTheText() throws {
    try machine.write("hunter2xyzzy\n", to: "Secret.md")
    try machine.write("- [ ] hunter2xyzzy\n", to: "Pasted.md")
    try machine.write("gone\n", to: "Pasted.md")
    try machine.write("hunter2xyzzy\nmore\n", to: "Still.md")
    try machine.delete("Secret.md")
    try machine.document.forget(["Secret.md"])
    let warnings = machine.warnings.take()
    #expect(warnings.count == 2 && warnings[0].hasPrefix("Still.md") && warnings[1].contains("history of Pasted.md"))
  }

  @Test(arguments: ["swap", "afresh", "out and in"]) func forgetFollowsARenameByHand(kind: String) throws {
    try machine.write("hunter2xyzzy\n", to: "Secret.md")
    try machine.put(kind == "out and in" ? nil : Bytes((kind == "swap" ? "other\n" : "fresh\n").utf8), at: "Secret.md")
    if kind == "out and in" { try machine.document.refresh() }
    let name: TreePath = kind == "swap" ? "B.md" : "X.md"
    try machine.editByHand("hunter2xyzzy\n", at: name)
    try machine.document.refresh()
    try machine.delete(name)
    try machine.document.forget([name])
    #expect(try !machine.holds("hunter2xyzzy"))
  }
}
