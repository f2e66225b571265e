@Suite struct CoalescingTests {
  private func type(_ text: String, in trip: HistoryFixture, key: String? = "A") throws {
    try trip.document.perform("Typing", coalescing: key) { try $0.write(text, to: "A.md") }
  }

  @Test(arguments: HistoryFixture.Form.allCases)
  func oneUndoTakesBackARunAlsoAfterARestart(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["A.md": "", "B.md": "b"], as: form)
    try type("he", in: trip)
    try trip.outside("outside", to: "B.md")
    try trip.document.refresh()
    try trip.reopen(usesCache: false)
    try type("hello", in: trip)
    #expect(try trip.texts()["A.md"] == "hello")
    try trip.reopen(usesCache: false)
    #expect(try trip.document.undo().count == 2)
    #expect(try trip.texts() == ["A.md": "", "B.md": "outside"] && !trip.document.canUndo)
    try trip.document.redo()
    #expect(try trip.texts()["A.md"] == "hello" && !trip.document.canRedo)
    try trip.document.undo()
    #expect(try trip.texts()["A.md"] == "")
  }

  @Test func anotherKeyAnotherCommandOrAnUndoEndsARun() throws {
    let trip = try HistoryFixture(["A.md": "0"])
    for (text, key) in [("1", "A"), ("2", "A"), ("3", "B"), ("4", nil), ("5", "A"), ("6", "A")] {
      try type(text, in: trip, key: key)
    }
    try trip.document.undo()
    try trip.document.redo()
    try type("7", in: trip)
    var states: [String?] = []
    while try trip.document.canUndo {
      try trip.document.undo()
      states.append(try trip.texts()["A.md"])
    }
    #expect(states == ["6", "4", "3", "2", "0"])
  }

  @Test func trimmingKeepsWholeRuns() throws {
    let trip = try HistoryFixture(["A.md": "0"])
    for (text, key) in [("1", "A"), ("2", "B"), ("3", "B")] { try type(text, in: trip, key: key) }
    #expect(try trip.document.trim(keeping: 1).map(\.label) == ["1"])
    #expect(try trip.refusal { try $0.trim(keeping: -1) }.code == .invalid && trip.names().count == 2)
  }
}
