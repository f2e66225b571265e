@testable import ScrapDocument

@Suite struct HistorySafetyTests {
  /// A document that came with one step, which says that it removed `version` and holds `text` for it.
  private func received(_ version: FileVersion, number: Int = 1) throws -> HistoryFixture {
    let trip = try HistoryFixture(["A.md": "one\n"], as: .directory)
    let step = Step(
      id: .random(), number: number, parents: [], kind: .command, name: "Gift", time: Date(),
      changes: [FileChange(before: version, after: nil)])
    var builder = PieceBuilder()
    try builder.add(Record(step))
    try builder.add(before: (Digest(of: Self.text), Self.text), after: nil)
    try trip.outside { try $0.set(builder.entry(options: FileOptions()), at: Layout.newPiece()) }
    try trip.reopen(usesCache: false)
    return trip
  }

  private static let text = Bytes("payload\n".utf8)

  private func version(at path: TreePath, _ value: FileVersion.Value = .file(Digest(of: text)), size: Int = text.count)
    -> FileVersion
  {
    FileVersion(path: path, value: value, size: size, permissions: 0o755, modified: nil)
  }

  @Test(arguments: [["bot", nil], [nil, "bot"]])
  func aStepKeepsItsAuthorBesideACopyThatHasNone(authors: [String?]) throws {
    let trip = try HistoryFixture(as: .directory)
    var step = Step(id: .random(), number: 1, parents: [], kind: .command, name: "Gift", time: Date(), changes: [])
    for author in authors {
      step.by = author
      var builder = PieceBuilder()
      try builder.add(Record(step))
      try trip.outside { try $0.set(builder.entry(options: FileOptions()), at: Layout.newPiece()) }
      try trip.document.refresh()
    }
    #expect(try trip.document.step(step.id)?.by == "bot")
  }

  @Test func aSoundReceivedStepIsUndone() throws {
    let trip = try received(version(at: "B.md"))
    try trip.document.undo()
    #expect(try trip.texts()["B.md"] == "payload\n")
  }

  @Test(
    arguments: [
      "../out.md", "a/../../out.md", "/out.md", ".git/hooks/post-merge", "sub/.GIT/config", ".scrap-history/x.steps",
      ".scrap-journal-1/plan.json", "MimeType", "",
    ] as [TreePath])
  func aStepWithAPathThatIsNotTheUsersIsLeftOut(path: TreePath) throws {
    let trip = try received(version(at: path))
    #expect(trip.warnings.take().contains { $0.contains("is refused") })
    #expect(try trip.refusal { try $0.undo(force: true) }.code == .nothingToUndo)
    #expect(try trip.document.restore(.start, force: true) == nil)
    #expect(try Disk.status(of: trip.scratch["out.md"]) == nil)
  }

  @Test func aStepCannotMakeALinkOutOfTheDocumentOrReplaceTheManifest() throws {
    for version in [version(at: "exit", .link("../cache")), version(at: "manifest.json")] {
      let trip = try received(version)
      _ = try trip.refusal { try $0.undo(force: true) }
      #expect(try trip.entry(at: "exit") == nil && trip.document.manifest.title == "Trip")
    }
  }

  @Test func contentIsCheckedAgainstItsStep() throws {
    #expect(try received(version(at: "attachments/a", size: 3)).refusal { try $0.undo() }.code == .damaged)
    let trip = try HistoryFixture(["attachments/a.png": "picture"], as: .directory)
    try trip.perform { try $0.remove("attachments/a.png") }
    try trip.outside("forgery", to: Layout.storedContent(Digest(of: Bytes("picture".utf8))))
    #expect(try trip.refusal { try $0.undo() }.code == .damaged)
  }

  @Test func noStepIsWrittenThatCouldNotBeReadBack() throws {
    let trip = try received(version(at: "B.md"), number: Step.highestNumber)
    #expect(try "\(trip.refusal { try $0.undo() })".contains("highest step number"))
  }

  @Test(arguments: ["Diary.md", "Private/Diary.md", "Private/film.bin"] as [TreePath])
  func aPrivateFilesHistoryIsPrivate(path: TreePath) throws {
    let trip = try HistoryFixture(as: .directory)
    try trip.perform {
      try $0.set(FileEntry(.folder, permissions: 0o700), at: "Private")
      try $0.set(FileEntry(.file(FileContent([0, 1])), permissions: path.parent.isRoot ? 0o600 : 0o644), at: path)
    }
    try trip.perform { try $0.remove(path) }
    #expect(try Set(trip.historyFiles().map(\.entry.permissions)) == [0o600])
    for count in 1...14 { try trip.write("\(count)", to: "Public.md") }
    #expect(try trip.pieces().count == 1)
    #expect(try Set(trip.historyFiles().map(\.entry.permissions)) == [0o600])
  }
}
