@Suite struct PackingTests {
  private func paths(in archive: String) throws -> [TreePath] {
    try FileTree(contentsOf: archive).walk().filter { !$0.entry.isFolder }.map(\.path)
  }

  @Test func aPlainFolderIsLeftAloneAndPacksToTheSameBytes() throws {
    let scratch = try Scratch()
    try scratch.write("a\n", to: "Notes/A.md")
    for name in ["one.zip", "two.zip"] { try Document.pack(at: scratch["Notes"], to: scratch[name]) }
    #expect(try scratch.bytes("one.zip") == scratch.bytes("two.zip"))
    #expect(try Disk.names(in: scratch["Notes"]) == ["A.md"])
    #expect(try Document(at: scratch["one.zip"]).manifest.title == "Notes")
  }

  @Test func exclusionsGoQuietlyAndLitterIsNamed() throws {
    let scratch = try Scratch()
    for name in [
      "A.md", "film.mov", "Sub/clip.mov", "Sub/B.md", "Drafts/C.md", "Sub/Drafts/D.md", ".git/HEAD", "._A.md",
    ] {
      try scratch.write("x", to: "Notes/" + name)
    }
    try Disk.makeLink(scratch["Notes/out"], target: "../elsewhere")
    let report = try Document.pack(
      at: scratch["Notes"], to: scratch["out.zip"], excluding: ["*.mov", "/Drafts", "*.json"])
    #expect(try paths(in: scratch["out.zip"]) == ["A.md", "Sub/B.md", "Sub/Drafts/D.md", "manifest.json"])
    #expect(
      report.leftOut == [
        "._A.md: desktop litter", ".git: version control", "out: a link to ../elsewhere, outside the document",
      ])
  }

  @Test(arguments: [true, false]) func historyGoesAlongUnlessLeftOut(includesHistory: Bool) throws {
    let scratch = try Scratch()
    try Document(at: scratch["Doc"]).perform("Write") { try $0.write("a\n", to: "A.md") }
    let report = try Document.pack(at: scratch["Doc"], to: scratch["out.zip"], includingHistory: includesHistory)
    #expect(report.stepCount == (includesHistory ? 1 : 0))
    #expect(try Document(at: scratch["out.zip"]).canUndo == includesHistory)
  }
}
