@Suite struct GroupTests {
  private struct Failure: Error {}

  @Test func nestedGroupsMakeOneStepAndAFailedOneLeavesTheRest() throws {
    let trip = try HistoryFixture()
    let document = trip.document
    let step = try document.group("Outer") {
      try document.group("Kept") { try document.perform("A") { try $0.write("a", to: "A.md") } }
      #expect(throws: Failure.self) {
        try document.group("Dropped") {
          try document.perform("B") { try $0.write("b", to: "B.md") }
          #expect(document.openGroups == ["Outer", "Dropped"])
          throw Failure()
        }
      }
      try document.perform("C") { try $0.move("A.md", to: "C.md") }
    }
    #expect(step?.paths == ["C.md"])
    #expect(try trip.names() == ["Outer"])
    try document.undo()
    #expect(try trip.texts() == [:])
  }

  @Test func aGroupThatChangesNothingMakesNoStep() throws {
    let document = try HistoryFixture(["A.md": "a"]).document
    try document.beginGroup("There and back")
    for text in ["b", "a"] { try document.perform("Edit") { try $0.write(text, to: "A.md") } }
    #expect(throws: ScrapError.self) { try document.undo() }
    #expect(try document.endGroup() == nil)
    #expect(throws: ScrapError.self) { try document.endGroup() }
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func anOpenGroupIsMergedWithWhatOtherWritersDo(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["A.md": "one\ntwo\nthree\n"], as: form)
    try trip.document.beginGroup("Slow")
    try trip.document.perform("Edit") { try $0.write("ONE\ntwo\nthree\n", to: "A.md") }
    try trip.open().perform("Quick") {
      try $0.write("one\nTWO\nthree\n", to: "A.md")
      try $0.move("A.md", to: "B.md")
    }
    #expect(try trip.document.read { try $0.texts() } == ["B.md": "ONE\nTWO\nthree\n"])
    try trip.outside { try $0.move("B.md", to: "C.md") }
    try trip.document.endGroup()
    #expect(try trip.texts() == ["C.md": "ONE\nTWO\nthree\n"])
    try trip.document.undo()
    #expect(try trip.texts() == ["C.md": "one\nTWO\nthree\n"])
  }

  @Test func aClashWithAnOpenGroupKeepsBothAndWarns() throws {
    let trip = try HistoryFixture(["A.md": "one\n"])
    try trip.document.beginGroup("Slow")
    try trip.document.perform("Edit") { try $0.write("mine\n", to: "A.md") }
    try trip.outside("theirs\n", to: "A.md")
    try trip.document.endGroup()
    #expect(try trip.texts() == ["A.md": "theirs\nmine\n"])
    #expect(trip.warnings.take() == ["line 1 of A.md was changed while \"Slow\" was open; both versions are kept"])
  }

  @Test(arguments: [HistoryFixture.Form.directory, .archive])
  func aPreviewShowsTheChangeAndWritesNothing(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: form)
    try trip.write("two\n", to: "A.md")
    let (document, calls) = (trip.document, HistoryFixture.Recorder<SystemCall>())
    let differences = try calls.intercepting {
      try document.preview {
        try document.undo()
        try document.perform("Rename") { try $0.move("A.md", to: "B.md") }
        try document.mark("draft")
        try document.forget(["B.md"])
      }
    }
    #expect(calls.take().isEmpty)
    #expect(differences.map { [$0.oldPath, $0.newPath] } == [["A.md", "B.md"]])
    #expect(try differences.first?.newEntry?.content?.bytes() == Bytes("one\n".utf8))
    #expect(try trip.names() == ["Edit"] && document.marks() == [])
  }

  @Test func aPreviewOfEndingAGroupShowsWhatItWouldSave() throws {
    let document = try HistoryFixture().document
    try document.beginGroup("Open")
    try document.perform("Edit") { try $0.write("a", to: "A.md") }
    #expect(try document.preview { try document.perform("B") { try $0.write("b", to: "B.md") } }.count == 1)
    #expect(try document.preview { try document.endGroup() }.map(\.newPath) == ["A.md"])
    #expect(try document.endGroup()?.paths == ["A.md"])
  }
}
