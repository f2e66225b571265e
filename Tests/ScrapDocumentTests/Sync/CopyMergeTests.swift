@Suite struct CopyMergeTests {
  static let forms: [FileTree.Form] = [.directory, .archive]

  /// Merges, and checks that the other copy is only read and that a second merge changes nothing.
  @discardableResult
  private func merge(_ other: Machine, into machine: Machine, force: Bool = false) throws -> MergeResult {
    let (untouched, steps) = (try other.allFiles, try machine.steps.map(\.id))
    // A copy that came by mail has no cache here.
    let result = try machine.document.merge(Document(at: other.path), force: force)
    let merged = try machine.allFiles
    #expect(try machine.document.merge(other.document).step == nil)
    #expect(try machine.allFiles == merged && other.allFiles == untouched)
    #expect(try Set(steps).isSubset(of: machine.steps.map(\.id)))
    #expect(try Document.verify(at: machine.path).problems == [])
    return result
  }

  @Test(arguments: forms) func bringsInChangesAndHistoryAsOneStep(form: FileTree.Form) throws {
    let (ours, theirs) = try twoMachines(as: form)
    try ours.tick("tea")
    let step = try #require(try theirs.tick("milk"))
    try theirs.write("new map", to: "attachments/map")
    let before = try ours.texts
    try merge(theirs, into: ours)
    #expect(try ours.texts["List.md"] == shoppingList("tea", "milk") && ours.texts["attachments/map"] == "new map")
    try ours.document.revert(step.id)
    #expect(try ours.texts["List.md"] == shoppingList("tea"))
    try ours.document.undo(2)
    #expect(try ours.texts == before)
  }

  @Test(arguments: forms) func goesBackAndForth(form: FileTree.Form) throws {
    let (ours, theirs) = try twoMachines(as: form)
    for (own, other) in [("tea", "milk"), ("rye", "oats")] {
      try ours.tick(own)
      try theirs.tick(other)
      try merge(theirs, into: ours)
      try merge(ours, into: theirs)
    }
    try theirs.replace("[x] tea", with: "[ ] tea")
    try merge(theirs, into: ours)
    #expect(try merge(ours, into: theirs).step == nil)
    #expect(try ours.texts == theirs.texts && ours.texts["List.md"] == shoppingList("milk", "rye", "oats"))
  }

  @Test(arguments: forms, [false, true]) func anEditFollowsARename(form: FileTree.Form, isOurs: Bool) throws {
    let (ours, theirs) = try twoMachines(as: form)
    let (mover, editor) = isOurs ? (ours, theirs) : (theirs, ours)
    try mover.move("List.md", to: "Food/Shop.md")
    try editor.tick("tea")
    try merge(theirs, into: ours)
    #expect(try ours.texts["Food/Shop.md"] == shoppingList("tea") && ours.texts["List.md"] == nil)
    try editor.tick("rye", in: isOurs ? "List.md" : "Food/Shop.md")
    try mover.tick("oats", in: "Food/Shop.md")
    try merge(theirs, into: ours)
    #expect(try ours.texts["Food/Shop.md"] == shoppingList("tea", "rye", "oats") && ours.texts["List.md"] == nil)
  }

  @Test(arguments: [false, true]) func aDeletionClashesWithAnEditAndForceKeepsTheText(isOurs: Bool) throws {
    let (ours, theirs) = try twoMachines()
    try (isOurs ? ours : theirs).delete("List.md")
    try (isOurs ? theirs : ours).tick("tea")
    try theirs.delete("Plan.md")
    #expect(throws: ScrapError.self) { try ours.document.merge(theirs.document) }
    #expect(try merge(theirs, into: ours, force: true).conflicts.count == 1)
    #expect(try ours.texts["List.md"] == shoppingList("tea") && ours.texts["Plan.md"] == nil)
  }

  @Test(arguments: forms) func aClashChangesNothingUnlessForced(form: FileTree.Form) throws {
    let (ours, theirs) = try twoMachines(as: form)
    try ours.replace("tea", with: "coffee")
    try theirs.replace("tea", with: "cocoa")
    let before = try ours.allFiles
    let error = #expect(throws: ScrapError.self) { try ours.document.merge(theirs.document) }
    #expect(try error?.description.contains("line 2 of List.md") == true && ours.allFiles == before)
    try merge(theirs, into: ours, force: true)
    #expect(try ours.texts["List.md"]?.contains("- [ ] coffee\n- [ ] cocoa\n") == true)
  }

  @Test(arguments: [false, true]) func aCopyEditedByHandIsMergedAgainAndAgain(withHistory: Bool) throws {
    let ours = try twoMachines().0
    try ours.tick("oats")
    let theirs = try Machine(copying: ours, withHistory: withHistory)
    try ours.tick("tea")
    try theirs.editByHand(shoppingList("milk", "rye", "oats"), at: "List.md")
    try theirs.editByHand("sail\n", at: "Ideas.md")
    try merge(theirs, into: ours)
    #expect(try ours.texts["List.md"] == shoppingList("tea", "milk", "rye", "oats") && ours.texts["Ideas.md"] != nil)

    // What this copy has changed since is not brought in a second time.
    try ours.replace("[x] milk", with: "[ ] milk")
    try ours.delete("Ideas.md")
    try theirs.editByHand(shoppingList("milk", "rye", "oats") + "- [ ] jam\n", at: "List.md")
    try merge(theirs, into: ours)
    #expect(try ours.texts["List.md"] == shoppingList("tea", "rye", "oats") + "- [ ] jam\n")
    #expect(try ours.texts["Ideas.md"] == nil)
  }

  @Test(arguments: [false, true]) func aNoteDeletedByHandGoesOnlyIfItWasSeenThere(wasSeen: Bool) throws {
    let ours = try twoMachines().0
    let theirs = try Machine(copying: ours)
    if wasSeen { try theirs.document.refresh() }
    try theirs.put(nil, at: "Plan.md")
    try ours.document.merge(theirs.document)
    #expect(try (ours.texts["Plan.md"] == nil) == wasSeen && ours.hasWarned(of: "Plan.md") != wasSeen)
  }

  @Test(arguments: forms) func aCopyPackedWithoutHistoryIsMergedFromItsOwnSteps(form: FileTree.Form) throws {
    let ours = try twoMachines().0
    try ours.tick("oats")
    let theirs = try Machine(copying: ours, as: form, withHistory: false)
    try ours.tick("tea")
    try ours.delete("Plan.md")
    try theirs.tick("milk")
    try merge(theirs, into: ours)
    #expect(try ours.texts["List.md"] == shoppingList("tea", "milk", "oats") && ours.texts["Plan.md"] == nil)
  }

  @Test(arguments: [false, true], [0, 1, 2]) func trimmingLosesNoChange(isOurs: Bool, levels: Int) throws {
    let (ours, theirs) = try twoMachines()
    try ours.write("# Plan\nStay\n", to: "Plan.md")
    try ours.write("sail\n", to: "Ideas.md")
    try theirs.tick("tea")
    try theirs.tick("milk")
    try (isOurs ? ours : theirs).document.trim(keeping: levels)
    try merge(theirs, into: ours)
    #expect(try ours.texts["List.md"] == shoppingList("tea", "milk"))
    // A step that neither copy holds may have put the line "Go" back, or have been the one that replaced it.
    let plan = try ours.texts["Plan.md"]?.split(separator: "\n").sorted()
    #expect(plan == (levels < 2 ? ["# Plan", "Go", "Stay"] : ["# Plan", "Stay"]))
    #expect(ours.hasWarned(of: "Plan.md") == (levels < 2))
  }

  @Test func whatThisCopyForgotDoesNotComeBack() throws {
    let ours = try twoMachines().0
    try ours.write("hush\n", to: "Secret.md")
    let theirs = try Machine(copying: ours)
    try ours.delete("Secret.md")
    try ours.document.forget(["Secret.md"])
    try theirs.tick("tea")
    try merge(theirs, into: ours)
    #expect(try !ours.holds("hush") && ours.texts["List.md"] == shoppingList("tea"))
  }

  @Test func whatTheOtherCopyForgotStaysHere() throws {
    let (ours, theirs) = try twoMachines()
    try theirs.delete("Plan.md")
    try theirs.document.forget(["Plan.md"])
    try theirs.tick("tea")
    try merge(theirs, into: ours)
    try ours.document.undo(2)
    #expect(try ours.texts["Plan.md"] == "# Plan\n")
  }

  @Test func anotherDocumentIsRefusedWithAPointerToImport() throws {
    let (ours, other) = try (Machine(["A.md": "a"]), Machine(["B.md": "b"]))
    let error = #expect(throws: ScrapError.self) { try ours.document.merge(other.document) }
    #expect(error?.hint?.contains("import") == true)
  }

  @Test(arguments: forms) func diffShowsEditsRenamesAndNewFilesAndWritesNothing(form: FileTree.Form) throws {
    let (ours, theirs) = try twoMachines(as: form)
    #expect(try ours.document.differences(to: theirs.document).isEmpty)
    try theirs.tick("tea")
    try theirs.move("Plan.md", to: "Route.md")
    try theirs.write("sail\n", to: "Ideas.md")
    let before = try [ours.allFiles, theirs.allFiles]
    let differences = try ours.document.differences(to: theirs.document)
    #expect(differences.map(\.oldPath) == [nil, "List.md", "Plan.md"])
    #expect(differences.map(\.newPath) == ["Ideas.md", "List.md", "Route.md"])
    #expect(try [ours.allFiles, theirs.allFiles] == before)
  }

  @Test(arguments: [false, true]) func aHandEditThatWasMergedIsNotMergedBackTwice(editsMore: Bool) throws {
    let (ours, theirs) = try twoMachines()
    try theirs.editByHand(shoppingList() + "- [ ] hand\n", at: "List.md")
    try theirs.editByHand("# Plan\nGo\nNow\n", at: "Plan.md")
    try ours.document.merge(theirs.document)
    if editsMore { try theirs.editByHand("# Plan\nGo\nNow\nFast\n", at: "Plan.md") }
    try theirs.tick("hand")
    try merge(ours, into: theirs)
    try merge(theirs, into: ours)
    #expect(try ours.texts == theirs.texts && ours.texts["List.md"] == shoppingList() + "- [x] hand\n")
  }

  @Test func anUndoneMergeCanBeMadeAgainAndCostsTheOtherCopyNothing() throws {
    let (ours, theirs) = try twoMachines()
    try theirs.tick("milk")
    try theirs.write("new\n", to: "Theirs.md")
    try merge(theirs, into: ours)
    try ours.document.undo()
    try ours.tick("tea")
    try merge(ours, into: theirs)
    #expect(try theirs.texts["List.md"] == shoppingList("tea", "milk") && theirs.texts["Theirs.md"] == "new\n")
    try merge(theirs, into: ours)
    #expect(try ours.texts == theirs.texts)
    #expect(try theirs.document.undo(3).map(\.name) == ["Merge Doc", "Write Theirs.md", "[x] milk"])
  }

  @Test func aMergedStepIsRevertedAcrossOurRenameButIsNoStateToRestore() throws {
    let (ours, theirs) = try twoMachines()
    try ours.move("List.md", to: "Shop.md")
    try theirs.tick("tea")
    let step = try #require(try theirs.tick("milk"))
    try merge(theirs, into: ours)
    let error = #expect(throws: ScrapError.self) { try ours.document.restore(.step(step.id)) }
    #expect(error?.obstacle?.label == "4")
    try ours.document.revert(step.id)
    #expect(try ours.texts["Shop.md"] == shoppingList("tea") && ours.texts["List.md"] == nil)
  }

  @Test func theNewNameOfAClashingAttachmentIsReported() throws {
    let (ours, theirs) = try twoMachines()
    try ours.write("ours", to: "attachments/i.png")
    try theirs.write("theirs", to: "attachments/i.png")
    let path = try #require(try merge(theirs, into: ours, force: true).conflicts.first?.otherPath)
    #expect(try path == "attachments/i 2.png" && ours.texts[path] == "theirs")
  }

  @Test func aCopyThatUndidItsMergeDoesNotTakeAwayOurHandEdit() throws {
    let (ours, theirs) = try twoMachines()
    try ours.editByHand("# Plan\nGo\nmine\n", at: "Plan.md")
    try theirs.document.merge(ours.document)
    try theirs.document.undo()
    try merge(theirs, into: ours)
    #expect(try ours.texts["Plan.md"] == "# Plan\nGo\nmine\n")
  }

  @Test func handEditsComeAgainAfterTheirMergeWasUndone() throws {
    let (ours, theirs) = try twoMachines()
    let returned = try Machine(copying: theirs)
    try returned.editByHand("mine\n", at: "Diary.md")
    try returned.editByHand(shoppingList("tea"), at: "List.md")
    try ours.document.merge(Document(at: returned.path))
    try ours.document.undo()
    try ours.document.merge(Document(at: returned.path))
    #expect(try ours.texts == returned.texts)
  }

  @Test(arguments: [false, true]) func anUndoneMergeThatWasBroughtBackCounts(isByRevert: Bool) throws {
    let (ours, theirs) = try twoMachines()
    try theirs.write("# Plan\nGo\nnorth\n", to: "Plan.md")
    let step = try #require(try merge(theirs, into: ours).step)
    let undo = try ours.document.undo()[0]
    _ = try isByRevert ? ours.document.revert(undo.id) : ours.document.restore(.step(step.id))
    try theirs.replace("north", with: "south", in: "Plan.md")
    try merge(theirs, into: ours)
    #expect(try ours.texts["Plan.md"] == "# Plan\nGo\nsouth\n")
  }

  @Test func aMergedStepIsRevertedInItsOwnFileAndNotInAnEarlierNamesake() throws {
    let (ours, theirs) = try twoMachines()
    try theirs.write("other", to: "Other.md")
    try ours.move("List.md", to: "Old.md")
    try merge(ours, into: theirs)
    try theirs.write(shoppingList(), to: "List.md")
    let step = try #require(try theirs.tick("tea"))
    try theirs.tick("rye")
    try ours.tick("tea", in: "Old.md")
    try merge(theirs, into: ours)
    try ours.document.revert(step.id)
    #expect(try ours.texts["List.md"] == shoppingList("rye") && ours.texts["Old.md"] == shoppingList("tea"))
  }

  @Test func aStepIsRevertedInAFileThatAMergeBroughtBack() throws {
    let (ours, theirs) = try twoMachines()
    let step = try #require(try ours.steps.first)
    try ours.delete("Plan.md")
    try theirs.write("# Plan\nGo\nNow\n", to: "Plan.md")
    try merge(theirs, into: ours, force: true)
    try ours.document.revert(step.id)
    #expect(try ours.texts["Plan.md"] == "# Plan\nNow\n")
  }
}
