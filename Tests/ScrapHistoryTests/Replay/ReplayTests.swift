@Suite struct ReplayTests {
  private typealias Texts = [TreePath: String]

  /// What `edit` does to `base`, made on `now` instead: the conflicts, and the files under each policy that goes on.
  private func replay(from base: Texts, on now: Texts, _ edit: (inout FileTree) throws -> Void) throws -> (
    conflicts: [String], overriding: Texts, keepingBoth: Texts
  ) {
    var edited = FileTree(over: try FileTree(base), limits: Limits())
    try edit(&edited)
    let (wanted, files) = (try edited.edits(), try FileTree(now))
    func result(_ policy: Replay.Policy) throws -> Texts {
      var result = files
      try result.apply(Replay(wanted, on: files, policy: policy).edits)
      return try result.texts()
    }
    let refusal = try Replay(wanted, on: files, policy: .refuse)
    #expect(refusal.conflicts.isEmpty || refusal.edits.isEmpty)
    return (refusal.conflicts.map(\.description), try result(.override), try result(.keepBoth))
  }

  @Test func attachmentsAreNeverMerged() throws {
    let result = try replay(from: ["attachments/a": "1\n2\n"], on: ["attachments/a": "x\n2\n"]) {
      try $0.write("1\ny\n", to: "attachments/a")
    }
    #expect(result.conflicts == ["attachments/a was changed"])
    #expect(result.overriding == ["attachments/a": "1\ny\n"])
    #expect(result.keepingBoth == ["attachments/a": "x\n2\n", "attachments/a 2": "1\ny\n"])
  }

  @Test func aChangedFileIsRemovedOnlyByForce() throws {
    let result = try replay(from: ["A.md": "old"], on: ["A.md": "new"]) { try $0.remove("A.md") }
    #expect(result == (["A.md was changed"], [:], ["A.md": "new"]))
  }

  @Test func aFileStandsWhereAFolderMustBe() throws {
    let result = try replay(from: [:], on: ["x": "file"]) { try $0.write("note", to: "x/A.md") }
    #expect(result == (["another x was created"], ["x/A.md": "note"], ["x 2": "file", "x/A.md": "note"]))
  }

  @Test func aFolderWithFilesNeverGivesWay() throws {
    let result = try replay(from: [:], on: ["x/A.md": "note"]) { try $0.write("file", to: "x") }
    let both: Texts = ["x 2": "file", "x/A.md": "note"]
    #expect(result == (["another x was created"], both, both))
  }

  @Test func whatHasHappenedAlreadyIsNoConflict() throws {
    let now: Texts = ["B.md": "moved", "New.md": "new"]
    let result = try replay(from: ["A.md": "moved", "Gone.md": "gone"], on: now) {
      try $0.move("A.md", to: "B.md")
      try $0.remove("Gone.md")
      try $0.write("new", to: "New.md")
    }
    #expect(result == ([], now, now))
  }
}
