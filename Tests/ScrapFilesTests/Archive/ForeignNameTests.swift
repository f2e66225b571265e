@Suite struct ForeignNameTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: [("Trip/A.md", #"Trip\A.md"#), (#"Trip\A.md"#, "Trip/A.md")], [false, true])
  func aSlashInEitherHeaderSeparates(names: (local: String, central: String), hasOtherSlashes: Bool) throws {
    let other: TreePath = hasOtherSlashes ? "Old/B.md" : "B.md"
    let script: String = "add(r'\(names.local)'); add('\(other)'); z.filelist[0].filename = r'\(names.central)'"
    #expect(try Zips.open(Zips.python(script, in: scratch)).texts() == ["Trip/A.md": "x", other: "x"])
  }

  @Test func filesOfA7zWhoseNamesOnlyLookAlikeAreAllKept() throws {
    let names: [String] = [
      "Caf\u{E9}.md", "Cafe\u{301}.md", "Caf\u{E9} 2.md", "\u{E4}/a", "a\u{308}/a", "\u{F6}", "o\u{308}/a",
    ]
    for (index, name) in names.enumerated() { try scratch.write("\(index)", to: "in/" + name) }
    try runProgram(["7zz", "a", "../a.7z", "."], in: scratch["in"], environment: ["LC_ALL": "C.UTF-8"])
    let files: FileTree = try #require(try ForeignArchive.open(scratch["a.7z"], options: FileOptions()))
    #expect(try files.texts().values.sorted() == names.indices.map(String.init))
  }
}
