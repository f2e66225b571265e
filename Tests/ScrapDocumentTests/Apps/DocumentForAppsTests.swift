import Foundation

@Suite struct DocumentForAppsTests {
  @Test(arguments: HistoryFixture.Form.allCases, [FileTree.Form.directory, .archive])
  func aCopyHasTheHistoryAndTheStepsOfTheOpenBatch(form: HistoryFixture.Form, copyForm: FileTree.Form) throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: form)
    let url = URL(fileURLWithPath: trip.scratch["My Copy"])
    try trip.write("two\n", to: "A.md")
    try trip.document.batch {
      try trip.write("new\n", to: "Sub/B.md")
      try trip.document.write(to: url, as: copyForm)
    }
    let copy = try Document(at: url)
    #expect(try copy.read { try $0.texts() } == trip.texts())
    #expect(try copy.undo(9).count == 2 && copy.read { try $0.texts() } == ["A.md": "one\n"])
    #expect(try trip.refusal { try $0.write(to: url, as: copyForm) }.code == .alreadyExists)
  }

  @Test func aCopyNeverReplacesItsOwnDocument() throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: .directory)
    _ = try trip.refusal { try $0.write(to: trip.path, as: .directory, replacing: true) }
    _ = try trip.refusal { try $0.write(to: #require(URL(string: "https://example.com/a")), as: .archive) }
  }

  @Test(arguments: HistoryFixture.Form.allCases) func aTreeFromReadStaysAsItWas(form: HistoryFixture.Form) throws {
    let start: [TreePath: String] = ["A.md": "one\n", "Gone.md": "gone\n", "Sub/B.md": "b\n"]
    let trip = try HistoryFixture(start, as: form)
    let tree = try trip.document.read { $0 }
    try trip.perform {
      try $0.write("two\n", to: "A.md")
      try $0.remove("Gone.md")
    }
    try trip.outside("new\n", to: "Sub/New.md")
    #expect(try tree.texts() == start && tree.text(at: "Gone.md") == "gone\n" && tree.entry(at: "Sub/New.md") == nil)
  }

  @Test func aTreeThatACommandAssignsReplacesTheFiles() throws {
    let trip = try HistoryFixture(["A.md": "a", "Old/B.md": "b", "Same.md": "same", ".app/state": "kept"])
    let step = try trip.perform { $0 = try FileTree(["A.md": "changed", "Same.md": "same", "Old": "a file"]) }
    #expect(try trip.texts() == ["A.md": "changed", "Same.md": "same", "Old": "a file", ".app/state": "kept"])
    #expect(step.paths == ["A.md", "Old", "Old/B.md"])
  }

  @Test func aMigrationIsOneStepAndKeepsOtherKeysOfTheManifest() throws {
    let trip = try HistoryFixture(["cards.json": "[]"], as: .directory)
    let manifest = try trip.document.read { try $0.text(at: "manifest.json") }
    try trip.outside(manifest.replacing("{", with: "{\n  \"colour\" : 1.50,"), to: "manifest.json")
    let migrate = { (old: Int, files: inout FileTree) in try files.move("cards.json", to: "from \(old).json") }
    #expect(try trip.document.migrate(toSchemaVersion: 3, migrate)?.paths.count == 3)
    #expect(try trip.document.migrate(toSchemaVersion: 3, migrate) == nil)
    #expect(try trip.open().manifest.schemaVersion == 3 && trip.texts() == ["from 1.json": "[]"])
    #expect(try trip.document.read { try $0.text(at: "manifest.json") }.contains("\"colour\" : 1.50"))
    #expect(try trip.refusal { try $0.migrate(toSchemaVersion: 2, migrate) }.code == .unsupported)
    try trip.document.undo()
    #expect(try trip.document.manifest.schemaVersion == 1)
  }

  @Test(arguments: [nil, "A.md"] as [TreePath?]) func pagesMakeUpTheWholeHistory(path: TreePath?) throws {
    let trip = try HistoryFixture()
    for count in 1...11 { try trip.write("\(count)", to: count % 3 == 0 ? "B.md" : "A.md") }
    try trip.document.undo(5)
    let whole = try trip.document.history(of: path)
    var steps: [Step] = []
    while case let page = try trip.document.history(of: path, before: steps.last?.id, limit: 3), !page.steps.isEmpty {
      #expect(
        page.steps.map(page.isUndone) == page.steps.map(whole.isUndone) && !page.steps.contains(where: page.isMerged))
      steps += page.steps
    }
    #expect(steps == whole.steps)
  }

  @Test func aStepIsCodableAndItsChangesAreHunks() throws {
    let trip = try HistoryFixture(["A.md": "one\r\ntwo\r\n", "attachments/a": "old"])
    let step = try trip.perform {
      try $0.write("one\r\n2\r\n", to: "A.md")
      try $0.write("new", to: "attachments/a")
    }
    #expect(try JSONDecoder().decode(Step.self, from: JSONEncoder().encode(step)).id == step.id)
    let object = try JSONSerialization.jsonObject(with: JSONEncoder().encode(step)) as? [String: Any]
    #expect(object?["label"] as? String == "1" && object?["paths"] as? [String] == ["A.md", "attachments/a"])
    let hunks = try trip.document.differences(in: step.id).map { try $0.hunks() }
    let lines = hunks[0]?.flatMap(\.lines).map { "\($0.oldNumber ?? 0) \($0.newNumber ?? 0) \($0.text)" }
    #expect(lines == ["1 1 one", "2 0 two", "0 2 2"] && hunks[1] == nil)
  }
}
