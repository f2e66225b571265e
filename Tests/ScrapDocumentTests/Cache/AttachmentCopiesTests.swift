@testable import ScrapDocument

@Suite struct AttachmentCopiesTests {
  private func copies(on machine: Machine) throws -> [String] {
    try FileTree(contentsOf: machine.scratch["cache"]).walk().filter { $0.entry.content != nil }.map(\.path)
      .filter { $0.parent.extension == "copies" }.map { "cache/\($0)" }
  }

  private func set(_ keys: String, on machine: Machine) throws {
    try machine.editByHand("{\(keys)," + machine.scratch.text("Doc/manifest.json").dropFirst(), at: "manifest.json")
  }

  @Test(arguments: [FileTree.Form.directory, .archive], [nil, "wrecked"])
  func oneThatAnotherProgramDestroysComesBackWithoutTheCache(form: FileTree.Form, wreck: String?) throws {
    let machine = try Machine(["attachments/map": "old map"], as: form)
    try machine.put(wreck.map { Bytes($0.utf8) }, at: "attachments/map")
    let step = try #require(try machine.steps.last)
    #expect(try copies(on: machine).map(machine.scratch.text) == [wreck].compactMap(\.self))
    try machine.loseCache()
    try machine.document.revert(step.id)
    #expect(try machine.texts["attachments/map"] == "old map")
  }

  @Test func oneThatACommandWroteIsCoveredAndFollowsAMovedDocument() throws {
    let machine = try Machine([:])
    let step = try #require(try machine.write("new map", to: "attachments/map"))
    try machine.moveDocument(to: "Moved")
    try machine.put(nil, at: "attachments/map")
    try machine.document.restore(.step(step.id))
    #expect(try machine.texts["attachments/map"] == "new map")
  }

  @Test func twinsShareACopyUntilTheLastOneGoes() throws {
    let machine = try Machine(["attachments/a": "same", "attachments/b": "same"])
    try machine.delete("attachments/a")
    #expect(try copies(on: machine).count == 1)
    try machine.delete("attachments/b")
    #expect(try copies(on: machine).isEmpty)
  }

  @Test func aDamagedCopyIsNeverTakenForTheFile() throws {
    let machine = try Machine(["attachments/map": "old map"])
    try machine.scratch.write("old mop", to: #require(copies(on: machine).first))
    try machine.put(nil, at: "attachments/map")
    let step = try #require(try machine.steps.last)
    #expect(throws: ScrapError.self) { try machine.document.revert(step.id) }
    #expect(try !machine.holds("old mop") && Document.verify(at: machine.path).problems.isEmpty)
  }

  @Test func theManifestSetsTheLimits() throws {
    let machine = try Machine(["attachments/a": "1", "attachments/b": "1234", "attachments/c": "123456"])
    #expect(try machine.document.uncoveredFiles().isEmpty)
    try set(#""copyFileLimit": 5, "copyTotalLimit": 4"#, on: machine)
    #expect(try machine.document.uncoveredFiles().map { "\($0.path.name) \($0.reason)" } == ["b noRoom", "c tooLarge"])
    #expect(try copies(on: machine).map(machine.scratch.text) == ["1"])
    try machine.delete("attachments/a")
    #expect(try machine.document.uncoveredFiles().map(\.path.name) == ["c"])
  }

  @Test func withoutACacheNoneIsCovered() throws {
    let machine = try Machine(["attachments/map": "old map", "A.md": "a"])
    #expect(try Document(at: machine.path).uncoveredFiles().map(\.reason) == [.notCopied])
  }

  @Test func forgetReachesTheCopyAlsoOnAnotherMachine() throws {
    let here = try Machine([:])
    try here.write("passport scan", to: "attachments/id")
    let there = try Machine(copying: here)
    try there.document.refresh()
    #expect(try copies(on: there).count == 1)
    try here.put(nil, at: "attachments/id")
    try here.document.forget(["attachments/id"])
    try there.put(nil, at: "attachments/id")
    try there.receiveHistory(from: here)
    #expect(try !here.holds("passport scan") && !there.holds("passport scan"))
  }
}
