@Suite struct ResolveTests {
  static let copy: TreePath = "List.sync-conflict-20260101-120000-ABCDEFG.md"
  let (here, there): (Machine, Machine)

  init() throws { (here, there) = try twoMachines() }

  /// Settles a conflict here as Syncthing does.
  private func collide(isWinner: Bool = true, hasSteps: Bool = true) throws {
    if hasSteps { try here.receiveHistory(from: there) }
    try here.put((isWinner ? there : here).allFiles["List.md"], at: Self.copy)
    try here.receive("List.md", from: isWinner ? here : there)
  }

  @Test(
    arguments: [
      "List.sync-conflict-20260101-120000-ABCDEFG.md", "List (conflicted copy 2026-01-01 120000).md",
      "List (laptop's conflicted copy 2026-01-01).md", "List (laptop's conflicted copy 2026-01-01 (1)).md",
      "List_conflict-20260101-120000.md", "List (Conflicted Copy 2026-01-01).md",
      "List.sync-conflict-20260101-120000-ABCDEFG.sync-conflict-20260102-120000-ABCDEFG.md",
    ] as [TreePath])
  func eachToolsCopyIsMergedAsOneUndoableStep(name: TreePath) throws {
    try here.tick("tea")
    try there.tick("milk")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: there, as: name)
    let before = try here.texts
    #expect(try here.document.conflictCopies() == [name])
    #expect(try here.document.resolveConflictCopies().conflicts.isEmpty)
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk") && here.texts[name] == nil)
    try here.document.undo()
    #expect(try here.texts == before)
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk"))
  }

  @Test(arguments: [false, true])
  func whatASyncToolSetAsideWasNeverRemoved(isWinner: Bool) throws {
    let third = try Machine(copying: here)
    try here.editByHand("- [ ] salt\n" + shoppingList(), at: "List.md")
    try there.editByHand(shoppingList() + "- [ ] figs\n", at: "List.md")
    for machine in [here, there, third] { try machine.document.refresh() }
    try collide(isWinner: isWinner)
    try here.document.resolveConflictCopies()
    try third.document.merge(here.document)
    #expect(try third.texts["List.md"] == "- [ ] salt\n" + shoppingList() + "- [ ] figs\n")
    #expect(!third.hasWarned(of: "had been removed"))
    if isWinner { #expect(here.warnings.take() == []) }
  }

  @Test func aCopyThatRepeatsAVersionFromBeforeARenameIsNamed() throws {
    try here.tick("tea")
    try here.move("List.md", to: "Food.md")
    try here.editByHand(shoppingList(), at: "Food.sync-conflict-20260101-120000-ABCDEFG.md")
    try here.document.resolveConflictCopies()
    #expect(try here.texts["Food.md"] == shoppingList("tea") && here.hasWarned(of: "Food.md"))
  }

  @Test func aCopyThatTakesTheEmptyPlaceOfItsFileIsNamed() throws {
    try there.tick("milk")
    try here.delete("List.md")
    try here.receive("List.md", from: there, as: Self.copy)
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList("milk") && here.hasWarned(of: "List.md is gone"))
  }

  @Test func resolvingAgainAfterAHandEditAndAnUndoKeepsTheCopysLines() throws {
    try here.write(shoppingList() + "one\n", to: "List.md")
    try there.write(shoppingList() + "one\ntwo\n", to: "List.md")
    try collide()
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList() + "one\ntwo\n")
    try here.editByHand("top\n" + shoppingList() + "one\ntwo\n", at: "List.md")
    try here.document.undo()
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == "top\n" + shoppingList() + "one\ntwo\n")
  }

  @Test(arguments: ["conflict.md", "On conflicted copy.md", "A.sync-conflict-notes.md", "B (conflicted copy) 2.md"])
  func ordinaryNamesAreLeftAlone(name: String) throws {
    try here.write("text", to: TreePath(name))
    #expect(try here.document.conflictCopies() == [])
    #expect(try here.document.resolveConflictCopies().step == nil)
  }

  @Test(arguments: [false, true], [false, true])
  func eitherSideMergesWithOrWithoutTheOthersSteps(isWinner: Bool, hasSteps: Bool) throws {
    try here.tick("tea")
    try here.tick("oats")
    try there.tick("milk")
    try collide(isWinner: isWinner, hasSteps: hasSteps)
    #expect(try here.document.resolveConflictCopies().conflicts.isEmpty)
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk", "oats"))
  }

  @Test(arguments: [false, true]) func aLineThatOneSideDeletedStaysDeleted(isWinner: Bool) throws {
    try here.replace("- [ ] rye\n", with: "")
    try there.tick("tea")
    try collide(isWinner: isWinner)
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == "# List\n- [x] tea\n- [ ] milk\n- [ ] oats\n")
  }

  @Test(arguments: [false, true]) func aLineRewordedByHandIsNotDoubled(hasSteps: Bool) throws {
    try here.tick("oats")
    try there.editByHand(shoppingList().replacing("milk", with: "goat's milk"), at: "List.md")
    try there.document.refresh()
    try collide(hasSteps: hasSteps)
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList("oats").replacing("milk", with: "goat's milk"))
  }

  @Test(arguments: [false, true]) func aLineThatNoCommandRemovedStaysUnlessItsRemoverMustHaveHadIt(isProved: Bool)
    throws
  {
    let start = isProved ? shoppingList() + "later\n" : shoppingList()
    try here.write(start, to: "List.md")
    try here.tick("oats")
    try there.editByHand(start.replacing("- [ ] milk\n", with: ""), at: "List.md")
    try collide(hasSteps: false)
    try here.document.resolveConflictCopies()
    let ticked = start.replacing("[ ] oats", with: "[x] oats")
    #expect(try here.texts["List.md"] == (isProved ? ticked.replacing("- [ ] milk\n", with: "") : ticked))
    #expect(here.hasWarned(of: "List.md"))
  }

  @Test func anEditThatASyncLeftUnderTheOldNameFollowsTheRename() throws {
    try here.move("List.md", to: "Shop.md")
    try there.tick("milk")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: there)
    #expect(try here.document.conflictCopies() == ["List.md"])
    try here.document.resolveConflictCopies()
    #expect(try here.texts["Shop.md"] == shoppingList("milk") && here.texts["List.md"] == nil)
  }

  @Test func aCopyThatWonOutrightIsMergedAgainAfterAnUndo() throws {
    try here.tick("tea")
    try there.tick("tea")
    try there.tick("milk")
    try collide()
    try here.document.resolveConflictCopies()
    try here.document.undo()
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk"))
  }

  @Test func aRealClashKeepsBothTextsAndIsReported() throws {
    try here.replace("tea", with: "coffee")
    try there.replace("tea", with: "cocoa")
    try collide()
    #expect(try here.document.resolveConflictCopies().conflicts.map(\.description) == ["line 2 of List.md was changed"])
    #expect(try here.texts["List.md"]?.hasPrefix("# List\n- [ ] coffee\n- [ ] cocoa\n- [ ] milk\n") == true)
  }

  @Test func aSecondConflictStartsFromWhatWasResolved() throws {
    try here.tick("tea")
    try there.tick("milk")
    try collide()
    try here.document.resolveConflictCopies()
    try there.replace("[x] milk", with: "[ ] milk")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: there, as: "List (conflicted copy 2026-01-02).md")
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList("tea"))
  }

  @Test func notesMadeApartUnderOneNameAreBothKept() throws {
    try here.write("# Ideas\nsail\n", to: "Ideas.md")
    try there.write("# Ideas\nhike\n", to: "Ideas.md")
    try here.receiveHistory(from: there)
    try here.receive("Ideas.md", from: there, as: "Ideas (conflicted copy 2026-01-01).md")
    try here.document.resolveConflictCopies()
    #expect(try here.texts["Ideas.md"]?.split(separator: "\n").sorted() == ["# Ideas", "hike", "sail"])
  }

  @Test func rivalAttachmentsAreBothKeptAndEqualOnesBecomeOne() throws {
    try here.editByHand("new map", at: "attachments/map.sync-conflict-20260101-120000-ABCDEFG")
    try here.editByHand("old map", at: "attachments/map.sync-conflict-20260101-120001-ABCDEFG")
    #expect(try here.document.resolveConflictCopies().conflicts.count == 1)
    #expect(try here.texts.filter { $0.key.isInside("attachments") }.values.sorted() == ["new map", "old map"])
    #expect(try here.document.conflictCopies() == [] && here.texts["attachments/map"] == "old map")
  }

  @Test func aCopyWhoseFileIsGoneTakesItsPlace() throws {
    try here.receive("List.md", from: there, as: Self.copy)
    try here.delete("List.md")
    try here.document.resolveConflictCopies()
    #expect(try here.texts == there.texts)
  }

  @Test func aCopyIsMergedIntoItsFileAfterARename() throws {
    try here.tick("tea")
    try there.tick("milk")
    try collide()
    try here.move("List.md", to: "Shop.md")
    #expect(try here.document.resolveConflictCopies().conflicts.isEmpty)
    #expect(try here.texts["Shop.md"] == shoppingList("tea", "milk") && here.texts["List.md"] == nil)
  }

  @Test func filesThatWereMadeApartAndClashStayTwo() throws {
    let texts = ["---\nid: 1\n---\n# Ideas\n", "---\nid: 2\n---\n# Ideas\n"]
    for (machine, text) in zip([here, there], texts) { try machine.write(text, to: "Ideas.md") }
    try here.receiveHistory(from: there)
    try here.receive("Ideas.md", from: there, as: "Ideas (conflicted copy 2026-01-01).md")
    try here.document.resolveConflictCopies()
    #expect(try [here.texts["Ideas.md"], here.texts["Ideas 2.md"]] == texts)
  }

  @Test func aCopyThatArrivesAheadOfTheVersionThatBeatItIsKept() throws {
    try here.tick("tea")
    try there.tick("milk")
    try here.receiveHistory(from: there)
    try here.receive("List.md", from: here, as: Self.copy)
    #expect(try here.document.resolveConflictCopies().step == nil)
    try here.receive("List.md", from: there)
    try here.document.resolveConflictCopies()
    #expect(try here.texts["List.md"] == shoppingList("tea", "milk") && here.texts[Self.copy] == nil)
  }
}
