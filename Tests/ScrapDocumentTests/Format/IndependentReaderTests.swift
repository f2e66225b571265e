/// Holds Scrap and `Spec/reader.py`, which knows only the specification, to each other.
@Suite struct IndependentReaderTests {
  private func reader(_ path: String, _ verb: String) throws -> ProcessResult {
    try runProgram(["python3", "\(projectRoot)/Spec/reader.py", path, verb])
  }

  private func lines(_ path: String, _ verb: String) throws -> [String] {
    let result = try reader(path, verb)
    try #require(result.status == 0, "\(result.errors)")
    return result.output.split(separator: "\n").map(String.init)
  }

  private func listing(of files: [String: PlainEntry]) -> [String] {
    files.sorted { TreePath($0.key) < TreePath($1.key) }.compactMap { path, entry in
      entry.text.map { "file\t\($0.bytes.count)\t\(path)" } ?? entry.link.map { "link\t\($0.utf8.count)\t\(path)" }
    }
  }

  /// The reader refuses to undo, with these words, and changes nothing.
  private func expectRefusal(of path: String, saying words: String) throws {
    func pieces() throws -> [TreePath] { try FileTree(contentsOf: path).paths(in: ".scrap-history") }
    let before = (files: try PlainEntry.all(in: path), pieces: try pieces())
    let result = try reader(path, "undo")
    #expect(result.status == 1 && result.errors.hasPrefix("error: ") && result.errors.contains(words))
    #expect(try PlainEntry.all(in: path) == before.files)
    #expect(try pieces() == before.pieces)
  }

  @Test(arguments: FrozenDocument.all)
  func itListsAFrozenDocument(name: String) throws {
    let frozen = try FrozenDocument(name)
    #expect(try lines(frozen.path, "list") == listing(of: frozen.expected.files))
    let rows = frozen.expected.history.map { [$0.step, $0.kind, $0.name, $0.by].compactMap(\.self) }
    #expect(try lines(frozen.path, "history") == rows.map { $0.joined(separator: "\t") })
  }

  @Test(arguments: FrozenDocument.all)
  func itUndoesAFrozenDocumentToItsStartAndScrapRedoesIt(name: String) throws {
    let frozen = try FrozenDocument(name)
    for (undo, state) in zip(frozen.expected.undos, frozen.expected.states.dropFirst()) {
      #expect(try lines(frozen.path, "undo").map { $0.hasSuffix(undo.name) } == undo.names.map { _ in true })
      try #require(try PlainEntry.all(in: frozen.path) == state, "after undoing \(undo.name)")
    }
    try expectRefusal(of: frozen.path, saying: "nothing to undo")

    #expect(try Document.verify(at: frozen.path).problems == [])
    try frozen.open().redo(frozen.expected.undos.count)
    #expect(try PlainEntry.all(in: frozen.path) == frozen.expected.files)
  }

  @Test(arguments: [FileTree.Form.directory, .archive])
  func scrapTakesItsUndoOfAFreshDocumentForOneStep(form: FileTree.Form) throws {
    let scratch = try Scratch()
    let path = scratch["Trip.scrap"]
    var options = Document.Options()
    options.cacheFolder = scratch["cache"]
    let document = try Document(
      creatingAt: path, as: form, manifest: Manifest(title: "Trip", type: "test"), options: options)
    try document.perform("Begin") { files in
      for name in ["Left", "Right", "Edited", "Old/Gone", "Café"] { try files.write(name + "\n", to: "\(name).md") }
      try files.write(FileContent([0, 1, 2]), to: "attachments/map.bin")
    }
    let before = try PlainEntry.all(in: path)
    try document.perform("Change everything") { files in
      try files.move("Left.md", to: "Spare.md")
      try files.move("Right.md", to: "Left.md")
      try files.move("Spare.md", to: "Right.md")
      try files.move("Café.md", to: "New/Deep/Café.md")
      try files.write("Edited\nagain\n", to: "Edited.md")
      try files.write(FileContent([0, 3]), to: "attachments/map.bin")
      try files.remove("Old")
      try files.set(FileEntry(.link(target: "Edited.md")), at: "Old")
    }
    let after = try PlainEntry.all(in: path)
    #expect(try lines(path, "list") == listing(of: after))

    #expect(try lines(path, "undo") == ["Undid step 2: Change everything"])
    #expect(try PlainEntry.all(in: path) == before)
    #expect(try Document.verify(at: path).problems == [])
    try document.refresh()
    #expect(try document.history().steps.map(\.kind) == [.undo, .command, .command])
    #expect(try document.redo().map(\.name) == ["Change everything"])
    #expect(try PlainEntry.all(in: path) == after)
    #expect(
      try lines(path, "history") == document.history().steps.map { "\($0.label)\t\($0.kind)\t\($0.name)" })
  }

  @Test func anArchiveKeepsItsPermissionsItsTypeAndItsFilesTimes() throws {
    let frozen = try FrozenDocument(FrozenDocument.harbour[1])
    try #require(try runProgram(["chmod", "640", frozen.path]).status == 0)
    let modified = try #require(try FileTree(contentsOf: frozen.path).entry(at: "Gate.md")?.modified)
    _ = try lines(frozen.path, "undo")
    #expect(try FileTree(contentsOf: frozen.path).entry(at: "Gate.md")?.modified == modified)
    #expect(try Disk.status(of: frozen.path)?.permissions == 0o640)
    #expect(
      try String(utf8: frozen.scratch.bytes("Harbour.scrap.zip")[30...62]) == "mimetypeapplication/vnd.scrap+zip")
    #expect(try Disk.names(in: frozen.scratch.root) == ["Harbour.scrap.zip"])
  }

  @Test func itRefusesAFileThatChangedSince() throws {
    let frozen = try FrozenDocument(FrozenDocument.directory)
    try frozen.scratch.write("Snow.\n", to: "Garden.scrap/Diary.md")
    try expectRefusal(of: frozen.path, saying: "'Diary.md' is not as the step left it")
  }

  @Test func itRefusesADamagedPiece() throws {
    let frozen = try FrozenDocument(FrozenDocument.directory)
    let piece = "Garden.scrap/.scrap-history/18785e3840d9f0180c9041ca620013cd.steps"
    var bytes = try frozen.scratch.bytes(piece)
    bytes[40] ^= 1
    try frozen.scratch.write(bytes, to: piece)
    try expectRefusal(of: frozen.path, saying: "does not match its checksum")
  }

  @Test(arguments: ["../Outside.md", "Shed/.GIT/config", "Current/Inside.md"])
  func itRefusesAStepThatWouldWriteWhereNoneMay(target: String) throws {
    let frozen = try FrozenDocument(FrozenDocument.directory)
    let plant = """
      import runpy, sys
      reader = runpy.run_path(sys.argv[1])
      file = {"path": sys.argv[2], "type": "file", "sha256": reader["digest"](b"x"), "size": 1}
      step = {"id": "f" * 32, "number": 99, "parents": [], "kind": "command", "name": "", "changes": [{"before": file}]}
      sys.stdout.buffer.write(reader["write_piece"](step, {b"x"}))
      """
    let piece = try runProgram(["python3", "-c", plant, "\(projectRoot)/Spec/reader.py", target]).bytes
    try frozen.scratch.write(piece, to: "Garden.scrap/.scrap-history/planted.steps")
    try expectRefusal(of: frozen.path, saying: target.hasPrefix("Current") ? "'Current'" : target)
    #expect(try Disk.names(in: frozen.scratch.root) == ["Garden.scrap"])
  }
}
