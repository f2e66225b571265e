struct ZipWritingTests {
  let scratch: Scratch
  var archive: String { scratch["a.zip"] }

  init() throws { scratch = try Scratch() }

  /// Each entry's name and method, as Python reads them after checking every checksum.
  func entries() throws -> [String] {
    let script = "import zipfile\nz = zipfile.ZipFile('a.zip')\nassert not z.testzip()\n"
    let result = try runProgram(
      ["python3", "-X", "utf8", "-"], in: scratch.root,
      input: script + "for e in z.infolist(): print(e.filename, e.compress_type)")
    #expect(result.status == 0, "\(result.errors)")
    return result.output.split(separator: "\n").map(String.init)
  }

  @Test func aDocumentStartsWithItsMediaTypeAndManifest() throws {
    var files = try Zips.document()
    try files.write("ignored", to: "mimetype")
    try files.write(to: archive, as: .archive)
    #expect(String(utf8: try scratch.bytes("a.zip")[30..<63]) == "mimetypeapplication/vnd.scrap+zip")
    #expect(
      try entries() == [
        "mimetype 0", "manifest.json 0", "Cafe\u{301}.md 0", "Sub 2/ 0", "Sub/ 0", "Sub/Plan.md 8", "back\\slash 0",
        "link 0",
      ])
    #expect(try Zips.listing(Zips.open(archive)) == Zips.listing(Zips.document()))
  }

  @Test func otherTreesGiveAnOrdinaryZip() throws {
    let files = try FileTree(["manifest.json": "{}", "a\\b": "1", "mimetype": "text/mine", ".DS_Store": "2"])
    try files.write(to: archive, as: .archive)
    #expect(try entries().first == "mimetype 0")
    #expect(try Zips.open(archive).texts() == files.texts())
  }

  @Test func otherToolsReadEveryKindOfEntry() throws {
    var (files, random) = (try Zips.document(), SeededGenerator(seed: 2))
    let text = Array(repeating: Array(String(hex: random.bytes(500)).utf8), count: 4300).flatMap { $0 }
    let noise = Array(repeating: random.bytes(610_001), count: 7).flatMap { $0 }
    let contents: [TreePath: [UInt8]] = [
      "long.txt": text, "film": noise, "mixed": Array(noise[..<(2 << 20)] + text[..<(3 << 20)]),
      "photo": Array(noise[..<600_000]),
      ".scrap-history/step": Array(text[..<5000]), ".scrap-history/content/1": Array(text[..<5000]),
    ]
    for (path, bytes) in contents { try files.write(FileContent(bytes), to: path) }
    try files.write(to: archive, as: .archive)

    let methods = ["long.txt 8", "film 0", "mixed 8", "photo 0", ".scrap-history/step 0", ".scrap-history/content/1 8"]
    #expect(try Set(entries()).isSuperset(of: methods))
    for reader in [["unzip", "-tq"], ["7zz", "t"], ["bsdtar", "-xf"]] {
      #expect(try runProgram(reader + [archive], in: scratch.root, environment: ["LC_ALL": "C.UTF-8"]).status == 0)
    }
    for (path, bytes) in contents {
      let content = try Zips.open(archive).content(at: path)
      #expect(try scratch.bytes(path.description) == bytes && content.bytes() == bytes, "\(path)")
      #expect(try content.read(100, at: bytes.count - 60) == Array(bytes.suffix(60)))
    }
    #expect(try Zips.listing(Zips.folder(scratch.root))["Sub/Plan.md"] == Zips.listing(files)["Sub/Plan.md"])
  }

  @Test func theBytesDoNotDependOnTheThreadCountOrTheSource() throws {
    var (files, random) = (try Zips.document(), SeededGenerator(seed: 3))
    let text = Array(String(hex: random.bytes(4000)).utf8)
    for index in 0..<300 {
      let content = FileContent(Array(repeating: text[index...], count: index == 7 ? 700 : 1).flatMap { $0 })
      try files.set(FileEntry(.file(content), permissions: 0o644, modified: Zips.time), at: "Sub/\(index)")
    }
    try files.write(to: archive, as: .archive, options: Zips.options(threads: 1))
    try Zips.open(archive).write(to: scratch["folder"], as: .directory, options: Zips.options(threads: 5))
    try Zips.folder(scratch["folder"]).write(to: scratch["b.zip"], as: .archive, options: Zips.options(threads: 5))
    #expect(try Digest(of: scratch.bytes("a.zip")) == Digest(of: scratch.bytes("b.zip")))
  }

  @Test(arguments: [-2_000_000_000, -1, 0, 1, 2_147_483_647, 2_147_483_648, 5_000_000_000])
  func timesOutsideTheUsualYearsAreKept(seconds: Int) throws {
    var files = FileTree()
    try files.set(FileEntry(.file(FileContent([1])), modified: Date(unixSeconds: seconds)), at: "a")
    try files.write(to: archive, as: .archive)
    #expect(try Zips.open(archive).entry(at: "a")?.modified?.unixSeconds == seconds)
  }

  @Test func levelZeroStoresEverything() throws {
    var options = FileOptions()
    options.compressionLevel = 0
    try Zips.document().write(to: archive, as: .archive, options: options)
    #expect(try entries().allSatisfy { $0.hasSuffix(" 0") })
  }
}
