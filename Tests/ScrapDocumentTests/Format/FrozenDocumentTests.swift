@Suite struct FrozenDocumentTests {
  @Test(arguments: FrozenDocument.all)
  func aFrozenDocumentIsSoundAndOpensAsItWasLeft(name: String) throws {
    let frozen = try FrozenDocument(name)
    let verification = try Document.verify(at: frozen.path)
    #expect(verification.problems == [] && verification.warnings == [])

    let document = try frozen.open()
    try document.refresh()
    let history = try document.history()
    let steps = history.steps.map {
      FrozenDocument.Expected.Step(
        step: $0.label, kind: $0.kind.description, name: $0.name, by: $0.by, paths: $0.paths.sorted())
    }
    #expect(steps == frozen.expected.history)
    #expect(try PlainEntry.all(in: frozen.path) == frozen.expected.files)
  }

  @Test(arguments: FrozenDocument.garden)
  func theGardenHasItsMergeItsMarkAndItsRedo(name: String) throws {
    let frozen = try FrozenDocument(name)
    let document = try frozen.open()
    let history = try document.history()
    #expect(history.steps.filter(history.isMerged).map(\.label) == ["24", "23.0f8"])
    #expect(history.steps.filter { history.marks(at: $0) == ["sown"] }.map(\.label) == ["6"])
    #expect(try document.redoName == "Check \"radish\" in Seeds")
    #expect(try document.manifest.title == "Garden")
  }

  @Test(arguments: FrozenDocument.harbour)
  func theHarbourGoesBackAcrossItsBridgeAndToItsMark(name: String) throws {
    let frozen = try FrozenDocument(name)
    let document = try frozen.open()
    try document.revert(document.step(labelled: "11").id)
    #expect(try document.read { try $0.text(at: "Shed.md") } == "Nets.\n")

    // The mark follows two steps that were made apart, and has the effect of both.
    try document.restore(.mark("synced"))
    #expect(try PlainEntry.all(in: frozen.path) == frozen.expected.states[1])
  }

  @Test(arguments: FrozenDocument.harbour)
  func theHarbourKnowsWhatIsRevertedAlready(name: String) throws {
    let frozen = try FrozenDocument(name)
    let document = try frozen.open()
    let steps = try document.history(matching: StepFilter(by: "tidy")).steps
    #expect(steps.map(\.label) == ["5", "4"])
    _ = try document.revert(steps.map(\.id))
    #expect(try PlainEntry.all(in: frozen.path) == frozen.expected.files)
  }

  @Test(arguments: FrozenDocument.all)
  func aFrozenDocumentUndoesToItsStartAndRedoesBack(name: String) throws {
    let frozen = try FrozenDocument(name)
    let document = try frozen.open()
    let states = frozen.expected.states
    for (undo, state) in zip(frozen.expected.undos, states.dropFirst()) {
      try #require(try document.undo().map(\.name) == undo.names)
      try #require(try PlainEntry.all(in: frozen.path) == state, "after undoing \(undo.name)")
    }
    #expect(try !document.canUndo)

    for (undo, state) in zip(frozen.expected.undos, states).reversed() {
      try #require(try document.redo().map(\.name) == undo.names)
      try #require(try PlainEntry.all(in: frozen.path) == state, "after redoing \(undo.name)")
    }
    #expect(try Document.verify(at: frozen.path).problems == [])
  }

  @Test(arguments: FrozenDocument.garden)
  func aFrozenOutsideStepCanBeReverted(name: String) throws {
    let frozen = try FrozenDocument(name)
    let document = try frozen.open()
    for label in ["15", "14", "12"] { try document.revert(document.step(labelled: label).id) }
    let texts = try FileTree(contentsOf: frozen.path).texts()
    #expect(texts["Pests.md"] == "Slugs like the lettuce.\n")
    #expect(texts["Compost.md"] == "Turn the heap every month.\nNo meat or fish.\n")
    #expect(texts["Heap.md"] == nil)
  }
}
