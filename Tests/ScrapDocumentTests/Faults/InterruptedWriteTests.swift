/// A step is whole or absent, a reported one is never lost, no litter stays, and a retry works.
@Suite struct InterruptedWriteTests {
  /// A quick run takes one write through every setting, and the others through the settings in turn.
  private static let cases = Write.all.enumerated().flatMap { index, write in
    (isThorough || index == 0 ? Setting.all : [Setting.all[index % 3]]).map { (write, $0) }
  }

  @Test(arguments: cases)
  func aWriteSurvivesAFailureOrAKillAtEveryCall(write: Write, setting: Setting) throws {
    let trial = try Trial(write, setting)
    for isFatal in [false, true] {
      let count = try trial.failEachCall(of: trial.run, isFatal: isFatal) {
        call, isDone in
        #expect(trial.brokenPromise(wasReported: isDone) == nil, "\(isFatal ? "killed" : "failed") at call \(call)")
      }
      #expect(count >= 5)
      tally(count, "fault points")
    }
  }

  @Test(arguments: cases)
  func aWriteSurvivesAPowerCutAtAnyMoment(write: Write, setting: Setting) throws {
    let trial = try Trial(write, setting)
    let outcomes = try trial.faults.cutPower(during: trial.run)
    #expect(try trial.brokenPromise(in: outcomes) == nil)
    tally(outcomes.images.count, "power-cut states")
  }

  @Test(arguments: isThorough ? Write.all : [.folderToFile], isThorough ? [true, false] : [false])
  func recoverySurvivesTheSame(write: Write, hasHardLinks: Bool) throws {
    let trial = try Trial(write, Setting(hasHardLinks: hasHardLinks, hasCache: false))
    _ = try trial.failEachCall(of: trial.run, isFatal: true) { first, isDone in
      let crashed = try trial.faults.snapshot()
      let journal = try trial.faults.litter().first
      // Without a plan there is only a folder to remove.
      guard let journal, try Disk.status(of: "\(trial.path)/\(journal)/plan.json")?.size ?? 0 > 0 else { return }
      let count = try trial.failEachCall(of: trial.recover, isFatal: true, from: crashed) { second, _ in
        #expect(trial.brokenPromise(wasReported: isDone) == nil, "killed at call \(first), and then at \(second)")
      }
      try trial.reset(to: (crashed, crashed.whole))
      let outcomes = try trial.faults.cutPower(during: trial.recover)
      #expect(try trial.brokenPromise(in: outcomes, wasReported: isDone) == nil, "killed at call \(first)")
      tally(count, "fault points in recovery")
      tally(outcomes.images.count, "power-cut states in recovery")
    }
  }

  @Test func aForgetThatIsKilledStillClearsTheCache() throws {
    let forget = Write(
      testDescription: "forget",
      prepare: { try $0.open().withTransaction { try $0.database.set("index", to: "secret") } },
      perform: { try $0.open().forget(["Tea.md"]) })
    let trial = try Trial(forget)
    _ = try trial.failEachCall(of: trial.run, isFatal: true) { call, _ in
      guard try trial.state() == trial.after else { return }
      #expect(try trial.open().withTransaction { try $0.database.setting("index") } == nil, "killed at call \(call)")
    }
  }

  /// This shows both that the model can fail, and that an edit pays for no flush that it could do without.
  @Test(arguments: [FileTree.Form.directory, .archive])
  func droppingAnyOneFlushBreaksAPromise(form: FileTree.Form) throws {
    let edit = Write(testDescription: "edit") { try $0.open().perform("Edit") { try $0.write("b\n", to: "Sub/B.md") } }
    let trial = try Trial(edit, Setting(form: form, hasCache: false))
    let count = try trial.faults.cutPower(during: trial.run).flushCount
    #expect(count == (form == .archive ? 2 : 7))
    for flush in 0..<count {
      try trial.reset()
      let outcomes = try trial.faults.cutPower(droppingFlush: flush, limit: 64, during: trial.run)
      #expect(try trial.brokenPromise(in: (outcomes.model, outcomes.images.reversed(), count)) != nil, "flush \(flush)")
    }
  }

  @Test(arguments: [FileTree.Form.archive, .directory], [3, 40])
  func packingAndUnpackingSurviveAPowerCut(form: FileTree.Form, fileCount: Int) throws {
    let files = try FileTree(Dictionary(uniqueKeysWithValues: (0..<fileCount).map { ("\($0 % 2)/\($0).md", "\($0)") }))
    let old = try FileTree(["old.md": "old"])
    var options = FileOptions()
    options.threadCount = 1
    for isReplacing in [false, true] {
      let faults = try Faults()
      let path = faults.disk + "/out"
      if isReplacing { try old.write(to: path, as: form) }
      let write = { try files.write(to: path, as: form, replacing: true, options: options) }
      let outcomes = try faults.cutPower(during: write)
      for (image, wasReported) in outcomes.images {
        try outcomes.model.build(image)
        // No rename replaces a full folder, so for a moment the old one stands aside.
        let whole = try [path, faults.disk + "/.out.scrap-old"].first { try Disk.status(of: $0) != nil }
        let found = try whole.map { try FileTree(contentsOf: $0).texts() }
        let allowed = try [files.texts()] + (wasReported ? [] : [isReplacing ? old.texts() : nil])
        #expect(allowed.contains(found))
        try write()
        #expect(try Disk.names(in: faults.disk) == ["out"])
      }
      tally(outcomes.images.count, "power-cut states in pack and unpack")
    }
  }
}
