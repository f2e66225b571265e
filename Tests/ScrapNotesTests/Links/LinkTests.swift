struct LinkTests {
  private func targets(of note: TreePath, in files: FileTree) throws -> [TreePath?] {
    try Note(at: note, in: files).links(in: files).map(\.target)
  }

  @Test func listsLinksWithTheirTargets() throws {
    let text = "[a](<b c.md#h>) [[Gone|g]] <http://x.y> ![](b%20c) `[d](e)` [^1] [r]\n\n[r]: /b%20c.md\n[^1]: note\n"
    let files = try FileTree(["S/A.md": text, "S/b c.md": "", "b c.md": ""])
    let links = try Note(at: "S/A.md", in: files).links(in: files)
    #expect(links.map(\.text) == ["a", "g", "http://x.y", "", "r"])
    #expect(links.map(\.target) == ["S/b c.md", nil, nil, "S/b c.md", "b c.md"])
    #expect(links.map(\.isDangling) == [false, true, false, false, false])
  }

  @Test func repeatedNamesResolveToTheRootThenNearbyThenTheShortest() throws {
    let paths: [TreePath] = ["R.md", "S/R.md", "S/deep/N.md", "T/N.md", "T/M.md", "T/U/M.md"]
    var files = try FileTree(Dictionary(uniqueKeysWithValues: paths.map { ($0, "") }))
    try files.write("[[r]] [[N]] [[M]] [[U/M]] [[./R]] [[#h]] [[eep/N]] [a](../../R.md)", to: "S/A.md")
    #expect(
      try targets(of: "S/A.md", in: files) == [
        "R.md", "S/deep/N.md", "T/M.md", "T/U/M.md", "S/R.md", "S/A.md", nil, "R.md",
      ])
  }

  @Test func aLinkThatClimbsTooFarWorksWhereverItsVaultLies() throws {
    let files = try FileTree(["Old/S/A.md": "![](../../images/p.png) ![](../p.png)", "Old/images/p.png": ""])
    #expect(try targets(of: "Old/S/A.md", in: files) == ["Old/images/p.png", nil])
  }

  @Test func linksFollowARename() throws {
    func text(_ wiki: String, _ yaml: String, _ plain: String, _ angled: String) -> String {
      "---\nup: '[[\(yaml)]]'\n---\n[[\(wiki)#G|t]] [[Teapot]] [**`i`** ![](\(plain).md)](<\(angled).md#x> 't') `[[Tea]]`\n\n> [r]:\n> ./\(plain).md\n"
    }
    let files = try edited(
      ["Tea.md": "", "I.md": text("Tea", "Tea", "Tea", "Tea")], by: RenameNote("Tea.md", to: "Jo's tea"))
    #expect(files["I.md"] == text("Jo's tea", "Jo''s tea", "Jo%27s%20tea", "Jo%27s tea"))
  }

  @Test func aMovedNoteTakesItsRelativeLinksAlong() throws {
    let files = try edited(
      ["A.md": "![](m%20(1).png) [[B]] [a](../out) [b](#h)", "m (1).png": "", "B.md": "[a](A.md)"],
      by: MoveNotes(["A.md"], to: "D"))
    #expect(files["D/A.md"] == "![](../m%20%281%29.png) [[B]] [a](../../out) [b](#h)")
    #expect(files["B.md"] == "[a](D/A.md)")
  }

  @Test(arguments: [false, true]) func noLinkChangesItsMeaning(usesIndex: Bool) throws {
    var random = SeededGenerator(seed: 5)
    let (folders, names): ([TreePath], [String]) = (["", "x", "y z", "x/y z"], ["a", "B", "c & d", "é"])
    for _ in 0..<80 {
      let paths = Set((0..<6).map { _ in random.pick(folders).appending(random.pick(names) + ".md") }).sorted()
      var stored = FileTree()
      for (number, path) in paths.enumerated() {
        let links = paths.map { target in
          let destination = LinkAddress.destination(of: target, from: path)
          return random.pick([
            "[[\(target.stem)]]", "![[\(target)#h|i]]", "[t](\(destination))", "[](<\(target.name)>)", "",
          ])
        }
        try stored.write("---\nid: n\(number)\n---\n" + links.joined(separator: random.pick([" ", "\n> "])), to: path)
      }
      func graph(_ files: FileTree) throws -> [Note.ID: [Note.ID?]] {
        let ids = try Dictionary(uniqueKeysWithValues: files.texts().keys.map { ($0, try Note(at: $0, in: files).id) })
        return try Dictionary(
          uniqueKeysWithValues: ids.map { ($1, try targets(of: $0, in: files).map { $0.flatMap { ids[$0] } }) })
      }
      let keys = try stored.snapshot().map {
        ($0, NoteAnalysis(path: $0, bytes: $1, modified: Date(), limits: Limits()).linkKeys)
      }
      var command: any LinkAwareCommand =
        random.below(2) == 0
        ? RenameNote(random.pick(paths), to: random.pick(names + ["b"]))
        : MoveNotes([random.pick(paths), random.pick(paths)], to: random.pick(folders))
      if usesIndex { command.linkIndex = { wanted in keys.filter { $1.contains(where: wanted.contains) }.map(\.0) } }
      var files = FileTree(over: Stored(files: stored), limits: Limits())
      try command.perform(on: &files)
      #expect(try graph(files) == graph(stored), "\(command.name)")
    }
  }

  /// Files that count as saved, so that only an index tells which of them link where.
  private struct Stored: FileSource {
    let files: FileTree
    func entry(at path: TreePath) throws -> FileEntry? { try files.entry(at: path) }
    func children(of folder: TreePath) throws -> [PlacedEntry] { try files.children(of: folder) }
  }
}
