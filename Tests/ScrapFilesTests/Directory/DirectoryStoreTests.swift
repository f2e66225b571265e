import CSystem

@Suite struct DirectoryStoreTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch(prefersMemory: true)
    try FileTree(["a": "1", "b": "2"]).write(to: scratch["tree"], as: .directory)
  }

  @Test func onlyChangedFilesAreWrittenAndTheyKeepTheirPermissions() throws {
    chmod(scratch["tree/a"], 0o640)
    let untouched = try Disk.status(of: scratch["tree/b"])?.identity
    var files = try FileTree(contentsOf: scratch["tree"])
    try files.write("new", to: "a")
    try files.write("2", to: "b")
    try files.save()
    #expect(try Disk.status(of: scratch["tree/a"])?.permissions == 0o640)
    #expect(try Disk.status(of: scratch["tree/b"])?.identity == untouched)
  }

  @Test(arguments: ["b", "c"])
  func aFileThatAnotherProgramWroteMeanwhileStopsTheWholeSave(name: String) throws {
    var files = try FileTree(contentsOf: scratch["tree"])
    for path: TreePath in ["a", "b", "c"] { try files.write("ours", to: path) }
    try scratch.write("x", to: "tree/\(name)")
    #expect(#expect(throws: ScrapError.self) { try files.save() }?.code == .changedMeanwhile)
    #expect(
      try FileTree(contentsOf: scratch["tree"]).texts() == ["a": "1", "b": "2"].merging([TreePath(name): "x"]) { $1 })
  }

  @Test func contentThatChangedSinceItWasFoundThrows() throws {
    let content = try FileContent(contentsOf: scratch["tree/a"])
    try scratch.write("", to: "tree/a")
    #expect(throws: ScrapError.self) { try content.bytes() }
  }

  @Test func aSaveOfManyFilesIsWholeOrAbsentWithOneFlushOfTheVolume() throws {
    let many = Dictionary(uniqueKeysWithValues: (0..<33).map { (TreePath("\($0)"), "x") })
    let calls = try failEachCall(isFatal: true) {
      var files = try FileTree(contentsOf: scratch["tree"])
      for (path, text) in many { try files.write(text, to: path) }
      try files.save()
    } check: { didSucceed in
      let count = try FileTree(contentsOf: scratch["tree"]).paths().count
      #expect(count == 35 || count == 2 && !didSucceed)
      for path in many.keys { try Disk.removeFile(scratch["tree/\(path)"]) }
    }
    #expect(calls.filter { $0.hasPrefix("flush") } == ["flushVolume", "flush"])
  }

  @Test func recoveryNeverWritesThroughALink() throws {
    let journal = "tree/\(Journal.prefix)\(try OpenFile(reading: scratch["tree"]).status().inode)"
    try Disk.makeFolder(scratch["outside"])
    try Disk.makeLink(scratch["tree/link"], target: "../outside")
    try scratch.write(#"[{"path": "link/x", "before": 1}, {"path": "link", "after": 1}]"#, to: "\(journal)/plan.json")
    for name in ["old-0", "new-1"] { try scratch.write("kept", to: "\(journal)/\(name)") }
    #expect(try FileTree(contentsOf: scratch["tree"]).text(at: "x (recovered)") == "kept")
    #expect(try Disk.names(in: scratch["outside"]).isEmpty)
  }
}
