@Suite struct FileTreeTests {
  @Test func whatIsInTheWayIsRefusedAndNothingChanges() throws {
    var files = try FileTree(["a": "1", "d/b": "2"])
    let attempts: [(inout FileTree) throws -> Void] = [
      { try $0.write("x", to: "d") }, { try $0.write("x", to: "a/b") }, { try $0.move("a", to: "d/b") },
      { try $0.move("d", to: "d/e") }, { try $0.move("d", to: "a/d") }, { try $0.remove("none") },
      { try $0.remove(.root) }, { try $0.set(FileEntry(.link(target: "../out")), at: "link") },
    ]
    for attempt in attempts { #expect(throws: ScrapError.self) { try attempt(&files) } }
    #expect(try files.texts() == ["a": "1", "d/b": "2"])
  }

  @Test func aStoredFolderKeepsItsPermissions() throws {
    var files = FileTree(over: try FileTree(["d/b": "2"]), limits: Limits())
    #expect(throws: ScrapError.self) { try files.set(FileEntry(.folder, permissions: 0o700), at: "d") }
    try files.set(FileEntry(.folder), at: "d")
    #expect(try files.edits().isEmpty)
  }

  @Test func aTakenNameIsNumberedWhateverItsCaseOrLength() throws {
    let long = String(repeating: "é", count: 126)
    var files = try FileTree(["Tea.md": "", "\(long).md": ""])
    #expect(try files.add(FileContent([]), preferring: "TEA.md") == "TEA 2.md")
    #expect(try files.add(FileContent([]), preferring: "\(long).md") == "\(long.dropLast()) 2.md")
  }

  @Test func editsTellAMoveFromAChangeAndLeaveOutWhatCameOutTheSame() throws {
    var files = FileTree(over: try FileTree(["a": "1", "b": "2", "c": "3"]), limits: Limits())
    try files.move("a", to: "x")
    try files.move("x", to: "y")
    try files.remove("b")
    try files.write("new", to: "b")
    try files.write("3", to: "c")
    #expect(try files.edits().map(\.paths) == [["b"], ["a", "y"]])
  }

  @Test func valuesAndTextComeBackOrAreRefusedByName() throws {
    var files = FileTree()
    try files.encode(["when": Date(unixSeconds: 86_400)], to: "a.json")
    #expect(try files.decode([String: Date].self, from: "a.json") == ["when": Date(unixSeconds: 86_400)])
    try files.write(FileContent([0xFF]), to: "bytes")
    try files.write(String(repeating: "[", count: 100_000), to: "deep.json")
    #expect(#expect(throws: ScrapError.self) { try files.text(at: "bytes") }?.code == .invalid)
    #expect(
      #expect(throws: ScrapError.self) { try files.decode([Int].self, from: "deep.json") }?.code == .limitExceeded)
    files.limits.textSize = 3
    #expect(#expect(throws: ScrapError.self) { try files.bytes(at: "a.json") }?.hint?.contains("text-size") == true)
  }

  @Test(arguments: [FileTree.Form.directory, .archive])
  func whateverWasDoneToATreeIsWhatIsSaved(form: FileTree.Form) throws {
    func listing(_ files: FileTree) throws -> [String] {
      try files.walk().map { "\($0.path) \(try $0.entry.content?.bytes() ?? []) \($0.entry.linkTarget ?? "")" }
    }
    let scratch = try Scratch(prefersMemory: true)
    try FileTree(["a": "first"]).write(to: scratch["tree"], as: form)
    var (files, random) = (try FileTree(contentsOf: scratch["tree"]), SeededGenerator(seed: 1))
    func path() -> TreePath {
      TreePath((0...random.below(2)).map { _ in random.pick(["a", "A", "b"]) }.joined(separator: "/"))
    }
    for round in 0..<150 {
      for _ in 0..<6 {
        switch random.below(7) {
        case 0, 1: try? files.write("\(round)", to: path())
        case 2, 3: try? files.move(path(), to: path())
        case 4: try? files.remove(path())
        case 5: try? files.set(FileEntry(.link(target: "b")), at: path())
        default: try? files.set(FileEntry(.folder), at: path())
        }
      }
      let wanted = try listing(files)
      try files.save()
      try #require(try listing(files) == wanted, "round \(round)")
    }
  }
}
