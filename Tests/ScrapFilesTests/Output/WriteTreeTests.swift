import Synchronization

struct WriteTreeTests {
  static let forms: [FileTree.Form] = [.directory, .archive]
  let scratch: Scratch
  var out: String { scratch["out"] }

  init() throws { scratch = try Scratch() }

  func written(_ form: FileTree.Form) throws -> FileTree { form == .archive ? try Zips.open(out) : Zips.folder(out) }

  @Test(arguments: forms)
  func everythingAboutATreeIsKept(form: FileTree.Form) throws {
    try Zips.document().write(to: out, as: form)
    #expect(try Zips.listing(written(form)) == Zips.listing(Zips.document()))
  }

  @Test(arguments: forms)
  func aRejectedFolderIsNotEntered(form: FileTree.Form) throws {
    var asked: [TreePath] = []
    let summary = try FileTree([".git/HEAD": "ref", "A.md": "four"]).write(to: out, as: form) { placed in
      asked.append(placed.path)
      return placed.path != ".git"
    }
    #expect(try asked == [".git", "A.md"] && written(form).texts() == ["A.md": "four"])
    #expect(
      try summary.files == 1 && summary.bytesIn == 4
        && summary.bytesOut == (form == .archive ? scratch.bytes("out").count : 4))
  }

  @Test(arguments: forms)
  func nothingIsReplacedUnasked(form: FileTree.Form) throws {
    try FileTree(["old": "1"]).write(to: out, as: form)
    #expect(Zips.refusal { try FileTree(["new": "2"]).write(to: out, as: form) } == "\(out) already exists")
    try FileTree(["new": "2"]).write(to: out, as: form, replacing: true)
    #expect(try written(form).texts() == ["new": "2"] && Disk.names(in: scratch.root) == ["out"])
  }

  @Test(arguments: forms)
  func whatAppearsMeanwhileIsNotReplaced(form: FileTree.Form) throws {
    var options = FileOptions()
    options.onProgress = { if $0.completed > 0 { try scratch.write("theirs", to: "out") } }
    #expect(throws: ScrapError.self) { try Zips.document().write(to: out, as: form, options: options) }
    #expect(try scratch.text("out") == "theirs" && Disk.names(in: scratch.root) == ["out"])
  }

  @Test func anEmptyFolderIsUsedAndStaysPrivate() throws {
    try Disk.makeFolder(out, permissions: 0o710)
    try Zips.document().write(to: out + "/", as: .directory)
    #expect(try Zips.listing(written(.directory)) == Zips.listing(Zips.document()))
    #expect(try Disk.status(of: out)?.permissions == 0o710)
  }

  @Test func replacingNeverRemovesTheSourceOrPutsAFileForAFolder() throws {
    try Disk.makeFolder(out)
    try Zips.document().write(to: out + "/a.zip", as: .archive)
    let files = try Zips.open(out + "/a.zip")
    #expect(Zips.refusal { try files.write(to: out, as: .directory, replacing: true) }.contains("remove the source"))
    #expect(Zips.refusal { try files.write(to: out, as: .archive, replacing: true) }.contains("is a folder"))
  }

  @Test func anArchiveInsideItsSourceIsNotPackedIntoItself() throws {
    for name in ["A.md", "out", ".out.scrap-part"] { try scratch.write("a", to: name) }
    try Zips.folder(scratch.root).write(to: out, as: .archive, replacing: true)
    #expect(try written(.archive).paths() == ["A.md"])
  }

  @Test(arguments: forms)
  func cancellingLeavesNothing(form: FileTree.Form) throws {
    var (files, options) = (FileTree(), Zips.options(threads: 3))
    for index in 0..<40 { try files.write(FileContent(Array(repeating: 0, count: 200_000)), to: "\(index)") }
    options.onProgress = { if $0.completed > 0 { throw CancellationError() } }
    #expect(throws: CancellationError.self) { try files.write(to: out, as: form, options: options) }
    #expect(try Disk.names(in: scratch.root).isEmpty)
  }

  @Test func moreThanTheDiskHoldsIsRefusedUnread() throws {
    var files = FileTree()
    for index in 0..<20 { try files.write(FileContent(size: 1 << 59, source: [UInt8]()), to: "\(index)") }
    #expect(Zips.refusal { try files.write(to: out, as: .directory) }.hasPrefix("\(out) needs"))
    #expect(try Disk.names(in: scratch.root).isEmpty)
  }

  @Test func namesThatTheVolumeTakesForTheSameAreReported() throws {
    let interceptor: @Sendable (SystemCall) -> Int32? = { call in
      if case .create(let path) = call, path.hasSuffix("/soup.md") { 17 } else { nil }
    }
    let message = SystemCall.$interceptor.withValue(interceptor) {
      Zips.refusal { try FileTree(["Soup.md": "", "soup.md": ""]).write(to: out, as: .directory) }
    }
    #expect(message.hasPrefix("soup.md and Soup.md are the same"))
  }

  @Test(arguments: [(2, ["flush", "flush", "flush"]), (50, ["flushVolume", "flush"])])
  func manyFilesShareOneFlush(count: Int, flushes: [String]) throws {
    let files = try FileTree(Dictionary(uniqueKeysWithValues: (0..<count).map { ("\($0)", "text") }))
    let calls = Mutex<[String]>([])
    try SystemCall.$interceptor.withValue(
      { call in
        calls.withLock { $0.append(call.name) }
        return nil
      }, operation: { try files.write(to: out, as: .directory, options: Zips.options(threads: 1)) })
    #expect(calls.withLock { $0 }.prefix { $0 != "rename" }.filter { $0.hasPrefix("flush") } == flushes)
  }

  @Test func aDraftThatIsInUseIsLeftAlone() throws {
    let draft = try OpenFile.locking(scratch.write("theirs", to: ".out.scrap-part"), options: FileOptions())
    #expect(Zips.refusal { try Disk.publish(FileContent([1]), to: out, replacing: true) }.hasPrefix("another program"))
    draft.unlock()
    try Disk.publish(FileContent([1]), to: out, replacing: false)
    #expect(try scratch.bytes("out") == [1] && Disk.names(in: scratch.root) == ["out"])
  }

  @Test(arguments: forms, [(false, false), (true, false), (false, true), (true, true)])
  func outputIsWholeOrAbsentWhicheverCallFails(form: FileTree.Form, mode: (replacing: Bool, isFatal: Bool)) throws {
    let (old, new) = try (FileTree(["old": "1"]), FileTree(["Sub/new": "2"]))
    func write() throws {
      try new.write(to: out, as: form, replacing: mode.replacing, options: Zips.options(threads: 1))
    }
    if mode.replacing { try old.write(to: out, as: form) }
    let calls = try failEachCall(isFatal: mode.isFatal, write) { didSucceed in
      let texts = try Disk.status(of: out).map { _ in try written(form).texts() }
      if try didSucceed || texts == new.texts() {
        #expect(try texts == new.texts() && (didSucceed || mode.replacing || mode.isFatal))
      } else {
        #expect(try texts == (mode.replacing ? old.texts() : nil) || mode.isFatal && texts == nil)
        #expect(try mode.isFatal || Disk.names(in: scratch.root) == (mode.replacing ? ["out"] : []))
      }
      // Whatever was left, the next attempt works and clears it.
      try old.write(to: out, as: form, replacing: true)
      #expect(try Disk.names(in: scratch.root) == ["out"])
      if !mode.replacing { try Disk.removeAll(out) }
    }
    let rename = try #require(calls.firstIndex(of: "rename"))
    #expect(calls[rename - 1].hasPrefix("flush") && calls[rename...].contains("flush"))
  }
}
