@Suite struct VersionGraphTests {
  @Test func aFileKeepsItsIdentityThroughARenameAndAReturnButANamesakeHasItsOwn() {
    var story = Story()
    let made = story.step("", "A.md: one")
    let moved = story.step("A.md: one", "B.md: one", after: [made])
    let namesake = story.step("", "A.md: two", after: [moved])
    let deleted = story.step("B.md: one", "", after: [namesake])
    let back = story.step("", "C.md: one", after: [deleted], .outside)
    let graph = VersionGraph(story.steps)
    #expect(Set([made, moved, deleted, back].map(graph.file(of:))).count == 1)
    #expect(graph.file(of: namesake) != graph.file(of: made))
  }

  @Test func anOutsideStepThatOnlySawAFileArriveIsAnEchoButAReturnIsNot() {
    var story = Story()
    let edit = story.step("A.md: a", "A.md: a b")
    let sighting = story.step("A.md: a", "A.md: a b", .outside)
    let further = story.step("A.md: a b", "A.md: a b c", after: [edit, sighting])
    story.step("A.md: a b c", "A.md: a b", after: [further], .outside)
    #expect(VersionGraph(story.steps).echoes.map(\.step.id) == [sighting.id])
  }

  @Test func anArrivalIsAnEchoThoughLaterStepsCameAheadOfTheirFiles() {
    var story = Story()
    let move = story.step("A.md: a", "B.md: a")
    let edit = story.step("B.md: a", "B.md: a b", after: [move])
    let sighting = story.step("", "B.md: a", after: [edit], .outside)
    #expect(VersionGraph(story.steps).echoes.map(\.step.id) == [sighting.id])
  }

  @Test func aFileThatIsMadeAgainAfterItsDeletionIsNoEcho() {
    var story = Story()
    let creation = story.step("", "A.md: a")
    let deletion = story.step("A.md: a", "", after: [creation])
    story.step("", "A.md: a", after: [deletion], .outside)
    #expect(VersionGraph(story.steps).echoes.isEmpty)
  }

  @Test func aRedoFollowsItsUndoWhateverAnotherCopyDidMeanwhile() {
    var story = Story()
    let made = story.step("", "A.md: one")
    let undone = story.step("A.md: one", "", after: [made], .undo, target: made)
    story.step("", "A.md: one", after: [made], joins: [made])
    let redone = story.step("", "A.md: one", after: [undone], .redo, target: made)
    story.step("A.md: one", "", after: [redone], .outside)
    #expect(VersionGraph(story.steps).echoes.isEmpty)
  }

  @Test func aSightingIsNoEchoOfAnotherCopysReturnToThatText() {
    var story = Story()
    let ours = story.step("A.md: one", "A.md: one two", .outside)
    let theirs = story.step("A.md: one", "A.md: one two", .outside)
    let onward = story.step("A.md: one two", "A.md: one two three", after: [theirs])
    story.step("A.md: one two three", "A.md: one two", after: [onward], .outside)
    let graph = VersionGraph(story.steps)
    #expect(
      graph.echoes.map(\.step.id) == [theirs.id] && graph[graph.version(of: theirs)].cause == graph.version(of: ours))
  }

  @Test func ofTwoSightingsTheOneThatNamesItsAuthorStays() {
    var story = Story()
    let watched = story.step("A.md: one", "A.md: two", .outside)
    var run = story.step("A.md: one", "A.md: two", .outside)
    run.by = "tidy"
    #expect(VersionGraph([watched, run]).echoes.map(\.step.id) == [watched.id])
  }

  @Test func theGraphDoesNotDependOnTheOrderInWhichStepsAreGiven() {
    var story = Story()
    let first = story.step("A.md: a", "A.md: a b", .outside)
    let twin = story.step("A.md: a", "A.md: a b", .outside)
    story.step("A.md: a b", "B.md: a b", after: [first, twin])
    let graphs = [story.steps, story.steps.reversed()].map(VersionGraph.init)
    #expect(graphs[0].versions.map(\.parents) == graphs[1].versions.map(\.parents))
    #expect(graphs.map { $0.echoes.map(\.step.id) } == [[twin.id], [twin.id]])
  }

  @Test func aStateIsLookedUpAndOfTwoRivalsTheOneThatWasFoundNextStood() {
    var story = Story()
    let winner = story.step("A.md: a", "A.md: a x")
    let loser = story.step("A.md: a", "A.md: a y")
    let other = story.step("", "B.md: b", after: [winner, loser])
    let next = story.step("A.md: a x", "A.md: a x z", after: [other])
    let graph = VersionGraph(story.steps)
    func version(at step: Step) -> Version.ID? {
      var moment = Viewpoint(position: step.position)
      moment.step = step.id
      return graph.version(at: "A.md", seenFrom: moment, present: graph.version(of: next))
    }
    #expect([other, loser, next].map(version(at:)) == [winner, loser, next].map(graph.version(of:)))
  }

  @Test func aMissingStepMayLinkAnyTwoButNeverSurelyDoes() {
    var story = Story()
    let first = story.step("", "A.md: a")
    let apart = story.step("", "B.md: b")
    let missing = story.step("", "C.md: c", after: [first])
    let last = story.step("", "D.md: d", after: [missing])
    let whole = StepGraph(story.steps.map(\.node))
    #expect(whole.surelyFollows(last.position, first.position) && !whole.follows(last.position, apart.position))
    let broken = StepGraph([first, apart, last].map(\.node))
    #expect(broken.follows(last.position, apart.position) && !broken.surelyFollows(last.position, apart.position))
  }

  @Test func aCauseNeedKnowOnlyOneSightOfAnEarlierArrival() {
    var story = Story()
    let seen = story.step("A.md: a", "A.md: a x", .outside)
    let seenToo = story.step("A.md: a", "A.md: a x", .outside)
    let edit = story.step("A.md: a x", "A.md: a x y", after: [seenToo])
    let undo = story.step("A.md: a x y", "A.md: a x", after: [edit], .undo, target: edit)
    let move = story.step("A.md: a x", "B.md: a x", after: [seen, edit])
    let arrival = story.step("", "A.md: a x", after: [undo, move], .outside)
    #expect(VersionGraph(story.steps).echoes.map(\.step.id) == [seenToo.id, arrival.id])
  }

  @Test func whatTurnsUpWhereTheStepsLeftAFileIsThatFileUnlessOneTookItAway() {
    var story = Story()
    let moved = story.step("A.md: a", "B.md: a")
    let found = story.step("", "B.md: a x", after: [moved], .outside)
    let deleted = story.step("C.md: c", "")
    let edited = story.step("C.md: c", "C.md: c y")
    let namesake = story.step("", "C.md: d", after: [deleted, edited], .outside)
    let graph = VersionGraph(story.steps)
    #expect(graph.file(of: found) == graph.file(of: moved) && graph.file(of: namesake) != graph.file(of: edited))
  }
}
