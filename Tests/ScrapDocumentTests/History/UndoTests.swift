@Suite struct UndoTests {
  private let list = "# List\n- [ ] tea\n- [ ] milk\n- [ ] oats\n"

  private func ticked(_ item: String, in text: String) -> String { text.replacing("[ ] \(item)", with: "[x] \(item)") }

  @Test func namesAndCountsFollowTheSteps() throws {
    let trip = try HistoryFixture()
    #expect(try !trip.document.canUndo && !trip.document.canRedo)
    #expect(try trip.refusal { try $0.undo() }.code == .nothingToUndo)
    let steps = try ["One", "Two", "Three"].map { try trip.write($0, to: "A.md", name: $0) }
    #expect(try trip.document.undo(2).map(\.name) == ["Three", "Two"])
    #expect(try (trip.document.undoName, trip.document.redoName) == ("One", "Two"))
    let history = try trip.document.history()
    #expect(steps.map(history.isUndone) == [false, true, true])
    #expect(history.nextUndo?.id == steps[0].id && history.nextRedo?.target == steps[1].id)
    #expect(try trip.document.redo(9).count == 2)
    #expect(try trip.texts() == ["A.md": "Three"])
  }

  @Test func aCommandEndsRedoAndAnOutsideEditDoesNot() throws {
    let trip = try HistoryFixture()
    try trip.write("one", to: "A.md")
    try trip.document.undo()
    try trip.outside("two", to: "B.md")
    try trip.document.refresh()
    #expect(try trip.document.canRedo)
    try trip.write("three", to: "C.md")
    #expect(try !trip.document.canRedo)
  }

  @Test(arguments: HistoryFixture.Form.allCases, [true, false])
  func undoKeepsAnOutsideEditThatNobodyHasNoticed(form: HistoryFixture.Form, usesCache: Bool) throws {
    let trip = try HistoryFixture(["List.md": list], as: form)
    try trip.write(ticked("milk", in: list), to: "List.md", name: "Tick")
    try trip.outside(ticked("milk", in: list).replacing("oats", with: "rye"), to: "List.md")
    try trip.reopen(usesCache: usesCache)
    try trip.document.undo()
    #expect(try trip.texts() == ["List.md": list.replacing("oats", with: "rye")])
    #expect(try trip.names() == ["Tick", "Outside edit of List.md", "Tick"])
  }

  @Test func revertKeepsAdjacentLinesAndFollowsRenames() throws {
    let trip = try HistoryFixture(["List.md": list])
    let first = try trip.write(ticked("tea", in: list), to: "List.md")
    try trip.write(ticked("milk", in: ticked("tea", in: list)), to: "List.md")
    try trip.perform { try $0.move("List.md", to: "Shop.md") }
    try trip.write("unrelated\n", to: "List.md")
    try trip.outside { try $0.move("Shop.md", to: "Old/Shop.md") }
    #expect(try trip.document.revert(first.id)?.target == first.id)
    #expect(try trip.texts() == ["Old/Shop.md": ticked("milk", in: list), "List.md": "unrelated\n"])
    #expect(try trip.document.history(of: "Old/Shop.md").steps.map(\.label) == ["6", "5", "3", "2", "1"])
  }

  @Test func aFileThatTookAnothersNameIsNotMistakenForIt() throws {
    let trip = try HistoryFixture(["A.md": "a\nb\nc\n", "B.md": "a\nc\nd\n"])
    let edit = try trip.write("a\nc\n", to: "A.md")
    try trip.perform("Delete") { try $0.remove("A.md") }
    try trip.perform { try $0.move("B.md", to: "A.md") }
    #expect(try "\(trip.refusal { try $0.revert(edit.id) })".hasSuffix("A.md was deleted by step 2 (Delete)"))
    try trip.document.undo(2)
    try trip.outside("a\nc\ne\n", to: "A.md")
    try trip.document.undo()
    #expect(try trip.texts() == ["A.md": "a\nb\nc\ne\n", "B.md": "a\nc\nd\n"])
  }

  @Test func aConflictNamesTheFileTheLinesAndTheStepInTheWay() throws {
    let trip = try HistoryFixture(["A.md": "one\ntwo\nthree\n"])
    try trip.write("one\n2\nthree\n", to: "A.md", name: "Count")
    for text in ["zero\none\n2\nthree\n", "zero\none\nII\nthree\n", "zero\none\nII\nthree\nfour\n"] {
      try trip.outside(text, to: "A.md")
      try trip.document.refresh()
    }
    try trip.outside { try $0.move("A.md", to: "B.md") }
    let error = try trip.refusal { try $0.undo() }
    #expect(error.code == .conflict)
    #expect("\(error)" == "cannot undo step 1 (Count): line 3 of B.md was changed by step 3 (outside edit)")
    #expect(error.hint == "forcing the undo overrides that change, and keeps it in history")
    #expect((error.step?.label, error.obstacle?.label) == ("1", "3"))
    #expect(error.paths == ["B.md"] && error.conflicts.map(\.lines) == [[3...3]])
  }

  @Test func aStepThatWasUndoneIsNotInTheWay() throws {
    let trip = try HistoryFixture(["A.md": "# List\n"])
    try trip.write("# List\n- [ ] tea\n", to: "A.md")
    try trip.write("# List\n- [x] tea\n", to: "A.md")
    try trip.outside("# List\n- [x] coffee\n", to: "A.md")
    try trip.document.undo()
    #expect(try "\(trip.refusal { try $0.undo() })".hasSuffix("by step 3 (outside edit)"))
  }

  @Test func aConflictOverAWholeFileNamesTheStepThatBeganIt() throws {
    let trip = try HistoryFixture(["Old.md": "old\n"])
    let creation = try trip.write("one\n", to: "A.md", name: "New")
    let deletion = try trip.perform("Delete") { try $0.remove("Old.md") }
    for (name, text) in [("First", "1\n"), ("Second", "2\n")] {
      try trip.perform(name) { for path in ["A.md", "Old.md"] as [TreePath] { try $0.write(text, to: path) } }
    }
    #expect(try "\(trip.refusal { try $0.revert(creation.id) })".hasSuffix("A.md was changed by step 3 (First)"))
    #expect(try "\(trip.refusal { try $0.revert(deletion.id) })".hasSuffix("Old.md was created by step 3 (First)"))
  }

  @Test func aFileThatWasRenamedAndDeletedNamesTheDeletion() throws {
    let trip = try HistoryFixture(["A.md": "one\n"])
    let edit = try trip.write("two\n", to: "A.md")
    try trip.perform { try $0.move("A.md", to: "B.md") }
    try trip.perform("Delete") { try $0.remove("B.md") }
    #expect(try "\(trip.refusal { try $0.revert(edit.id) })".hasSuffix("A.md was deleted by step 3 (Delete)"))
  }

  @Test func severalUndosHappenAllOrNotAtAll() throws {
    let trip = try HistoryFixture(["A.md": "one\n"])
    try trip.write("two\n", to: "A.md")
    try trip.write("new\n", to: "B.md")
    try trip.outside("three\n", to: "A.md")
    #expect(try trip.refusal { try $0.undo(2) }.code == .conflict)
    #expect(try trip.document.history().steps.map(\.kind) == [.outside, .command, .command])
  }

  @Test func forceOverridesOnlyTheClashAndKeepsItInHistory() throws {
    let trip = try HistoryFixture(["A.md": "one\nkeep\n"])
    try trip.write("two\nkeep\n", to: "A.md")
    try trip.outside("three\nkeep\nmore\n", to: "A.md")
    try trip.document.undo(force: true)
    #expect(try trip.texts() == ["A.md": "one\nkeep\nmore\n"])
    try trip.document.restore(.step(trip.document.step(labelled: "2").id))
    #expect(try trip.texts() == ["A.md": "three\nkeep\nmore\n"])
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func permissionsAndTimesComeBack(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(as: form)
    let then = Date(unixSeconds: 1_600_000_000)
    try trip.outside { try $0.set(FileEntry(.file(FileContent([1])), permissions: 0o750, modified: then), at: "run") }
    try trip.perform { try $0.remove("run") }
    try trip.perform { try $0.set(FileEntry(.folder), at: "run") }
    try trip.document.undo(2)
    try trip.perform { try $0.set(FileEntry(.link(target: "other")), at: "run") }
    try trip.document.undo()
    #expect(try (trip.entry(at: "run")?.permissions, trip.entry(at: "run")?.modified) == (0o750, then))
    try trip.perform { try $0.set(FileEntry(.file(FileContent([2]))), at: "run") }
    #expect(try trip.entry(at: "run")?.permissions == 0o750)
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func restoreSwapsFilesAndFolders(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["plan": "a file\n"], as: form)
    try trip.outside {
      try $0.remove("plan")
      try $0.write("in a folder\n", to: "plan/deep/A.md")
    }
    try trip.document.restore(.start)
    #expect(try trip.texts() == ["plan": "a file\n"])
    try trip.document.undo()
    #expect(try trip.texts() == ["plan/deep/A.md": "in a folder\n"])
  }

  @Test func aFileRestoredAloneLeavesTheOneThatTookItsName() throws {
    let trip = try HistoryFixture(["A.md": "first\n"])
    try trip.perform { try $0.move("A.md", to: "B.md") }
    try trip.write("second\n", to: "A.md")
    try trip.document.restore(.start, only: ["B.md"])
    #expect(try trip.texts() == ["A 2.md": "first\n", "A.md": "second\n"])
  }

  @Test func anAttachmentThatAnotherProgramDestroyedIsReportedAsLost() throws {
    let trip = try HistoryFixture(["attachments/a.png": "picture"])
    try trip.outside { try $0.remove("attachments/a.png") }
    let step = try trip.document.step(labelled: "1")
    #expect(
      try "\(trip.refusal { try $0.revert(step.id) })".contains("does not hold that version of attachments/a.png"))
  }

  @Test func revertLeavesAloneANewFileThatOnlyHasTheName() throws {
    let trip = try HistoryFixture(["A.md": "first\n- [ ] milk\n"])
    let tick = try trip.write("first\n- [x] milk\n", to: "A.md")
    try trip.perform { try $0.remove("A.md") }
    try trip.write("second\n- [x] milk\n", to: "A.md")
    #expect(try trip.refusal { try $0.revert(tick.id) }.description.contains("A.md was deleted by step 2"))
  }
}
