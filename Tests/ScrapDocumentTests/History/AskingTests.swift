@testable import ScrapDocument

@Suite struct AskingTests {
  /// Random commands, undos and outside edits, with the files as they were after each step.
  private func randomPast(seed: Int) throws -> (fixture: HistoryFixture, states: [(Moment, [TreePath: String])]) {
    let fixture = try HistoryFixture(["a.md": "one\ntwo\n", "b.md": "three\n"])
    var edits = RandomEdits(seed: seed)
    var states = [(Moment.start, try fixture.texts())]
    for _ in 0..<25 {
      switch edits.random.below(8) {
      case 0: _ = try? fixture.document.undo()
      case 1...3: try fixture.outside { try edits.outside(on: &$0) }
      default: try fixture.document.perform("Edit") { try edits.command(on: &$0) }
      }
      if let step = try fixture.document.history(limit: 1).steps.first {
        states.append((.step(step.id), try fixture.texts()))
      }
    }
    return (fixture, states)
  }

  @Test(arguments: 0..<30)
  func theNetChangeLeadsFromAnyStateToAnyOther(seed: Int) throws {
    let (fixture, states) = try randomPast(seed: seed)
    var random = SeededGenerator(seed: seed)
    for _ in 0..<5 {
      let (start, end) = (random.pick(states), random.pick(states))
      let differences = try fixture.document.differences(from: start.0, to: end.0)
      var texts = start.1
      for difference in differences { difference.oldPath.map { texts[$0] = nil } }
      for difference in differences {
        try difference.newPath.map { texts[$0] = try difference.newEntry?.content.map { String(utf8: try $0.bytes()) } }
      }
      #expect(texts == end.1)
    }
  }

  @Test(arguments: 0..<60)
  func revertingAllStepsSinceAMomentLeadsBackToIt(seed: Int) throws {
    let (fixture, states) = try randomPast(seed: seed)
    let (moment, texts) = states[seed % states.count]
    let present = try fixture.texts()
    let result = try fixture.document.revert(
      fixture.document.history(matching: StepFilter(since: moment)).steps.map(\.id))
    #expect(try fixture.texts() == texts)
    if result.step != nil { try fixture.document.undo() }
    #expect(try fixture.texts() == present)
  }

  @Test func aNetChangeAgreesWithGoingBackWhereAnEditWentUnrecorded() throws {
    let fixture = try HistoryFixture(["A.md": "0\n", "B.md": "0\n"])
    try fixture.write("1\n", to: "A.md")
    let moment = Moment.step(try fixture.write("1\n", to: "B.md").id)
    let lost = try fixture.write("2\n", to: "A.md")
    try fixture.write("3\n", to: "A.md")
    try fixture.document.withTransaction { transaction in
      try transaction.recorder.history.rewrite { $0.id == lost.id ? nil : $0 }
    }
    let old = try fixture.document.differences(from: moment).map { try $0.oldEntry?.content?.bytes() }
    #expect(try old == [fixture.document.read(at: moment) { try $0.bytes(at: "A.md") }] && old == [Bytes("1\n".utf8)])
  }

  @Test func filtersCombineAndPage() throws {
    let fixture = try HistoryFixture(["A.md": "", "B.md": ""])
    let steps = try (1...8).map { number in
      try Document.withAuthor(number % 2 == 0 ? "even" : nil) {
        try fixture.write("\(number)", to: number <= 6 ? "A.md" : "B.md")
      }
    }
    try fixture.perform { try $0.move("A.md", to: "C.md") }
    func labels(_ filter: StepFilter, before: Step? = nil, limit: Int? = nil) throws -> String {
      try fixture.document.history(matching: filter, before: before?.id, limit: limit).steps.map(\.label).joined()
    }
    #expect(try labels(StepFilter(by: "even")) == "8642")
    #expect(try labels(StepFilter(by: ""), before: steps[6], limit: 2) == "53")
    #expect(try labels(StepFilter(path: "C.md", by: "even", since: .step(steps[1].id))) == "64")
    #expect(try labels(StepFilter(since: .step(steps[1].id), until: .step(steps[3].id))) == "43")
    #expect(try labels(StepFilter(since: .date(Date() + 60))) == "")
    #expect(try labels(StepFilter(until: .date(Date() + 60)), limit: 1) == "9")
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func anAuthorsStepsGoAroundRenamesAndLaterEdits(form: HistoryFixture.Form) throws {
    let old = "The ferry is slow.\n\nNotes.\n"
    let fixture = try HistoryFixture(["A.md": old, "B.md": old, "C.md": "c\n", "D.md": "d\n"], as: form)
    func tidy(_ body: (inout FileTree) throws -> Void) throws -> Step.ID {
      try Document.withAuthor("tidy") { try fixture.perform("Tidy", body).id }
    }
    var steps = [
      try tidy {
        for path in ["A.md", "B.md"] as [TreePath] { try $0.write(old.replacing("slow", with: "fast"), to: path) }
      }
    ]
    try fixture.perform { try $0.move("A.md", to: "Moved.md") }
    try fixture.write("The old ferry is fast.\n\nNotes.\n", to: "Moved.md")
    steps.append(try tidy { try $0.write("The old ferry is fast.\n\nRemarks.\n", to: "Moved.md") })
    steps.append(try tidy { for path in ["C.md", "D.md"] as [TreePath] { try $0.remove(path) } })
    steps.append(try tidy { try $0.write("junk\n", to: "New/Junk.md") })
    try fixture.write("mine\n", to: "D.md")
    let obstacle = try fixture.write("The ferry is gone.\n\nNotes.\n", to: "B.md")

    let error = try fixture.refusal { try $0.revert(steps) }
    #expect(error.code == .conflict && error.paths == ["B.md", "D.md"] && error.obstacle?.id == obstacle.id)
    let result = try fixture.document.revert(steps, policy: .skip)
    #expect(result.skipped == ["B.md", "D.md"] && result.step?.name == "Revert 4 steps by tidy")
    var wanted: [TreePath: String] = [
      "Moved.md": "The old ferry is slow.\n\nNotes.\n", "B.md": "The ferry is gone.\n\nNotes.\n", "C.md": "c\n",
      "D.md": "mine\n",
    ]
    #expect(try fixture.texts() == wanted && fixture.entry(at: "New") == nil)
    try fixture.document.revert(steps, only: "B.md", policy: .force)
    wanted["B.md"] = old
    #expect(try fixture.texts() == wanted)
  }

  @Test func whatWasRevertedIsNotTakenBackAgainUnlessThatWasUndone() throws {
    let fixture = try HistoryFixture(["A.md": "a\n", "B.md": "b\n", "C.md": "c\n"])
    var steps = [try fixture.perform { try $0.remove("A.md") }.id, try fixture.write("bee\n", to: "B.md").id]
    try fixture.document.revert(steps)
    try fixture.document.undo()
    try fixture.document.revert(steps)
    #expect(try fixture.texts() == ["A.md": "a\n", "B.md": "b\n", "C.md": "c\n"])

    try fixture.perform { try $0.remove("A.md") }
    try fixture.write("bee\n", to: "B.md")
    steps.append(try fixture.write("sea\n", to: "C.md").id)
    try fixture.reopen()
    try fixture.document.revert(steps)
    #expect(try fixture.texts() == ["B.md": "bee\n", "C.md": "c\n"])
  }

  @Test func aCommandThatIsUndoneIsNotTakenBackAgain() throws {
    let fixture = try HistoryFixture(["A.md": "one\n"])
    let step = try fixture.write("two\n", to: "A.md")
    try fixture.document.undo()
    try fixture.write("two\n", to: "A.md")
    #expect(try fixture.document.revert([step.id]).step == nil)
  }
}
