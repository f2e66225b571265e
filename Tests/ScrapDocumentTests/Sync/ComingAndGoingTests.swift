@testable import ScrapDocument

/// Notes that are created, renamed, deleted and brought back, where each copy sees only a part of that.
@Suite struct ComingAndGoingTests {
  let ours: Machine
  let theirs: Machine

  init() throws { (ours, theirs) = try twoMachines() }

  private func byHand(_ text: String?, at file: TreePath, on machine: Machine) throws {
    try machine.put(text.map { Bytes($0.utf8) }, at: file)
    try machine.document.refresh()
  }

  @Test func anUndoneDeletionReachesACopyThatHadMergedIt() throws {
    try theirs.delete("List.md")
    try ours.document.merge(theirs.document)
    try theirs.document.undo()
    try theirs.document.merge(ours.document)
    try ours.document.merge(theirs.document)
    #expect(try [ours, theirs].map { try $0.texts["List.md"] } == [shoppingList(), shoppingList()])
  }

  @Test func aLineThatWasDeletedWithItsNoteGoesFromAThirdCopyToo() throws {
    let third = try Machine(copying: ours)
    try ours.write(shoppingList() + "jam\n", to: "List.md")
    try third.document.merge(ours.document)
    try byHand(nil, at: "List.md", on: ours)
    try theirs.tick("tea")
    try theirs.editByHand(shoppingList("tea"), at: "Shop.md")
    try byHand(nil, at: "List.md", on: theirs)
    try ours.document.merge(theirs.document, force: true)
    try third.document.merge(ours.document, force: true)
    #expect(try third.texts["Shop.md"] == shoppingList("tea"))
  }

  @Test(arguments: [nil, "Notes.md"] as [TreePath?])
  func aNoteThatTwoCopiesFirstSawDifferentlyDoesNotReturnInSilence(newName: TreePath?) throws {
    try ours.editByHand("one\n", at: "New.md")
    try theirs.document.merge(ours.document)
    try byHand("one\ntwo\n", at: "New.md", on: ours)
    if let newName { try ours.move("New.md", to: newName) } else { try ours.delete("New.md") }
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["New.md"] == "one\n" && ours.hasWarned(of: "New.md"))
  }

  @Test func aRenameThatWasSeenInHalvesIsMergedAsOne() throws {
    let start = try #require(try ours.steps.last)
    try byHand(shoppingList(), at: "Shop.md", on: ours)
    try byHand(nil, at: "List.md", on: ours)
    let halves = try ours.steps.filter { $0.position > start.position }
    try theirs.tick("rye")
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["Shop.md"] == shoppingList("rye") && ours.texts["List.md"] == nil)

    try ours.document.undo()
    _ = try ours.document.withTransaction { try $0.reverting.revert(halves, only: nil, policy: .refuse) }
    #expect(try ours.texts["List.md"] == shoppingList() && ours.texts["Shop.md"] == nil)
  }

  @Test func aCopyThatWasEditedBeforeItsOriginalWentIsAnotherNote() throws {
    try byHand(shoppingList(), at: "Shop.md", on: ours)
    try ours.tick("tea", in: "Shop.md")
    try byHand(nil, at: "List.md", on: ours)
    try theirs.tick("rye")
    try ours.document.merge(theirs.document, force: true)
    #expect(try ours.texts["Shop.md"] == shoppingList("tea") && ours.texts["List.md"] == shoppingList("rye"))
  }

  @Test func aRenamedNoteThatArrivesAlreadyEditedIsTheSameNote() throws {
    let third = try Machine(copying: ours)
    try theirs.move("List.md", to: "Shop.md")
    try theirs.editByHand(shoppingList("tea"), at: "Shop.md")
    try ours.receiveHistory(from: theirs)
    try ours.receive("List.md", from: theirs)
    try ours.receive("Shop.md", from: theirs)
    try third.tick("rye")
    try third.document.merge(ours.document)
    #expect(try third.texts["Shop.md"] == shoppingList("tea", "rye") && third.texts["List.md"] == nil)
  }

  @Test func revertingAResolveOnlySetsItsLinesAside() throws {
    try theirs.move("List.md", to: "Shop.md")
    try ours.write(shoppingList() + "jam\n", to: "List.md")
    try theirs.receiveHistory(from: ours)
    try theirs.receive("List.md", from: ours)
    let resolve = try #require(try theirs.document.resolveConflictCopies().step)
    try ours.receiveHistory(from: theirs)
    for file in ["Shop.md", "List.md"] as [TreePath] { try ours.receive(file, from: theirs) }
    try theirs.document.revert(resolve.id)
    try ours.tick("tea", in: "Shop.md")
    try ours.receiveHistory(from: theirs)
    try ours.receive("Shop.md", from: theirs, as: "Shop (conflicted copy 2026-01-01).md")
    try ours.document.resolveConflictCopies()
    #expect(try ours.texts["Shop.md"] == shoppingList("tea") + "jam\n")
  }

  @Test func trimmingKeepsTheTextOfARenameThatStays() throws {
    let step = try #require(
      try ours.document.perform("Move and tick") { files in
        try files.move("Plan.md", to: "Route.md")
        try files.write(shoppingList("tea"), to: "List.md")
      })
    try ours.document.trim(keeping: 1)
    try ours.loseCache()
    try ours.editByHand("gone\n", at: "Route.md")
    #expect(try ours.document.read(at: .step(step.id)) { try $0.text(at: "Route.md") } == "# Plan\nGo\n")
    #expect(try ours.steps.count == 2 && Document.verify(at: ours.path).problems == [])
  }
}
