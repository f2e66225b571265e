struct BadArchiveTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Why unpacking is refused, which must leave nothing behind.
  func refusal(_ path: String, _ options: FileOptions = FileOptions()) throws -> String {
    let message = Zips.refusal {
      try Zips.open(path, options).write(to: scratch["out"], as: .directory, options: options)
    }
    #expect(try Disk.names(in: scratch.root) == ["made.zip"])
    return message
  }

  func salvage(_ bytes: [UInt8]) throws -> (files: FileTree, losses: [String]) {
    try ForeignArchive.salvage(scratch.write(bytes, to: "bad.zip"), options: FileOptions())
  }

  @Test(arguments: [
    ("add('../out.md')", "\"../out.md\" leads outside"), ("add('a/../../out.md')", "leads outside"),
    (#"add("..\\out.md")"#, "leads outside"), ("add('/out.md')", "\"/out.md\" leads outside"),
    ("add('../manifest.json', '\(Zips.manifest)')", "leads outside"),
    ("add('up', '..', 0o120777)", "the link up points outside"),
    ("add('up', 'b', 0o120777); add('up/out.md')", "up/out.md lies beneath a file or a link"),
    ("add('a'); add('b'); add('./a')", "a is there twice"),
    ("add('a'); add('b'); z.filelist[1].header_offset = 0", "overlaps"),
    ("add('a'); z.filelist[0].filename = 'b'", "b has a header that disagrees"),
    ("add('a/' * 100 + 'b')", "path-depth"),
  ])
  func aBadEntryIsRefusedByName(script: String, cause: String) throws {
    let message = try refusal(Zips.python(script, in: scratch))
    #expect(message.contains(cause), "\(message)")
  }

  @Test(arguments: [(6, 1, "password"), (8, 9, "Deflate64"), (8, 98, "method 98")])
  func whatCannotBeReadIsNamed(field: Int, value: UInt8, cause: String) throws {
    _ = try Zips.python("add('A.md')", in: scratch)
    var bytes = try scratch.bytes("made.zip")
    bytes[field] = value
    bytes[try #require(bytes.firstOffset(of: [0x50, 0x4B, 1, 2])) + 2 + field] = value
    let message = try refusal(scratch.write(bytes, to: "made.zip"))
    #expect(message.hasPrefix("A.md") && message.contains(cause))
  }

  @Test(arguments: [10, 4_500_000, 6_000_000])
  func anEntryIsHeldToTheSizeThatItClaims(claim: UInt32) throws {
    _ = try Zips.python("add('A.md', bytes(5_000_000))", in: scratch)
    let sizes = [5_000_000, claim].map { withUnsafeBytes(of: $0.littleEndian, Array.init) }
    let path = try scratch.write(scratch.bytes("made.zip").overwriting(sizes[0], with: sizes[1]), to: "made.zip")
    #expect(try refusal(path).contains("it claims"))
  }

  @Test func tooManyEntriesAreRefused() throws {
    var options = FileOptions()
    options.limits.entries = 2
    #expect(try refusal(Zips.python("for n in 'abc': add(n)", in: scratch), options).contains("entries limit of 2"))
  }

  @Test func everyDamagedByteAndEveryCutIsRefusedOrReadRight() throws {
    var (files, random) = (try Zips.document(), SeededGenerator(seed: 4))
    try FileTree(["inner": "not the document's"]).write(to: scratch["inner.zip"], as: .archive)
    try files.set(FileEntry(.file(FileContent(contentsOf: scratch["inner.zip"])), permissions: 0o644), at: "z.zip")
    var storing = FileOptions()
    storing.compressionLevel = 0
    let wanted = try Zips.listing(files, times: false)
    for options in [FileOptions(), storing] {
      try files.write(to: scratch["a.zip"], as: .archive, replacing: true, options: options)
      let bytes = try scratch.bytes("a.zip")
      for offset in bytes.indices {
        var damaged = bytes
        damaged[offset] ^= options.compressionLevel == 0 ? 1 << random.below(8) : UInt8(1 + random.below(255))
        for version in [damaged, Array(bytes[..<offset])] {
          try Disk.removeFile(scratch["bad.zip"])
          try OpenFile(creating: scratch["bad.zip"]).write(FileContent(version))
          let listing = try? Zips.listing(Zips.open(scratch["bad.zip"]), times: false)
          #expect(listing == nil || listing == wanted, "byte \(offset) of \(version.count)")
        }
      }
    }
  }

  @Test func salvageSavesAllButTheDamagedEntry() throws {
    var random = SeededGenerator(seed: 5)
    try Zips.document().write(to: scratch["a.zip"], as: .archive)
    let bytes = try scratch.bytes("a.zip")
    let whole = try salvage(bytes)
    #expect(try Zips.listing(whole.files) == Zips.listing(Zips.document()) && whole.losses.isEmpty)
    let wanted = try Zips.document().snapshot()
    for offset in stride(from: 0, to: bytes.count, by: 3) {
      var damaged = bytes
      damaged[offset] ^= UInt8(1 + random.below(255))
      let (files, losses) = try salvage(damaged)
      let saved = try files.snapshot()
      let missing = wanted.filter { saved[$0.key] != $0.value }
      #expect(missing.count <= min(1, losses.count), "byte \(offset): \(losses)")
    }
  }

  @Test func salvageNamesTheEntryThatWasCutAndKeepsOutWhatItHeld() throws {
    let script = "inner = zipfile.ZipFile('in.zip', 'w'); inner.writestr('inner', 'y'); inner.close()\n"
    _ = try Zips.python(
      script + "add('a'); add('b.zip', open('in.zip', 'rb').read())", in: scratch, method: "ZIP_STORED")
    let (files, losses) = try salvage(Array(scratch.bytes("made.zip")[..<120]))
    #expect(try files.texts() == ["a": "x"])
    #expect(losses.first == "b.zip is cut off" && losses.count == 2)
  }

  @Test func salvageFindsSizesThatFollowTheData() throws {
    _ = try Zips.python("z._seekable = False\nfor n in 'abc': add(n, n * 50)", in: scratch)
    let bytes = try scratch.bytes("made.zip")
    let end = try #require(bytes.firstOffset(of: [0x50, 0x4B, 1, 2]))
    let (files, losses) = try salvage(Array(bytes[..<(end - 18)]))
    #expect(try files.texts() == ["a": String(repeating: "a", count: 50), "b": String(repeating: "b", count: 50)])
    #expect(losses.first == "c is cut off")
  }
}
