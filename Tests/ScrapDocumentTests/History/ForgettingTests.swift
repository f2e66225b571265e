@Suite struct ForgettingTests {
  @Test(arguments: HistoryFixture.Form.allCases)
  func forgetLeavesNoTraceEvenInBundles(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["Log.md": "0\n"], as: form)
    try trip.write("hunter2\n", to: "Draft.md", name: "New Zanzibar")
    try trip.perform { try $0.write("passport scan", to: "attachments/visa.png") }
    for count in 1...16 { try trip.write("\(count)\n", to: "Log.md") }
    try trip.outside("hunter2\nswordfish\n", to: "Draft.md")
    try trip.perform { try $0.move("Draft.md", to: "Secret.md") }
    try trip.perform { for path in ["Secret.md", "attachments/visa.png"] as [TreePath] { try $0.remove(path) } }
    try trip.document.undo()
    try trip.document.redo()
    let secrets = ["hunter2", "swordfish", "Zanzibar", "Draft", "Secret", "visa", "passport"]
    #expect(try secrets.allSatisfy(trip.holdsTrace))
    #expect(try trip.pieces().contains { $0.lines.count >= 16 })

    #expect(try trip.document.forget(["Secret.md", "attachments/visa.png"]).count == 7)
    #expect(try secrets.filter(trip.holdsTrace) == [])
    try trip.reopen(usesCache: false)
    #expect(try trip.document.undo(99).count == 16)
    #expect(try trip.texts() == ["Log.md": "0\n"])
  }

  @Test func aPartlyForgottenStepLosesItsNameAndStaysUndoable() throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: .directory)
    try trip.perform("Link to Zanzibar") {
      try $0.write("two\n", to: "A.md")
      try $0.write("hunter2\n", to: "Secret.md")
    }
    try trip.perform { try $0.remove("Secret.md") }
    try trip.document.forget(["Secret.md"])
    #expect(try ["hunter2", "Zanzibar", "Secret"].filter(trip.holdsTrace) == [])
    #expect(try trip.names() == ["Partly forgotten step"])
    #expect(try trip.document.undo().map(\.label) == ["3"])
    #expect(try trip.texts() == ["A.md": "one\n"])
  }

  @Test func aFileThatStaysLosesOnlyItsPast() throws {
    let trip = try HistoryFixture(as: .directory)
    for text in ["hunter2\n", "harmless\n"] { try trip.write(text, to: "A.md") }
    try trip.document.forget(["A.md"])
    #expect(try !trip.holdsTrace(of: "hunter2") && trip.names() == [])
    try trip.outside("changed\n", to: "A.md")
    try trip.document.restore(.start)
    #expect(try trip.texts() == ["A.md": "harmless\n"])
  }

  @Test func filesThatAnEditorStartedAlikeAreForgottenApart() throws {
    let trip = try HistoryFixture()
    for (path, text) in [("Secret.md", "hunter2\n"), ("Other.md", "harmless\n")] as [(TreePath, String)] {
      try trip.write("", to: "Untitled.md")
      try trip.perform { try $0.move("Untitled.md", to: path) }
      try trip.write(text, to: path)
      try trip.perform { try $0.remove(path) }
    }
    #expect(try trip.document.forget(["Secret.md"]).count == 4)
    #expect(try ["hunter2", "harmless"].filter(trip.holdsTrace) == ["harmless"])
  }

  @Test func textThatWasRestoredOverANamesakeIsForgottenUnderItsLaterName() throws {
    let trip = try HistoryFixture()
    for text in ["swordfish\n", "hunter2\n"] { try trip.write(text, to: "A.md") }
    try trip.document.mark("first")
    try trip.perform { try $0.remove("A.md") }
    try trip.write("another\n", to: "A.md")
    try trip.document.restore(.mark("first"))
    try trip.perform { try $0.move("A.md", to: "B.md") }
    try trip.perform { try $0.remove("B.md") }
    try trip.document.forget(["B.md"])
    #expect(try ["swordfish", "hunter2", "another"].filter(trip.holdsTrace) == [])
  }

  @Test func anAttachmentThatAnotherFileSharesIsKept() throws {
    let trip = try HistoryFixture(["attachments/a.png": "same", "attachments/b.png": "same"])
    for path in ["attachments/a.png", "attachments/b.png"] as [TreePath] { try trip.perform { try $0.remove(path) } }
    try trip.document.forget(["attachments/b.png"])
    try trip.document.undo()
    #expect(try trip.texts() == ["attachments/a.png": "same"])
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func trimmingAtAMomentDropsOlderStepsWithTheirContentAndMarks(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["attachments/a.png": "picture"], as: form)
    try trip.write("ancient\n", to: "A.md")
    try trip.document.mark("lost")
    try trip.perform { try $0.remove("attachments/a.png") }
    try trip.write("old\n", to: "A.md")
    try trip.document.mark("oldest")
    let kept = try trip.write("new\n", to: "A.md")
    #expect(try trip.document.trim(before: .step(kept.id)).map(\.label) == ["1", "2", "3"])
    #expect(try ["ancient", "picture"].filter(trip.holdsTrace) == [])
    #expect(try trip.document.marks() == ["oldest"])
    #expect(try trip.document.read(at: .mark("oldest")) { try $0.texts() } == ["A.md": "old\n"])
    #expect(try trip.document.undo(9).count == 1)
  }

  @Test func trimmingByDateAndByLevelsNeverReusesANumber() throws {
    let trip = try HistoryFixture()
    for count in 1...5 { try trip.write("\(count)\n", to: "A.md") }
    try trip.document.undo()
    #expect(try trip.document.trim(before: .date(.distantPast)) == [])
    #expect(try trip.document.trim(keeping: 9) == [])
    #expect(try trip.document.trim(keeping: 2).count == 2)
    #expect(try trip.document.undo(9).count == 2)
    #expect(try trip.document.redo(9).count == 3)
    #expect(try trip.document.trim(before: .date(.distantFuture)).count == 9)
    try trip.reopen(usesCache: false)
    #expect(try trip.write("6\n", to: "A.md").label == "12")
  }

  @Test func anEditorsBackupIsForgottenWithItsFile() throws {
    let trip = try HistoryFixture()
    try trip.write("hunter2\n", to: "A.md")
    try trip.outside("hunter2\n", to: "A.md~")
    try trip.document.refresh()
    try trip.perform { for path in ["A.md", "A.md~"] as [TreePath] { try $0.remove(path) } }
    try trip.document.forget(["A.md"])
    #expect(try !trip.holdsTrace(of: "hunter2"))
  }

  @Test(arguments: [HistoryFixture.Form.directory, .archive])
  func anOutsideEditThatBringsAnOldTimeIsNotTrimmedAsOld(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["A.md": "good\n"], as: form)
    let backup = FileEntry(.file(FileContent("backup\n".utf8)), modified: Date(timeIntervalSince1970: 1e9))
    try trip.outside { try $0.set(backup, at: "A.md") }
    #expect(try trip.document.trim(before: .date(Date() - 86_400)).isEmpty)
    try trip.document.restore(.date(Date() - 600))
    #expect(try trip.texts() == ["A.md": "good\n"])
  }

  @Test func goingBackFurtherThanTrimmedHistoryReachesIsPointedOut() throws {
    let trip = try HistoryFixture()
    for text in ["1", "2", "3"] { try trip.write(text, to: "A.md") }
    try trip.document.trim(keeping: 1)
    try trip.document.restore(.date(Date() - 86_400))
    #expect(try trip.texts() == ["A.md": "2"])
    #expect(trip.warnings.take().contains { $0.contains("does not reach back that far") })
  }
}
