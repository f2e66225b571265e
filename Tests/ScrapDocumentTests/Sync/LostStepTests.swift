/// What merging and going back do where the steps tell only part of what happened.
@Suite struct LostStepTests {
  @Test func aFileThatMayBeARenamedOneIsNamed() throws {
    let ours = try Machine(["A.md": "one\ntwo\nthree\nfour\n"])
    let theirs = try Machine(copying: ours)
    try theirs.document.refresh()
    try theirs.delete("A.md")
    try ours.put(nil, at: "A.md")
    try ours.editByHand("one\nfive\nsix\nseven\neight\n", at: "B.md")
    try ours.document.merge(theirs.document)
    #expect(ours.hasWarned(of: "B.md may be A.md under a new name"))
    #expect(try ours.texts.keys.sorted() == ["B.md"])
  }

  @Test func aNoteThatTwoMachinesRenamedIsResolvedIntoOne() throws {
    let (ours, theirs) = try twoMachines()
    try ours.move("List.md", to: "Food.md")
    try ours.tick("tea", in: "Food.md")
    try theirs.move("List.md", to: "Shop.md")
    try theirs.tick("rye", in: "Shop.md")
    try ours.receiveHistory(from: theirs)
    try ours.receive("Shop.md", from: theirs)
    try ours.document.resolveConflictCopies()
    #expect(try ours.texts.values.filter { $0.hasPrefix("# List") } == [shoppingList("tea", "rye")])
  }

  @Test func aForgottenStepStillOrdersThoseAroundIt() throws {
    let machine = try Machine(["A.md": "a\n"])
    let first = try #require(try machine.write("a\nb\n", to: "A.md"))
    try machine.write("hush\n", to: "Secret.md")
    try machine.delete("Secret.md")
    try machine.write("a\nb\nc\n", to: "A.md")
    try machine.document.forget(["Secret.md"])
    try machine.loseCache()
    let next = try #require(try machine.write("a\nb\nc\nd\n", to: "A.md"))
    #expect(next.parents.count == 1)
    #expect(try machine.document.read(at: .step(first.id)) { try $0.texts() } == ["A.md": "a\nb\n"])
    #expect(machine.warnings.take() == [])
  }

  @Test(arguments: [nil, "two\n"])
  func aNoteThatAMergeOnlyKeptIsComparedWithThatWhenTheCacheIsNew(text: String?) throws {
    let ours = try Machine(["A.md": "one\ntwo\n"])
    let theirs = try Machine(copying: ours)
    try theirs.editByHand("one\n", at: "A.md")
    try theirs.write("b\n", to: "B.md")
    try ours.document.merge(Document(at: theirs.path))
    #expect(try ours.steps.last?.changes.contains(where: \.isKept) == true)
    try ours.put(text.map { Bytes($0.utf8) }, at: "A.md")
    try ours.loseCache()
    try ours.document.refresh()
    let step = try #require(try ours.write("c\n", to: "B.md"))
    try ours.write("later\n", to: "A.md")
    #expect(try ours.document.read(at: .step(step.id)) { try $0.texts()["A.md"] } == text)
  }

  @Test func goingBackAcrossAStepThatHasYetToArriveWarns() throws {
    let (ours, theirs) = try twoMachines()
    let start = try #require(try ours.steps.last)
    try theirs.tick("tea")
    let early = try theirs.allFiles
    try theirs.write("# Plan\nStay\n", to: "Plan.md")
    for (file, bytes) in try theirs.allFiles where early[file] == nil { try ours.put(bytes, at: file) }
    _ = try ours.document.read(at: .step(start.id)) { try $0.texts() }
    #expect(ours.hasWarned(of: "have yet to arrive"))

    try ours.receiveHistory(from: theirs)
    _ = try ours.document.read(at: .step(start.id)) { try $0.texts() }
    #expect(ours.warnings.take() == [])
  }

  @Test func aStepThatArrivesAheadOfItsFileAndOfThoseBeforeItCannotBeUndoneYet() throws {
    let (ours, theirs) = try twoMachines()
    try theirs.tick("tea")
    let early = try theirs.allFiles
    try theirs.tick("rye")
    for (file, bytes) in try theirs.allFiles where early[file] == nil { try ours.put(bytes, at: file) }
    let error = #expect(throws: ScrapError.self) { try ours.document.undo() }
    #expect(error?.description.contains("arrived") == true)
  }

  @Test func aVersionThatMayHaveArrivedAfterItsUndoIsNamedWhenItIsMergedBack() throws {
    let (ours, theirs) = try twoMachines()
    try ours.tick("tea")
    try ours.document.undo()
    try theirs.receiveHistory(from: ours)
    try theirs.editByHand(shoppingList("tea"), at: "List.md")
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["List.md"] == shoppingList("tea") && ours.hasWarned(of: "List.md"))
  }
}
