@testable import ScrapNotes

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

  @Test(arguments: [
    ("%% [[B]] private %%", "a %% b"), ("[[B]] and [[B]]", "a`b"), ("[[B]] `c`", "a`b"), ("[[c %%[[B]]%%", "%% d"),
  ])
  func aNameThatWouldEndALinkOrItsCommentIsRefused(text: String, name: String) throws {
    #expect(errorCode { try edited(["B.md": "", "A.md": text], by: RenameNote("B.md", to: name)) } == .invalid)
    let files = try FileTree(edited(["B.md": "", "A.md": "[t](B.md)"], by: RenameNote("B.md", to: name)))
    #expect(try targets(of: "A.md", in: files) == [TreePath(name + ".md")])
  }

  @Test(arguments: ["> [\n> t]", "[t\\\n]", "> [\n> ]", "[\0t]", "[\0]", "[<http://a.example>]"])
  func aLinkFollowsARenameWhateverItsWordsStartOrEndWith(words: String) throws {
    #expect(
      try edited(["B.md": "", "A.md": words + "(B.md)"], by: RenameNote("B.md", to: "C"))["A.md"] == words + "(C.md)")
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

  @Test func aQueryIsNotPartOfAName() throws {
    let files = try edited(
      ["A.md": "", "Why?.md": "", "I.md": "[a](A.md?x=1#h) [b](A.md?2) [c](Why?.md)"], by: RenameNote("A.md", to: "B"),
      MoveNotes(["Why?.md"], to: "D"))
    #expect(files["I.md"] == "[a](B.md?x=1#h) [b](B.md?2) [c](D/Why%3F.md)")
  }

  @Test func onlyPathsAreRebased() throws {
    let others =
      "<a href=\"{{ url }}\">u</a> [w](www.example.com) [e](bob@example.com) [p](example.com/a.html) [t](TODO)"
    let files = try edited(
      ["A.md": others + " [g](gone.md) ![](img/gone.tif) [f](v1.0)", "v1.0/x": ""], by: MoveNotes(["A.md"], to: "D"))
    #expect(files["D/A.md"] == others + " [g](../gone.md) ![](../img/gone.tif) [f](../v1.0)")
  }

  @Test func aQueryMayBePartOfAFilesName() throws {
    let file: TreePath = "attachments/p.jpg?w=800"
    let notebook = try Notebook(texts: [
      "A.md": "![](attachments/p.jpg?w=800) ![](attachments/p.jpg?w=9)", file: "", "attachments/p.jpg": "",
    ])
    #expect(try notebook.read { try targets(of: "A.md", in: $0) } == [file, "attachments/p.jpg"])
    #expect(try notebook.backlinks(to: file).map(\.note) == ["A.md"])
    try notebook.perform(MoveNotes(["A.md"], to: "D"))
    #expect(
      try notebook.read { try $0.texts() }["D/A.md"]
        == "![](../attachments/p.jpg%3Fw=800) ![](../attachments/p.jpg?w=9)")
  }

  @Test(arguments: [
    ("# Setup\n\n## Set up\n", "[[A#Set up]] [a](A.md#set-up) [[A#Set up#x]]", "[[A#setup]] [a](A.md#setup)"),
    ("# C\n\n## C#\n\n## C# basics\n", "[[A#C#]] [a](A.md#c-1) [[A#C# basics]]", "[[A#C]] [a](A.md#c)"),
  ])
  func linksToASimilarHeadingStay(note: String, others: String, own: String) throws {
    let files = try edited(["A.md": note, "I.md": others, "J.md": own], by: RenameNote("A.md", to: "B"))
    #expect(files["I.md"] == others.replacing("A", with: "B") && files["J.md"] == "[[B#B]] [a](B.md#b)")
  }

  @Test func linksAndCardsFollowARenamedHeading() throws {
    func texts(_ name: String, _ file: String, _ anchor: String) -> [TreePath: String] {
      [
        TreePath(name + ".md"): "# \(name)\n[[#\(name)]] [top](#\(anchor))\n## Socks\n", "Other.md": "# Packing\n",
        "I.md":
          "[[\(name)#\(name)|a]] [[\(name)#\(name)#Socks]] [b](\(file).md#\(anchor)) [[\(name)#Socks]] [[Other#Packing]]",
        "Map.canvas":
          ##"{"nodes":[{"type":"file", "file" : "\##(name).md","subpath":"#\##(name)"},{"text":"Packing.md","subpath":"#Packing"}]}"##,
      ]
    }
    let notebook = try Notebook(texts: texts("Packing", "Packing", "packing"))
    try notebook.perform(RenameNote("Packing.md", to: "To take"))
    #expect(
      try notebook.read { try $0.texts() }.filter { $0.key != "manifest.json" }
        == texts("To take", "To%20take", "to-take"))
    try notebook.perform(MoveNotes(["To take.md"], to: "D"))
    #expect(try notebook.read { try $0.texts() }["Map.canvas"]?.contains(#""file" : "D/To take.md""#) == true)
  }

  @Test(arguments: [
    ("- [Foo](https://a.example/3)", "https://a.example/3 Foo"), ("<https://a.example/4>", "https://a.example/4"),
    ("Look: https://a.example/5, nice", "https://a.example/5 Look: nice"), ("# my list", ""),
    ("Note: done, e.g. this.", ""),
    ("1. [ ] Up (https://a.example/a_(b)).", "https://a.example/a_(b) Up"),
    ("https://a.example/Hi!", "https://a.example/Hi!"),
    ("a.example/6 - Six", "https://a.example/6 Six"), ("localhost:80/x", "https://localhost:80/x"),
    ("?://a.example", ""), ("x-devonthink-item://ABC-1", "x-devonthink-item://ABC-1"),
    ("- git+ssh://host/repo", "git+ssh://host/repo"), (#"https://a.b/?q="x""#, #"https://a.b/?q="x""#),
    ("Repo git+ssh://host/repo.", "git+ssh://host/repo Repo"), ("My page -https://a.b", "https://a.b My page"),
    ("http://a.example, <a href='http://b.example'>b</a> ![](http://c.example)", "http://b.example|http://a.example"),
  ])
  func addressesAreFoundInText(line: String, expected: String) {
    #expect(
      SharedAddress.all(inLine: line).map { $0.url + ($0.title.map { " " + $0 } ?? "") }.joined(separator: "|")
        == expected)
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
      if usesIndex {
        let names = try stored.names(ofNotesAmong: stored.visibleFiles())
        command.linkIndex = LinkIndex(
          linkers: { wanted in keys.filter { $1.contains(where: wanted.contains) }.map(\.0) }, names: { names })
      }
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
