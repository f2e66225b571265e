import Foundation

@Suite(.timeLimit(.minutes(5))) struct ConcurrencyTests {
  @Test func aGroupBelongsToWhoeverOpenedIt() async throws {
    let trip = try HistoryFixture(as: .directory)
    let document = trip.document
    try trip.write("before", to: "Before.md", name: "Before")
    try document.beginGroup("Mine")
    try document.perform("Inside") { try $0.write("mine", to: "A.md") }
    #expect(try !document.canUndo)
    let other = try await Task.detached {
      (try document.perform("Theirs") { try $0.write("theirs", to: "B.md") }, document.openGroups)
    }.value
    #expect(try other.0 != nil && other.1 == [] && trip.texts() == ["Before.md": "before", "B.md": "theirs"])
    try await document.async { try $0.perform("Also inside") { try $0.write("too", to: "C.md") } }
    #expect(try document.endGroup()?.paths == ["A.md", "C.md"])
    #expect(try trip.names() == ["Before", "Theirs", "Mine"])
  }

  @MainActor @Test func theMainActorsGroupLastsFromTaskToTask() async throws {
    let document = try HistoryFixture().document
    try await Task { try document.beginGroup("Drag") }.value
    #expect(try await Task { try document.perform("Inside") { try $0.write("a", to: "A.md") } }.value == nil)
    #expect(try document.endGroup()?.name == "Drag")
  }

  @Test func aCallThatWaitsForTheLockCanBeCancelled() async throws {
    let trip = try HistoryFixture(as: .directory)
    let (waits, waiting) = AsyncStream<Void>.makeStream()
    var options = Document.Options()
    options.files.onWait = { _ in waiting.yield() }
    let document = try Document(at: trip.path, options: options)
    let lock = try OpenFile.locking(trip.path, options: FileOptions())
    let task = Task { try await document.async { try $0.perform("Never") { try $0.write("a", to: "A.md") } } }
    for await _ in waits { break }
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
    lock.unlock()
    #expect(try trip.texts() == [:])
  }

  @Test(arguments: [HistoryFixture.Form.directory, .archive])
  func changesComeInOrderAndWakeOnOutsideEdits(form: HistoryFixture.Form) async throws {
    let trip = try HistoryFixture(["Sub/A.md": "one\n"], as: form)
    var changes = trip.document.changes.makeAsyncIterator()
    try trip.write("own\n", to: "B.md", name: "Own")
    #expect(try await changes.next()?.steps.map(\.name) == ["Own"])
    for path in ["Sub/A.md", "New/C.md", "New/C.md"] as [TreePath] {
      try trip.outside(.random(byteCount: 4), to: path)
      #expect(try await changes.next()?.steps.map(\.paths) == [[path]])
    }
    try trip.open().mark("draft")
    #expect(try await changes.next()?.changedMarks == true)
    try trip.document.trim(keeping: 0)
    #expect(try await changes.next()?.removedSteps == true)
  }

  @Test func aStepThatAHandlerMakesIsToldAfterThoseThatWereWaiting() throws {
    let document = try HistoryFixture().document
    let heard = HistoryFixture.Recorder<String>()
    let observation = try document.observe { step in
      if step.label == "1" { _ = try? document.perform("Third") { try $0.write("c", to: "C.md") } }
      heard.add(step.label)
    }
    try document.batch {
      for path in ["A.md", "B.md"] as [TreePath] { try document.perform("Write") { try $0.write("text", to: path) } }
    }
    #expect(heard.take() == ["1", "2", "3"])
    observation.cancel()
  }

  @Test(arguments: [HistoryFixture.Form.directory, .archive])
  func noCallInsideAnotherWaitsForItself(form: HistoryFixture.Form) throws {
    let trip = try HistoryFixture(["A.md": "one\n"], as: form)
    let second = try trip.open()
    try trip.document.read { _ in
      try Document.pack(at: trip.path, to: trip.scratch["Copy.zip"])
      #expect(try Document.verify(at: trip.path).problems == [])
      #expect(#expect(throws: ScrapError.self) { try second.undoName }?.code == .invalid)
      var files = try FileTree(contentsOf: trip.path)
      try files.write("two\n", to: "A.md")
      #expect(#expect(throws: ScrapError.self) { try files.save() }?.code == .invalid)
    }
    #expect(try FileTree(contentsOf: trip.scratch["Copy.zip"]).texts() == ["A.md": "one\n"])
  }
}
