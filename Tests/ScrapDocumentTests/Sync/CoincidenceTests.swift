/// Copies that come to the same lines apart, which must not be taken for one change seen twice.
@Suite struct CoincidenceTests {
  let ours: Machine
  let theirs: Machine

  init() throws { (ours, theirs) = try twoMachines() }

  private func byHand(_ text: String, on machine: Machine) throws {
    try machine.editByHand(text, at: "List.md")
    try machine.document.refresh()
  }

  @Test func aTickByHandSurvivesTheOtherSidesTickAndUndo() throws {
    try byHand(shoppingList("tea"), on: ours)
    try theirs.write(shoppingList() + "jam\n", to: "List.md")
    try theirs.tick("tea")
    try theirs.document.undo()
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["List.md"] == shoppingList("tea") + "jam\n")
  }

  @Test func aLineStaysAlthoughTheOtherSideOnceWroteAndRemovedItsLike() throws {
    try byHand(shoppingList() + "jam\n", on: theirs)
    try theirs.write(shoppingList(), to: "List.md")
    try ours.write(shoppingList() + "jam\n", to: "List.md")
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["List.md"] == shoppingList() + "jam\n" && ours.hasWarned(of: "List.md"))
  }

  @Test func aCopyWithoutHistoryCanPutBackWhatWasChanged() throws {
    try ours.tick("tea")
    let sent = try Machine(copying: ours, as: .archive, withHistory: false)
    try sent.write(shoppingList(), to: "List.md")
    try ours.document.merge(sent.document)
    #expect(try ours.texts["List.md"] == shoppingList())
  }

  @Test func equalLinesUnderDifferentHeadingsAreTwo() throws {
    for (machine, day) in [(ours, "Tuesday"), (theirs, "Wednesday")] {
      try byHand(shoppingList() + "## \(day)\n", on: machine)
      try byHand(shoppingList() + "## \(day)\n- ran 5k\n", on: machine)
    }
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["List.md"] == shoppingList() + "## Tuesday\n- ran 5k\n## Wednesday\n- ran 5k\n")
  }

  @Test func aNewNoteUnderADeletedOnesNameIsAnotherNote() throws {
    try ours.write("diary\n", to: "Untitled.md")
    try ours.delete("Untitled.md")
    try ours.editByHand("hunter2\n", at: "Untitled.md")
    try ours.move("Untitled.md", to: "Secret.md")
    try ours.delete("Secret.md")
    try ours.document.forget(["Secret.md"])
    #expect(try ours.holds("diary") && !ours.holds("hunter2"))
  }

  @Test func aConflictCopyThatCameBackWithARestoreIsMergedAgain() throws {
    try ours.tick("tea")
    try theirs.write(shoppingList() + "jam\n", to: "List.md")
    try ours.receiveHistory(from: theirs)
    try ours.receive("List.md", from: theirs, as: ResolveTests.copy)
    try ours.document.mark("before")
    try ours.document.resolveConflictCopies()
    try ours.document.restore(.mark("before"))
    try ours.document.resolveConflictCopies()
    #expect(try ours.texts["List.md"] == shoppingList("tea") + "jam\n")
  }

  @Test func aRenameWhileTheCacheWasLostIsOneFile() throws {
    let step = try #require(try ours.tick("tea"))
    try ours.loseCache()
    try ours.editByHand(shoppingList("tea"), at: "Shop.md")
    try ours.put(nil, at: "List.md")
    try ours.document.restore(.step(step.id))
    #expect(try ours.texts["List.md"] == shoppingList("tea") && ours.texts["Shop.md"] == nil)
  }

  @Test func aNumberedNameIsNotOneThatTheMergeAlsoBrings() throws {
    try ours.write("ours", to: "attachments/map")
    try theirs.write("theirs", to: "attachments/map")
    try theirs.write("second", to: "attachments/map 2")
    try ours.document.merge(theirs.document, force: true)
    #expect(try Set(ours.texts.values).isSuperset(of: ["ours", "theirs", "second"]))
  }
}
