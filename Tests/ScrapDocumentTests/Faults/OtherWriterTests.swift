import CSystem
import Synchronization

@Suite struct OtherWriterTests {
  private func texts(in trial: Trial) throws -> [TreePath: String] { try trial.open().read { try $0.texts() } }

  @Test(arguments: [("A.md", false), ("Tea.md", true), ("Drinks/Chai.md", true)])
  func anEditBetweenACrashAndTheNextOpenStaysAndCostsNoNote(file: String, hasHardLinks: Bool) throws {
    let trial = try Trial(.rename, Setting(hasHardLinks: hasHardLinks, hasCache: false))
    _ = try trial.failEachCall(of: trial.run, isFatal: true) { call, isDone in
      let hadTea = try Disk.status(of: trial.path + "/Tea.md") != nil
      try Disk.removeFile("\(trial.path)/\(file)")
      try trial.faults.scratch.write("by hand\n", to: "disk/Doc/\(file)")
      let (found, steps) = (try texts(in: trial), try trial.open().history().steps)
      let isInHistory = steps.contains { $0.name == Write.rename.testDescription }
      #expect(found[TreePath(file)] == "by hand\n", "call \(call)")
      #expect(isInHistory || !isDone, "call \(call)")
      let wasOverwritten = file == "Tea.md" ? hadTea : file != "A.md" && isInHistory
      #expect(found.values.contains("# Tea\n- [ ] green\n") || wasOverwritten, "call \(call)")
      #expect(try trial.faults.litter() + Document.verify(at: trial.path).problems == [])
    }
  }

  @Test func aReportedStepStaysIfItsNewFolderIsRenamedAfterAPowerCut() throws {
    let trial = try Trial(.rename, Setting(hasCache: false))
    func isEverLost(droppingFlush flush: Int?) throws -> Bool {
      try trial.reset()
      let outcomes = try trial.faults.cutPower(droppingFlush: flush, during: trial.run)
      return try outcomes.images.filter(\.wasReported).contains { outcome in
        try trial.reset(to: (outcomes.model, outcome.image))
        try Disk.rename(trial.path + "/Drinks", to: trial.path + "/Hot", replacing: false)
        return try texts(in: trial)["A.md"] != "[[Chai]]\n"
      }
    }
    let last = try trial.faults.cutPower(during: trial.run).flushCount - 1
    #expect(try !isEverLost(droppingFlush: nil))
    #expect(try isEverLost(droppingFlush: last))
  }

  @Test(arguments: ["Tea.md", "New.md"])
  func anEditDuringASaveIsKept(file: String) throws {
    let append = Write(testDescription: "append") { trial in
      try trial.open().perform("Append") { files in
        for path: TreePath in ["Tea.md", "New.md"] {
          try files.write(((try? files.text(at: path)) ?? "") + "ours\n", to: path)
        }
      }
    }
    let trial = try Trial(append)
    for moment in 0..<(try trial.faults.cutPower(during: trial.run).flushCount * 4) {
      try trial.reset()
      var didEdit = false
      try trial.faults.intercept(trial.run) { number, call in
        // Between the last look at a file and the rename over it lies the one instant that cannot be guarded.
        if case .rename(_, trial.path + "/Tea.md") = call { return nil }
        guard number == moment else { return nil }
        try SystemCall.$interceptor.withValue(nil) {
          let text = (try? trial.faults.scratch.text("disk/Doc/\(file)")) ?? ""
          try Disk.rename(
            trial.faults.scratch.write(text + "by hand\n", to: "edited"), to: "\(trial.path)/\(file)", replacing: true)
        }
        didEdit = true
        return nil
      }.result.get()
      let found = try texts(in: trial)
      #expect(found[TreePath(file)]?.contains("by hand") == didEdit, "call \(moment)")
      #expect(found["Tea.md"]?.contains("ours") == true && found["New.md"]?.contains("ours") == true, "call \(moment)")
    }
  }

  @Test(arguments: [FileTree.Form.directory, .archive])
  func threadsAtOnceLoseNothing(form: FileTree.Form) throws {
    let trial = try Trial(.edit, Setting(form: form))
    let (path, options, shared) = (trial.path, trial.options(cache: trial.faults.scratch["cache"]), try trial.open())
    var threads = FileOptions()
    threads.threadCount = 4
    _ = try threads.parallelMap(Array(0..<24)) { number in
      let document = number % 2 == 0 ? shared : try Document(at: path, options: options)
      try document.perform("Add") { try $0.write($0.text(at: "A.md") + "\(number)\n", to: "A.md") }
    }
    #expect(try Set(texts(in: trial)["A.md"]?.split(separator: "\n") ?? []).count == 25)
    try shared.undo(24)
    #expect(try trial.state().files == trial.before.files)
  }

  @Test func aWriterThatMustWaitSaysForWhom() throws {
    let trial = try Trial(.edit)
    let lock = try OpenFile.locking(trial.path, options: FileOptions())
    let told = Mutex("")
    var options = Document.Options()
    options.files.onWait = { holder in
      told.withLock { $0 = holder }
      lock.unlock()
    }
    _ = try Document(at: trial.path, options: options)
    let ending = try Disk.status(of: "/proc/locks") == nil ? "another program" : "(process \(getpid()))"
    #expect(told.withLock { $0 }.hasSuffix(ending))
  }
}
