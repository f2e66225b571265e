@Suite struct SchemaTests {
  private static let validator = """
    import json, sys, jsonschema
    schema = json.load(open(sys.argv[1]))
    jsonschema.Draft202012Validator.check_schema(schema)
    print(*(jsonschema.Draft202012Validator(schema).is_valid(value) for value in json.load(sys.stdin)))
    """

  private func verdicts(on values: [String], by schema: String) throws -> [Bool] {
    let result = try runProgram(
      ["/usr/bin/python3", "-c", Self.validator, "\(projectRoot)/Spec/schemas/\(schema).json"],
      input: "[\(values.joined(separator: ","))]")
    try #require(result.status == 0, "\(result.errors)")
    return result.output.split(whereSeparator: \.isWhitespace).map { $0 == "True" }
  }

  @Test func theManifestFitsItsSchema() throws {
    let manifest = try HistoryFixture().stored { try $0.text(at: "manifest.json") }
    #expect(
      try verdicts(on: [manifest, manifest.replacing("\"id\"", with: "\"key\"")], by: "manifest") == [true, false])
  }

  @Test(arguments: [FrozenDocument.directory, FrozenDocument.harbour[0]])
  func aFrozenDocumentFitsTheSchemas(name: String) throws {
    let folder = "\(projectRoot)/Tests/Fixtures/\(name)"
    let dump = """
      import json, pathlib, runpy, sys
      read = runpy.run_path(sys.argv[1])["read_piece"]
      for piece in pathlib.Path(sys.argv[2]).glob(".scrap-history/*.steps"):
          for record in read(piece.name, piece.read_bytes())[0]: print(json.dumps(record))
      """
    let output = try runProgram(["python3", "-c", dump, "\(projectRoot)/Spec/reader.py", folder]).output
    let lines = output.split(separator: "\n").map(String.init)
    #expect(try lines.count > 20 && verdicts(on: lines, by: "record") == lines.map { _ in true })
    #expect(try verdicts(on: [FileTree(contentsOf: folder).text(at: "manifest.json")], by: "manifest") == [true])
  }

  @Test func everyKindOfRecordFitsItsSchema() throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: .directory)
    try trip.document.mark("start")
    try trip.perform {
      try $0.write("secret", to: "Secret.md")
      try $0.set(FileEntry(.link(target: "../A.md")), at: "Folder/link")
    }
    try trip.write("more secret", to: "Secret.md")
    try trip.perform { try $0.move("A.md", to: "B.md") }
    try trip.document.undo()
    try trip.document.redo()
    try trip.outside("two\n", to: "B.md")
    try trip.document.mark("later")
    try trip.document.forget(["Secret.md"])
    try FileTree(contentsOf: trip.path).write(to: trip.scratch["Copy.scrap"], as: .directory)
    let copy = try Document(at: trip.scratch["Copy.scrap"])
    try copy.perform("Elsewhere") { try $0.write("three\n", to: "C.md") }
    try trip.document.merge(copy)

    let lines = try trip.pieces().flatMap(\.lines).map { String(utf8: $0) }
    let words = ["command", "undo", "redo", "outside", "merged", "mark", "tombstone", "file", "link", "folder"]
    #expect((words.map { "\"\($0)\"" } + ["{}"]).filter { word in !lines.contains { $0.contains(word) } } == [])
    let broken = try #require(lines.first { $0.contains("B.md") }).replacing("B.md", with: "../B.md")
    #expect(try verdicts(on: lines + [broken], by: "record") == lines.map { _ in true } + [false])
  }
}
