import CSystem

@testable import ScrapDocument

@Suite struct WatcherTests {
  /// A watcher at work, with what it has told.
  private final class Watching {
    private let steps = HistoryFixture.Recorder<Step>()
    private let notices = HistoryFixture.Recorder<String>()
    private let observation: Document.Observation
    let watcher: Document.Watcher

    init(_ machine: Machine, pause: Duration = .milliseconds(50)) throws {
      let document = try machine.document
      observation = try document.observe(steps.add)
      watcher = try document.watch(pause: pause, onNotice: notices.add)
    }

    func nextSteps() throws -> [Step] { try next(of: steps) }
    func nextNotices() throws -> [String] { try next(of: notices) }

    /// The deadline only keeps a broken watcher from hanging the tests.
    private func next<Value>(of recorder: HistoryFixture.Recorder<Value>) throws -> [Value] {
      for _ in 0..<6000 {
        if case let values = recorder.take(), !values.isEmpty { return values }
        usleep(10_000)
      }
      throw ScrapError(.invalid, "the watcher said nothing")
    }
  }

  private let machine: Machine

  init() throws { machine = try Machine(["A.md": "one\n"]) }

  @Test func aBurstIsOneStepAndStoppingRecordsIt() throws {
    let watching = try Watching(machine, pause: .seconds(600))
    try machine.scratch.write("new\n", to: "Staged/Deep/B.md")
    try Disk.rename(machine.scratch["Staged"], to: machine.path + "/New", replacing: false)
    try watching.watcher.stop()
    #expect(try watching.nextSteps().map(\.paths) == [["New/Deep/B.md"]])
  }

  @Test func aNoteThatIsReallyEmptiedIsRecorded() throws {
    let watching = try Watching(machine)
    try machine.editByHand("", at: "A.md")
    #expect(try watching.nextSteps().flatMap(\.changes).map(\.after?.size) == [0])
    try watching.watcher.stop()
  }

  @Test(arguments: [FileTree.Form.directory, .archive]) func twoWatchersRecordASaveOnce(form: FileTree.Form) throws {
    let machine = try Machine(["A.md": "one\n"], as: form)
    let watchers = try [Watching(machine), Watching(machine)]
    for text in ["two\n", "one\n", "two\n"] {
      try machine.editByHand(text, at: "A.md")
      #expect(try watchers[0].nextSteps().map(\.id) == watchers[1].nextSteps().map(\.id))
    }
    for watching in watchers { try watching.watcher.stop() }
    #expect(try machine.document.withTransaction { try $0.index.allSteps().count } == 3)
  }

  @Test func aStepThatArrivesBySyncIsToldAndNotRecordedAgain() throws {
    let other = try Machine(copying: machine)
    let step = try #require(try other.write("two\n", to: "A.md"))
    let watching = try Watching(machine)
    for (path, bytes) in try other.allFiles where Document.isHistory(path) {
      try Disk.makeFolders("\(machine.path)/\(path.parent)")
      try Disk.rename(machine.scratch.write(bytes, to: "part"), to: "\(machine.path)/\(path)", replacing: false)
    }
    #expect(try watching.nextSteps().map(\.id) == [step.id])
    try machine.editByHand("two\n", at: "A.md")
    try watching.watcher.stop()
    #expect(try machine.document.withTransaction { try $0.index.allSteps().count } == 1)
  }

  @Test(arguments: ["Doc", ""]) func itWaitsForAFolderThatGoesAway(moved: String) throws {
    let aside = try Scratch(prefersMemory: true)
    let place = moved.isEmpty ? machine.scratch.root : machine.path
    let watching = try Watching(machine)
    try Disk.rename(place, to: aside["Away"], replacing: false)
    #expect(try watching.nextNotices() == ["\(machine.path) has gone; waiting for it to come back"])
    try aside.write("two\n", to: moved.isEmpty ? "Away/Doc/A.md" : "Away/A.md")
    try Disk.rename(aside["Away"], to: place, replacing: false)
    #expect(try watching.nextSteps().map(\.name) == ["Outside edit of A.md"])
    try machine.editByHand("three\n", at: "A.md")
    #expect(try watching.nextSteps().count == 1)
    try watching.watcher.stop()
  }

  @Test func whatCouldNotBeSavedIsRecordedOnceItCanBe() throws {
    let document = try machine.document
    document.tracker = ChangeTracker()
    try document.refresh()
    try machine.editByHand("two\n", at: "A.md")
    let bell = try Bell()
    let notices = HistoryFixture.Recorder<String>()
    let isFull = HistoryFixture.Recorder<Bool>()
    isFull.add(true)
    let loop = WatchLoop(document, lookout: Lookout(at: machine.path) { _ in }, pause: .zero) { notice in
      notices.add(notice)
      if notice.hasSuffix("again") { bell.ring() }
    }
    let failOnce: @Sendable (SystemCall) -> Int32? = { call in
      if case .write = call, !isFull.take().isEmpty { return ENOSPC }
      return nil
    }
    SystemCall.$interceptor.withValue(failOnce) { loop.run(until: bell) }
    #expect(notices.take().map { $0.contains("No space left") } == [true, false])
    #expect(try document.withTransaction { try $0.index.allSteps().map(\.paths) } == [["A.md"]])
  }

  #if os(Linux)
    @Test func aFileThatIsStillOpenIsBeingWritten() throws {
      let lookout = Lookout(at: machine.path) { _ in }
      try machine.editByHand("litter", at: "A.md~")
      #expect(!lookout.hasHeardChange())
      let file = try OpenFile(creating: machine.path + "/B.md")
      try file.write(FileContent("half".utf8))
      #expect(lookout.hasHeardChange() && lookout.lastOpenWrite != nil)
      try Disk.removeFile(file.path)
      #expect(lookout.hasHeardChange() && lookout.lastOpenWrite == nil && lookout.mayBeReplacing)
    }
  #endif

  @Test func aRunNamesWhatAnotherProcessNoticesFirstAndNothingElse() throws {
    try machine.editByHand("mine\n", at: "Before.md")
    let steps = try machine.document.recordOutsideEdits(by: "tidy") {
      try machine.editByHand("two\n", at: "A.md")
      try machine.document.refresh()
      try machine.editByHand("new\n", at: "B.md")
    }
    try machine.editByHand("mine too\n", at: "After.md")
    #expect(steps.map(\.paths) == [["A.md"], ["B.md"]])
    #expect(try machine.steps.map(\.by) == [nil, "tidy", "tidy", nil])
  }
}
