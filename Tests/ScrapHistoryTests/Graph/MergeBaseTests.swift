@Suite struct MergeBaseTests {
  @Test func aTextThatComesRoundAgainIsAnotherVersion() {
    var story = Story()
    let added = story.step("A.md: a", "A.md: a x")
    let removed = story.step("A.md: a x", "A.md: a", after: [added])
    let other = story.step("A.md: a x", "A.md: a x y", after: [added])
    #expect(story.base(removed, other) == ("a x", true))
  }

  @Test func severalBasesAreMergedWithEachOther() {
    var story = Story()
    let left = story.step("A.md: a", "A.md: l a")
    let right = story.step("A.md: a", "A.md: a r")
    let ourLine = story.step("A.md: l a", "A.md: l o a", after: [left])
    let theirLine = story.step("A.md: a r", "A.md: a t r", after: [right])
    let ours = story.step("A.md: l o a", "A.md: l o a r", after: [ourLine, right], joins: [right])
    let theirs = story.step("A.md: a t r", "A.md: l a t r", after: [theirLine, left], joins: [left])
    #expect(story.base(ours, theirs) == ("l a r", true))
  }

  @Test func undoingAMergeDeletesNothing() {
    var story = Story()
    let theirs = story.step("A.md: a", "A.md: a x")
    let merge = story.step("A.md: a", "A.md: a x", after: [theirs], joins: [theirs])
    let undo = story.step("A.md: a x", "A.md: a", after: [merge], .undo, target: merge)
    #expect(story.base(undo, theirs) == ("a", true))
  }

  @Test func whereStepsAreLostNoLineOfEitherSideIsInTheBaseAlone() {
    var story = Story()
    let lost = story.step("A.md: a b", "A.md: a x")
    let ours = story.step("A.md: a x", "A.md: a x y", after: [lost])
    let theirs = story.step("A.md: a b", "A.md: a b z")
    #expect(story.base(ours, theirs) == ("a b", true))
    #expect(story.base(ours, theirs, without: [lost]) == ("a", false))
  }

  @Test func aRivalThatTookAFilesPlaceIsNoEvidenceOfARemoval() {
    var story = Story()
    let own = story.step("A.md: a", "A.md: a mine")
    let swapped = story.step("A.md: a mine", "A.md: a yours", after: [own], .outside)
    #expect(story.base(swapped, own) == ("a mine", true))
    #expect(story.base(swapped, own, hasRivals: true) == ("a", false))
  }

  @Test func aLineThatBothCopiesRecordedApartIsTakenForOneLine() {
    var story = Story()
    let seenHere = story.step("A.md: a", "A.md: a x", .outside)
    let seenThere = story.step("A.md: a", "A.md: a w x", .outside)
    let removed = story.step("A.md: a w x", "A.md: a w", after: [seenThere])
    #expect(story.base(seenHere, removed) == ("a x", false))
  }

  @Test func aMergeThatBelievedARivalIsNoEvidenceEither() {
    var story = Story()
    let own = story.step("A.md: a", "A.md: a mine")
    let swapped = story.step("A.md: a mine", "A.md: a yours", after: [own], .outside)
    let later = story.step("A.md: a mine", "A.md: later a mine", after: [own])
    let merged = story.step("A.md: a yours", "A.md: later a yours", after: [swapped, later], joins: [later])
    #expect(story.base(later, merged, hasRivals: true) == ("later a", false))
  }

  @Test func aRemovalThatWasUndoneIsNoEvidence() {
    var story = Story()
    let other = story.step("A.md: a x", "A.md: a x y")
    let removed = story.step("A.md: a x", "A.md: a")
    let undone = story.step("A.md: a", "A.md: a x", after: [removed], .undo, target: removed)
    let swapped = story.step("A.md: a x", "A.md: z a", after: [undone], .outside)
    #expect(story.base(swapped, other, hasRivals: true) == ("a", false))
  }

  @Test func anArrivalMayHaveGoneOnFromItsRivalsEarlierVersion() {
    var story = Story()
    let first = story.step("A.md: a", "A.md: a x")
    let second = story.step("A.md: a x", "A.md: a x y", after: [first])
    let arrived = story.step("A.md: a", "A.md: z a", .outside)
    #expect(story.base(first, arrived, hasRivals: true) == ("a", true))
    #expect(story.base(second, arrived, hasRivals: true) == ("a", false))
  }

  @Test func theUndoOfAMissingStepIsNoEvidence() {
    var story = Story()
    let own = story.step("A.md: a", "A.md: a x")
    let other = story.step("A.md: a", "A.md: a y")
    let merged = story.step("A.md: a x", "A.md: a x y", after: [own, other], joins: [other])
    let undone = story.step("A.md: a x y", "A.md: a x", after: [merged], .undo, target: merged)
    let later = story.step("A.md: a x y", "A.md: a x y z", after: [merged])
    #expect(story.base(later, undone, without: [merged], hasRivals: true) == ("a x", false))
  }
}
