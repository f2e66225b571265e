/// Steps that look as if one copy had seen the other's work, or had not, when the opposite is true.
@Suite struct MistakenAncestryTests {
  private func copies(_ texts: [TreePath: String] = ["A.md": "one\ntwo\n"]) throws -> (Machine, Machine) {
    let ours = try Machine(texts)
    let theirs = try Machine(copying: ours)
    try theirs.document.refresh()
    return (ours, theirs)
  }

  private func renameByHand(_ file: TreePath, to name: TreePath, on machine: Machine) throws {
    try machine.editByHand(#require(machine.texts[file]), at: name)
    try machine.put(nil, at: file)
    try machine.document.refresh()
  }

  @Test func aDeletionAndReturnThereIsNoSightOfARenameHere() throws {
    let (ours, theirs) = try copies(["A.md": "one\ntwo\n", "B.md": ""])
    try ours.write("zero\none\ntwo\n", to: "A.md")
    try renameByHand("A.md", to: "C.md", on: ours)
    for text in ["1", "2"] { try theirs.write(text, to: "B.md") }
    try theirs.put(nil, at: "A.md")
    try theirs.document.refresh()
    try theirs.document.revert(#require(theirs.steps.last).id)
    try theirs.write("one\ntwo\nthree\n", to: "A.md")
    try ours.document.merge(theirs.document)
    #expect(try ours.texts == ["C.md": "zero\none\ntwo\nthree\n", "B.md": "2"])
  }

  @Test func halfARenameThatWasUndoneDoesNotDeleteTheNote() throws {
    let (ours, theirs) = try copies()
    try ours.move("A.md", to: "B.md")
    try theirs.receive("A.md", from: ours)
    try ours.document.undo()
    try ours.document.merge(theirs.document)
    #expect(try ours.texts == ["A.md": "one\ntwo\n"])
    #expect(ours.hasWarned(of: "lacks A.md"))
  }

  @Test func aRenameThatWasSeenInTwoLooksTakesTheOtherCopysEdit() throws {
    let (ours, theirs) = try copies()
    for text in ["one\n", "one\nthree\n"] { try theirs.write(text, to: "A.md") }
    try ours.put(nil, at: "A.md")
    try ours.document.refresh()
    try ours.editByHand("one\ntwo\n", at: "B.md")
    try ours.document.merge(theirs.document)
    #expect(try ours.texts == ["B.md": "one\nthree\n"])
  }

  @Test func halfARenameWhoseHalvesWereSeenApartDoesNotDeleteTheNote() throws {
    let (ours, theirs) = try copies()
    try ours.editByHand("one\ntwo\n", at: "B.md")
    try ours.document.refresh()
    for machine in [ours, theirs] {
      try machine.put(nil, at: "A.md")
      try machine.document.refresh()
    }
    try ours.document.merge(theirs.document)
    #expect(try ours.texts == ["B.md": "one\ntwo\n"])
  }

  @Test func aNoteWhoseRenameIsStillArrivingIsNamedWhenAMergeBringsItsOldName() throws {
    let (ours, theirs) = try copies()
    let renaming = try Machine(copying: ours)
    try renaming.write("three\n", to: "B.md")
    for machine in [ours, theirs] {
      try machine.receiveHistory(from: renaming)
      try machine.receive("B.md", from: renaming)
    }
    try renaming.move("B.md", to: "C.md")
    try ours.receiveHistory(from: renaming)
    try ours.receive("B.md", from: renaming)
    try ours.document.merge(theirs.document)
    #expect(try ours.texts["B.md"] == "three\n" && ours.hasWarned(of: "B.md"))
  }

  @Test func aLineThatAStepTookToAnotherPlaceOfItsNoteIsNotDropped() throws {
    let (ours, theirs) = try copies()
    try theirs.write("one\ntwo\nthree\n", to: "A.md")
    let written = try Machine(copying: theirs)
    try theirs.move("A.md", to: "B.md")
    try theirs.receive("A.md", from: ours)
    try theirs.document.perform("Swap") { files in
      try files.write("one\ntwo\nthree\n", to: "A.md")
      try files.write("one\ntwo\n", to: "B.md")
    }
    try theirs.document.merge(written.document, force: true)
    try theirs.document.resolveConflictCopies()
    #expect(try theirs.texts.values.contains { $0.contains("three") })
  }

  @Test func aHandEditIsNoEchoOfAMergeElsewhereBecauseAThirdCopyHasBoth() throws {
    let (first, second) = try copies()
    let third = try Machine(copying: first)
    try third.document.refresh()
    try second.write("new\n", to: "B.md")
    try first.document.merge(second.document)
    try second.write("passing\nnew\n", to: "B.md")
    try third.document.merge(second.document)
    try third.document.merge(first.document)
    try second.editByHand("new\n", at: "B.md")
    try second.document.refresh()
    try second.document.merge(first.document)
    try third.document.merge(second.document)
    #expect(try third.texts["B.md"] == "new\n")
  }

  @Test func aNoteThatBecomesTheSameAsAnotherIsNamedUnlessTheOtherCopyHasBoth() throws {
    let (ours, theirs) = try copies()
    try theirs.write("one\ntwo\n", to: "Copy.md")
    try ours.document.merge(theirs.document)
    #expect(ours.warnings.take() == [])
    try ours.write("idea\n", to: "Here.md")
    try theirs.write("idea\n", to: "There.md")
    try ours.document.merge(theirs.document)
    #expect(ours.warnings.take() == ["There.md is now the same as Here.md, so check whether they are one note"])
  }

  @Test func aMergeIsNoSignOfASync() throws {
    let (ours, theirs) = try copies(["A.md": "one\ntwo\n"])
    try ours.write("zero\none\ntwo\n", to: "A.md")
    try theirs.write("one\ntwo\nthree\n", to: "A.md")
    try ours.document.merge(theirs.document)
    try ours.editByHand("zero\none\ntwo\n", at: "A.md")
    try ours.loseCache()
    try ours.document.refresh()
    try ours.put(nil, at: "A.md")
    let error = #expect(throws: ScrapError.self) { try ours.document.undo() }
    #expect(error?.description.contains("A.md was deleted") == true)
  }

  @Test func aForcedMergeThatChangesNoFileStillSettlesItsClash() throws {
    let (ours, theirs) = try copies()
    try ours.move("A.md", to: "Ours.md")
    try theirs.move("A.md", to: "Theirs.md")
    let snapshot = try Machine(copying: theirs)
    try theirs.document.merge(ours.document, force: true)
    try ours.document.merge(snapshot.document, force: true)
    #expect(try ours.document.merge(theirs.document, force: true).conflicts.count == 1)
    try theirs.document.merge(ours.document)
    #expect(try theirs.texts.keys.sorted() == ["Ours.md"])
  }

  @Test func aNoteThatWasEditedBetweenTwoRenamesIsResolvedIntoOne() throws {
    let (ours, theirs) = try copies()
    try ours.move("A.md", to: "Ours.md")
    try theirs.write("one\ntwo\nthree\n", to: "A.md")
    try theirs.move("A.md", to: "Theirs.md")
    try ours.receiveHistory(from: theirs)
    try ours.receive("Theirs.md", from: theirs)
    try ours.document.resolveConflictCopies()
    #expect(try Array(ours.texts.values) == ["one\ntwo\nthree\n"])
  }
}
