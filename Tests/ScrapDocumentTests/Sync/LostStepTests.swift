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

  @Test func linesThatAnEditorMayHaveTakenFromTheOtherCopyProveNoRemovalThere() throws {
    let ours = try Machine(["A.md": "mine\n"])
    let theirs = try Machine(copying: ours)
    try theirs.editByHand("yours\nalso yours\n", at: "A.md")
    try ours.editByHand("mine\nyours\nalso yours\n", at: "A.md")
    try ours.document.merge(Document(at: theirs.path))
    #expect(try ours.texts["A.md"] == "mine\nyours\nalso yours\n" && ours.hasWarned(of: "A.md"))
  }

  @Test func aNoteThatCameBackAndWasThenForgottenThereIsNamed() throws {
    let (ours, theirs) = try twoMachines()
    try ours.delete("Plan.md")
    try ours.document.undo()
    try ours.write("# Plan\nStay\n", to: "Plan.md")
    try theirs.document.merge(ours.document)
    try theirs.delete("Plan.md")
    try theirs.document.forget(["Plan.md"])
    try ours.document.merge(theirs.document)
    #expect(ours.hasWarned(of: "lacks Plan.md"))
  }

  @Test func aNoteWhoseCreationBothCopiesTrimmedIsNamedWhenItComesBack() throws {
    let (ours, theirs) = try twoMachines()
    let third = try Machine(copying: ours)
    try ours.write("idea\n", to: "Idea.md")
    try third.document.merge(ours.document)
    for text in ["1", "2", "3"] { try theirs.write(text, to: "Plan.md") }
    try theirs.document.merge(third.document)
    try ours.delete("Idea.md")
    try ours.tick("tea")
    for machine in [ours, theirs] { try machine.document.trim(keeping: 1) }
    try ours.document.merge(theirs.document, force: true)
    #expect(try ours.texts["Idea.md"] == "idea\n" && ours.hasWarned(of: "Idea.md"))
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

  @Test func aMergeThatWasMadeAheadOfAStepIsNamedOnceWhenThatArrives() throws {
    let (ours, theirs) = try twoMachines()
    let mailed = try Machine(copying: ours)
    try theirs.tick("tea")
    try mailed.tick("rye")
    try ours.receive("List.md", from: theirs)
    try ours.document.merge(mailed.document)
    _ = ours.warnings.take()
    for (machine, other) in [(ours, theirs), (theirs, ours)] {
      try machine.receiveHistory(from: other)
      #expect(machine.hasWarned(of: "had arrived, so check that List.md merged as you meant"))
      try machine.document.refresh()
      #expect(machine.warnings.take() == [])
    }
  }

  @Test func aMergeThatKnewOfTheStepIsNot() throws {
    let (ours, theirs) = try twoMachines()
    let mailed = try Machine(copying: ours)
    try theirs.tick("tea")
    try mailed.tick("rye")
    try ours.receiveHistory(from: theirs)
    try ours.receive("List.md", from: theirs)
    try ours.document.merge(mailed.document)
    try theirs.receiveHistory(from: ours)
    #expect(ours.warnings.take() + theirs.warnings.take() == [])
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
