@Suite struct ObserverTests {
  private let heard = HistoryFixture.Recorder<Step>()

  @Test(arguments: HistoryFixture.Form.allCases, [true, false])
  func everyStepIsToldOnceWhoeverMadeIt(form: HistoryFixture.Form, sharesCache: Bool) throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: form)
    let observation = try trip.document.observe(heard.add)
    try trip.write("two\n", to: "A.md", name: "Own")
    try trip.open(usesCache: sharesCache).perform("Other") { try $0.write("new\n", to: "B.md") }
    try trip.outside("three\n", to: "A.md")
    try trip.document.refresh()
    try trip.document.undo()
    #expect(heard.take().map(\.name) == ["Own", "Other", "Outside edit of A.md", "Other"])
    observation.cancel()
    try trip.document.redo()
    #expect(heard.take().isEmpty)
  }

  @Test func aHandlerSeesTheSavedStepAndMayUseTheDocument() throws {
    let trip = try HistoryFixture(as: .directory)
    let (other, names) = (try trip.open(), HistoryFixture.Recorder<String?>())
    let observation = try trip.document.observe { _ in names.add(try? other.undoName) }
    try withExtendedLifetime(observation) { _ = try trip.write("a", to: "A.md", name: "Saved") }
    #expect(names.take() == ["Saved"])
  }

  @Test func previewsAndPartlyForgottenStepsAreNoNews() throws {
    let trip = try HistoryFixture(as: .directory)
    try trip.perform { for path in ["A.md", "B.md"] as [TreePath] { try $0.write("text", to: path) } }
    let observation = try trip.document.observe(heard.add)
    _ = try trip.document.preview { try trip.document.undo() }
    try trip.document.forget(["A.md"])
    try trip.write("more", to: "B.md", name: "Later")
    #expect(heard.take().map(\.name) == ["Later"])
    observation.cancel()
  }
}
