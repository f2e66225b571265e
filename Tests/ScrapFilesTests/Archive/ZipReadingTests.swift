struct ZipReadingTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Python writes only UTF-8, so the name goes in as letters that are then overwritten.
  func archive(named name: [UInt8], extra: String = "b''") throws -> String {
    let stand = String(repeating: "Q", count: name.count)
    _ = try Zips.python("import zlib, struct\nraw = bytes(\(name))\nadd('\(stand)', extra=\(extra))", in: scratch)
    return try scratch.write(scratch.bytes("made.zip").overwriting(stand.utf8, with: name), to: "made.zip")
  }

  @Test func undeclaredNamesAreUTF8OrElseCodePage437() throws {
    #expect(try Zips.open(archive(named: Array("e\u{301}.md".utf8))).paths() == ["e\u{301}.md"])
    #expect(try Zips.open(archive(named: [0x63, 0x61, 0x66, 0x82])).paths() == ["caf\u{E9}"])
  }

  @Test func aUnicodeFieldCountsOnlyForTheNameThatItWasMadeFor() throws {
    for (checksum, wanted) in [("zlib.crc32(raw)", "€"), ("7", "EUR")] {
      let extra = "struct.pack('<HHBI', 0x7075, 8, 1, \(checksum)) + b'\\xe2\\x82\\xac'"
      #expect(try Zips.open(archive(named: Array("EUR".utf8), extra: extra)).paths() == [TreePath(wanted)])
    }
  }

  @Test func aCodePageIsAppliedBeforeSeparatorsAreLookedFor() throws {
    let path = try archive(named: [0x95, 0x5C, 0x5C, 0x61])
    var options = FileOptions()
    options.nameEncoding = "cp932"
    #expect(try Zips.open(path, options).texts() == ["表/a": "x"])
    options.nameEncoding = "klingon"
    #expect(Zips.refusal { try Zips.open(path, options) }.contains("klingon"))
  }

  @Test func backslashesSeparateUnlessUnixMeantThem() throws {
    let cases: [String: [TreePath]] = [
      #"add("a\\b", create_system=0); add("c/d")"#: ["a/b", "c/d"], #"add("a\\b")"#: ["a/b"],
      #"add("a\\b"); add("./c//d")"#: ["a\\b", "c/d"],
    ]
    for (script, paths) in cases {
      #expect(try Zips.open(Zips.python(script, in: scratch)).texts().keys.sorted() == paths)
    }
  }

  @Test func foldersAreImpliedByWhatTheyHold() throws {
    let files = try Zips.open(Zips.python("for n in ['a/b/c', 'a b', 'a/b0', 'a0']: add(n)", in: scratch))
    #expect(try files.walk().map(\.path) == ["a", "a b", "a/b", "a/b/c", "a/b0", "a0"])
    #expect(try files.entry(at: "a/b")?.isFolder == true && files.entry(at: "a/b/d") == nil)
  }

  @Test(arguments: ["ZIP_STORED", "ZIP_DEFLATED", "ZIP_BZIP2", "ZIP_LZMA"])
  func eachMethodIsReadAndChecked(method: String) throws {
    let path = try Zips.python("add('a', ''.join(map(str, range(999)))); add('b', '')", in: scratch, method: method)
    #expect(try Zips.open(path).texts() == ["a": (0..<999).map(String.init).joined(), "b": ""])
    var bytes = try scratch.bytes("made.zip")
    bytes[200] ^= 4
    #expect(Zips.refusal { try Zips.open(scratch.write(bytes, to: "made.zip")).texts() }.contains("damaged: a "))
  }

  @Test func dataInFrontAndACommentBehindAreSkipped() throws {
    _ = try Zips.python("zipfile.ZIP_FILECOUNT_LIMIT = 0; add('a'); z.comment = b'PK' * 900", in: scratch)
    let path = try scratch.write(Array("#!/bin/sh\n".utf8) + scratch.bytes("made.zip"), to: "made.zip")
    #expect(try Zips.open(path).texts() == ["a": "x"])
  }

  @Test(arguments: [true, false])
  func onlyADocumentLosesItsWrapperAndLitter(isDocument: Bool) throws {
    let script = """
      add("Out/", "", 0o40755); add("Out/Trip/manifest.json", '\(isDocument ? Zips.manifest : "{}")')
      for name in ["Out/Trip/mimetype", "Out/Trip/Plan.md", "Out/.DS_Store", "__MACOSX/Out/._Trip"]: add(name)
      """
    let paths = try Zips.open(Zips.python(script, in: scratch)).walk().map(\.path)
    #expect(isDocument ? paths == ["Plan.md", "manifest.json"] : paths.count == 9)
  }

  /// Long names make a long directory out of few entries. A fresh archive answers from a part of it.
  @Test func aLongDirectoryGivesTheSameAnswersFromItsParts() throws {
    var (files, random) = (try FileTree(["manifest.json": Zips.manifest]), SeededGenerator(seed: 7))
    let padding = String(repeating: "n", count: 6000)
    for index in 0..<250 {
      try files.write("\(index)", to: "\(random.pick(["a", "a b", "a/c", "z", "z0"]))/\(index)\(padding)")
    }
    try files.write(to: scratch["a.zip"], as: .archive)
    for placed in try files.walk() where placed.entry.isFolder || placed.path.name.count < 99 || random.below(6) == 0 {
      let archive = try Zips.open(scratch["a.zip"])
      #expect(try archive.entry(at: placed.path)?.hasSameContent(as: placed.entry) == true)
      #expect(try archive.entry(at: "\(placed.path)x") == nil && archive.entry(at: "mimetype") == nil)
      #expect(
        try Set(archive.children(of: placed.path).map(\.path)) == Set(files.children(of: placed.path).map(\.path)))
    }
    try ZipArchive(path: scratch["a.zip"], options: FileOptions()).checkStructure()
  }

  @Test func contentOutlivesItsArchive() throws {
    try Zips.document().write(to: scratch["a.zip"], as: .archive)
    let content = try Zips.open(scratch["a.zip"]).content(at: "manifest.json")
    try Disk.removeFile(scratch["a.zip"])
    #expect(try String(utf8: content.bytes()) == Zips.manifest)
  }

  @Test(arguments: [["bsdtar", "-cf"], ["bsdtar", "-czf"], ["bsdtar", "--format=zip", "-cf"], ["7zz", "a", "-t7z"]])
  func tarAnd7zOpenAsTrees(tool: [String]) throws {
    let texts: [TreePath: String] = ["Sub/世界.md": "hello", "empty": "", "z": "last"]
    try FileTree(texts).write(to: scratch["in"], as: .directory)
    try runProgram(tool + ["../a.bin", "."], in: scratch["in"], environment: ["LC_ALL": "C.UTF-8"])
    #expect(try ForeignArchive.open(scratch["a.bin"], options: FileOptions())?.texts() == texts)
  }

  @Test func otherFilesAreNoArchives() throws {
    for bytes in [[], Array("# PK notes\n".utf8), Array(repeating: 0, count: 4096)] {
      #expect(try ForeignArchive.open(scratch.write(bytes, to: "a"), options: FileOptions()) == nil)
    }
    #expect(Zips.refusal { try Zips.open(scratch["a"]) }.hasSuffix("is not a zip archive"))
  }
}
