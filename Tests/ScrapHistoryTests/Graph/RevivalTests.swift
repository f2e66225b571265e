@Suite struct RevivalTests {
  private var story = Story()
  private let written: Step
  private let removed: Step

  init() {
    written = story.step("A.md: a", "A.md: a x")
    removed = story.step("A.md: a x", "A.md: a", after: [written])
  }

  private func warning(for theirs: Step, hasRivals: Bool = false) -> String? {
    story.mergeBase(removed, theirs, hasRivals: hasRivals).revival?.warning(about: "A.md")
  }

  @Test mutating func aRemovedLineThatTheBaseHidesIsQuoted() {
    // It looks as if made from the first state, and was really made from the second.
    let arrived = story.step("A.md: a", "A.md: y a x", .outside)
    #expect(
      warning(for: arrived) == "A.md keeps a line that had been removed, so check that it merged as you meant: \"x\"")
  }

  @Test mutating func aLineThatTheMergeDropsIsNone() {
    let other = story.step("A.md: a x", "A.md: y a x", after: [written])
    #expect(warning(for: other) == nil)
  }

  @Test(arguments: [false, true]) mutating func aCommandMayWriteALineAgain(hasRivals: Bool) {
    let again = story.step("A.md: a", "A.md: y a x", after: [removed])
    #expect(warning(for: again, hasRivals: hasRivals) == nil)
  }

  @Test mutating func soMayAnEditorUnlessASyncCanHaveBroughtIt() {
    let again = story.step("A.md: a", "A.md: y a x", after: [removed], .outside)
    #expect(warning(for: again) == nil)
    #expect(warning(for: again, hasRivals: true) != nil)
  }

  @Test mutating func aCommandsOwnTextMayHaveArrivedLate() {
    let late = story.step("A.md: a", "A.md: a x", after: [removed], .outside)
    #expect(warning(for: late) != nil)
  }

  @Test mutating func aLongLineIsCutShort() {
    let line = String(repeating: "é", count: 100)
    let long = story.step("A.md: a", "A.md: a \(line)", after: [removed])
    let gone = story.step("A.md: a \(line)", "A.md: a", after: [long])
    let arrived = story.step("A.md: a", "A.md: y a \(line)", .outside)
    #expect(story.mergeBase(gone, arrived).revival?.warning(about: "A.md").hasSuffix("\"\(line.prefix(60))…\"") == true)
  }
}
