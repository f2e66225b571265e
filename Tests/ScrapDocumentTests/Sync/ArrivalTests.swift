@Suite struct ArrivalTests {
  let (here, there): (Machine, Machine)

  init() throws { (here, there) = try twoMachines() }

  private func expectUndoToWait() throws {
    let before = try here.allFiles
    let error = #expect(throws: ScrapError.self) { try here.document.undo() }
    #expect(error?.description.contains("has not arrived") == true)
    #expect(try here.allFiles == before)
  }

  /// Makes a step there, and returns the history file that holds it.
  private func piece(of edit: () throws -> Step?) throws -> TreePath {
    let before = try there.allFiles
    _ = try edit()
    return try #require(there.allFiles.keys.first { Document.isHistory($0) && before[$0] == nil })
  }

  @Test func aStepWhoseFilesHaveNotArrivedIsNeverApplied() throws {
    let step = try #require(try there.tick("tea"))
    try here.receiveHistory(from: there)
    try expectUndoToWait()
    #expect(throws: ScrapError.self) { try here.document.revert(step.id) }
    #expect(throws: ScrapError.self) { try here.document.restore(.step(step.id)) }
    #expect(try here.texts["List.md"] == shoppingList())

    try here.receive("List.md", from: there)
    try here.document.undo()
    #expect(try here.texts["List.md"] == shoppingList())
    #expect(try here.steps.map(\.isFromElsewhere) == [false, true, false])
  }

  @Test(arguments: [false, true]) func editingTheFileMeanwhileIsNotItsArrival(byHand: Bool) throws {
    try there.tick("tea")
    try here.receiveHistory(from: there)
    if byHand {
      try here.editByHand(shoppingList("oats"), at: "List.md")
      try here.document.refresh()
    } else {
      try here.tick("oats")
      try here.document.undo()
    }
    try expectUndoToWait()
  }

  @Test func aThirdCopysSightOfTheFileIsNotItsArrival() throws {
    let third = try Machine(copying: here)
    try third.document.refresh()
    try there.tick("tea")
    try third.receive("List.md", from: there)
    try third.receiveHistory(from: there)
    try here.receiveHistory(from: third)
    try expectUndoToWait()
  }

  @Test(arguments: [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
  func aChangeIsListedOnceAndCanBeUndoneInWhateverOrderItArrives(order: [Int]) throws {
    let files = try [piece { try there.tick("tea") }, piece { try there.tick("rye") }, "List.md"]
    for place in order { try here.receive(files[place], from: there) }
    #expect(try here.steps.map(\.id) == there.steps.map(\.id))
    try here.document.undo(2)
    #expect(try here.texts["List.md"] == shoppingList())
  }

  @Test func aChangeThatArrivesBetweenALaterStepAndItsOwnIsListedOnce() throws {
    let (first, second) = (try piece { try there.tick("tea") }, try piece { try there.write("Stay", to: "Plan.md") })
    for file in [second, "List.md", first, "Plan.md"] { try here.receive(file, from: there) }
    #expect(try here.steps.map(\.id) == there.steps.map(\.id))
  }

  @Test func aRenameThatArrivesInHalvesIsListedOnce() throws {
    try there.move("List.md", to: "Shop.md")
    for file: TreePath in ["List.md", "Shop.md"] { try here.receive(file, from: there) }
    try here.receiveHistory(from: there)
    #expect(try here.steps.map(\.id) == there.steps.map(\.id))
  }

  @Test func handEditsThatBothCopiesNoticeAreListedOnce() throws {
    for text in [shoppingList("tea"), shoppingList("tea", "rye")] {
      try there.editByHand(text, at: "List.md")
      try there.document.refresh()
    }
    let steps = try there.steps.map(\.id)
    try here.receive("List.md", from: there)
    try here.receiveHistory(from: there)
    #expect(try here.steps.map(\.id) == steps)
  }

  @Test func aHandEditBackToAnEarlierTextIsListed() throws {
    try there.tick("tea")
    try there.tick("rye")
    try here.receive("List.md", from: there)
    try here.receiveHistory(from: there)
    try here.editByHand(shoppingList("tea"), at: "List.md")
    #expect(try here.steps.map(\.kind) == [.command, .command, .command, .outside])
  }

  @Test func stepsThatVanishUntilTheirBundleArrivesKeepTheirPlace() throws {
    try here.tick("tea")
    let pieces = try here.allFiles.filter { Document.isHistory($0.key) }
    for file in pieces.keys { try here.put(nil, at: file) }
    try here.tick("rye")
    for (file, bytes) in pieces { try here.put(bytes, at: file) }
    #expect(try here.steps.map(\.label) == ["1", "2", "3"])
    #expect(try here.steps.allSatisfy { !$0.isFromElsewhere })
    try here.document.undo(2)
    #expect(try here.texts["List.md"] == shoppingList())
  }

  @Test(arguments: [false, true]) func forgetReachesASyncedCopy(historyFirst: Bool) throws {
    try there.write("hush\n", to: "Secret.md")
    try here.receive("Secret.md", from: there)
    try here.receiveHistory(from: there)
    try there.delete("Secret.md")
    try there.document.forget(["Secret.md"])
    if historyFirst { try here.receiveHistory(from: there) }
    try here.receive("Secret.md", from: there)
    try here.receiveHistory(from: there)
    try there.receiveHistory(from: here)
    #expect(try !here.holds("hush") && !there.holds("hush"))
    #expect(try here.steps.map(\.name) == ["Write Plan.md"])
  }

  @Test func forgetTakesAlongTheNotesConflictCopies() throws {
    try here.editByHand("hush\n", at: "List (conflicted copy 2026-01-01).md")
    try here.document.resolveConflictCopies()
    try here.delete("List.md")
    try here.document.forget(["List.md"])
    #expect(try !here.holds("hush"))
  }

  @Test func stepsWhoseFileAnotherCopyOverwroteCanBeRestored() throws {
    let steps = try ["tea", "milk"].map { try #require(try here.tick($0)) }
    try there.tick("rye")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: there)
    try here.document.restore(.step(steps[1].id))
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk"))
    try here.document.restore(.step(steps[0].id))
    #expect(try here.texts["List.md"] == shoppingList("tea"))
  }

  @Test func aChangeThatBothOnceMadeDoesNotHideALaterOutsideEdit() throws {
    for machine in [here, there] { try machine.delete("Plan.md") }
    try here.receiveHistory(from: there)
    try here.write("precious\n", to: "Plan.md")
    try here.put(nil, at: "Plan.md")
    let last = try #require(try here.steps.last)
    #expect(last.name == "Outside deletion of Plan.md")
    try here.document.revert(last.id)
    #expect(try here.texts["Plan.md"] == "precious\n")
  }

  @Test func aMarkHoldsWhatHadArrivedWhenItWasMade() throws {
    for item in ["tea", "milk"] { try here.tick(item) }
    try here.document.mark("before")
    try there.tick("rye")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: there)
    try here.document.mark("after")
    #expect(try here.document.restore(.mark("after")) == nil && here.document.restore(.date(Date())) == nil)
    try here.document.restore(.mark("before"))
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk"))
  }

  @Test func aStepAndItsUndoAreNotWaitedFor() throws {
    try there.tick("tea")
    try there.document.undo()
    try here.tick("rye")
    try here.receiveHistory(from: there)
    try here.document.mark("now")
    try here.tick("oats")
    try here.document.restore(.mark("now"))
    #expect(try here.texts["List.md"] == shoppingList("rye"))
  }

  @Test func anEditThatGitCarriedAcrossARenameHasArrived() throws {
    try here.move("List.md", to: "Shop.md")
    try there.tick("tea")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: there, as: "Shop.md")
    try here.document.mark("now")
    #expect(try here.document.restore(.mark("now")) == nil)
  }
}
