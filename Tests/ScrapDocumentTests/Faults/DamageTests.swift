import CSystem

@Suite struct DamageTests {
  private func problems(_ path: String) throws -> String {
    try Document.verify(at: path).problems.joined(separator: "\n")
  }

  /// Repairs a document, and returns the result, which must be sound.
  private func repair(_ path: String, of trial: Trial) throws -> (document: Document, losses: String) {
    let saved = trial.faults.scratch["Saved"]
    let losses = try Document.repair(at: path, to: saved, replacing: true).losses
    #expect(try problems(saved) == "")
    return (try Document(at: saved), losses.joined(separator: "\n"))
  }

  private func replace(_ name: String, in trial: Trial, by edit: (inout Bytes) -> Void) throws {
    var bytes = try trial.faults.scratch.bytes(name)
    edit(&bytes)
    try Disk.removeFile(trial.faults.scratch[name])
    try trial.faults.scratch.write(bytes, to: name)
  }

  @Test func aCutOffArchiveIsNamedAndWhatCameBeforeTheCutIsSaved() throws {
    let trial = try Trial(.edit, Setting(form: .archive))
    let (wanted, size) = (
      try FileTree(contentsOf: trial.path).snapshot(), try trial.faults.scratch.bytes("disk/Doc").count
    )
    var counts: [Int] = []
    for length in stride(from: 100, to: size, by: 61) {
      try trial.reset()
      try replace("disk/Doc", in: trial) { $0.removeLast(size - length) }
      #expect(try problems(trial.path).contains("Doc"))
      let (document, losses) = try repair(trial.path, of: trial)
      let saved = try document.read { try $0.snapshot() }
      #expect(saved.allSatisfy { wanted[$0.key] == $0.value } && !losses.isEmpty)
      counts.append(saved.count)
    }
    #expect(counts == counts.sorted() && counts.last == wanted.count)
  }

  @Test func aBrokenManifestIsReplacedAndKeepsItsIdAndHistory() throws {
    let trial = try Trial(.edit)
    let id = try trial.open().manifest.id
    try replace("disk/Doc/manifest.json", in: trial) { $0.removeLast(10) }
    #expect(try problems(trial.path).contains("manifest.json"))
    let (document, losses) = try repair(trial.path, of: trial)
    #expect(try document.manifest.id == id && losses.contains("manifest.json"))
    #expect(try document.undoName == "First")
  }

  @Test func damageAnywhereInHistoryIsNamedAndCostsOnlyItsSteps() throws {
    let trial = try Trial(.edit, Setting(hasCache: false))
    let piece = try #require(try Disk.names(in: trial.path + "/.scrap-history").first)
    try trial.run()
    let (sound, name) = (try trial.faults.snapshot(), "disk/Doc/.scrap-history/\(piece)")
    for offset in stride(from: 0, to: try trial.faults.scratch.bytes(name).count, by: isThorough ? 7 : 37) {
      try trial.reset(to: (sound, sound.whole))
      try replace(name, in: trial) { $0[offset] ^= 0x10 }
      #expect(try problems(trial.path).contains(piece), "byte \(offset)")
      try repair(trial.path, of: trial).document.undo()
      try trial.open().undo()
      #expect(try trial.state().files == trial.before.files)
    }
  }

  @Test func aCopiedJournalIsNeverReplayedAndRepairKeepsEveryVersion() throws {
    let trial = try Trial(.rename)
    var isDead = false
    _ = trial.faults.intercept(trial.run) { _, call in
      if case .rename(_, trial.path + "/Sub/B.md") = call { isDead = true }
      return isDead ? EIO : nil
    }
    let copy = trial.faults.scratch["Copy"]
    try runProgram(["cp", "-a", trial.path, copy])
    #expect(try problems(copy).contains("interrupted"))
    #expect(try Document(at: copy).read { try $0.text(at: "A.md") } == "[[Chai]]\n")
    let saved = try repair(copy, of: trial).document.read { try $0.texts() }
    #expect(saved["recovered/A.md"] == "[[Tea]]\n" && saved["recovered/Sub/B.md"] == "see [[Chai]]\n")
  }

  @Test func aCacheThatIsDamagedAnywhereIsRebuiltSilently() throws {
    let trial = try Trial(.rename)
    let names = try Disk.names(in: trial.faults.scratch["cache"])
    let name = "cache/" + (try #require(names.first { !$0.hasSuffix(".copies") }))
    var random = SeededGenerator(seed: 2)
    for round in 0..<(isThorough ? 300 : 25) {
      try trial.reset()
      try replace(name, in: trial) { bytes in
        // Most of a small cache is empty, so aim at what is in use.
        var offset = random.below(bytes.count)
        while bytes[offset] == 0 { offset = random.below(bytes.count) }
        for index in bytes[offset...].prefix(random.pick([1, 1, 8, 600])).indices {
          bytes[index] ^= UInt8(1 + random.below(255))
        }
      }
      #expect(trial.brokenPromise(wasReported: false) == nil, "round \(round)")
    }
  }

  @Test func whatATreeCannotHoldIsPassedOverAndNamed() throws {
    let trial = try Trial(.edit)
    try runProgram(["sh", "-c", #"mkfifo pipe.md; echo x > "$(printf 'caf\351.md')""#], in: trial.path)
    try trial.run()
    #expect(try trial.state() == trial.after)
    #expect(try Document.verify(at: trial.path).warnings.count == 2)
    #expect(try Document.pack(at: trial.path, to: trial.faults.scratch["a.zip"]).leftOut.count == 2)
    #expect(try repair(trial.path, of: trial).losses.contains("pipe.md"))
  }

  @Test(arguments: [FileTree.Form.directory, .archive])
  func aDocumentThatCannotBeWrittenCanBeRead(form: FileTree.Form) throws {
    let trial = try Trial(.edit, Setting(form: form))
    var found: Trial.State?
    try trial.faults.intercept({ found = try trial.state() }, { _, _ in EROFS }).result.get()
    #expect(found == trial.before)
    let error = #expect(throws: ScrapError.self) {
      try trial.faults.intercept(trial.run) { _, _ in EROFS }.result.get()
    }
    #expect(error?.description.contains("\(trial.path): ") == true)
  }
}
