/// Links in all the places where vaults have them.
struct VaultLinkTests {
  private func renamingKiln(to title: String, in text: String, at path: TreePath = "A.md") throws -> String? {
    try edited(["Kiln.md": "# Kiln\n", path: text], by: RenameNote("Kiln.md", to: title))[path]
  }

  @Test(arguments: [
    "up: [[Kiln]]", "up: [[Kiln|the one]]", "up: [[Kiln#Kiln]]", "up:\n  - [[Kiln]]\n  - b", "up: [[[Kiln]], [[B]]]",
    "up: [[B]], [[Kiln]]", #"up: "[it](Kiln.md)""#, "up: see [it](Kiln.md)", "up: [it](Kiln.md)",
    "up: |\n      [it](Kiln.md)", "a:\n  b: '[it''s](./Kiln.md)'",
  ])
  func aLinkInFrontMatterFollowsARename(yaml: String) throws {
    let text = "---\n\(yaml)\n---\nFlat.\n"
    #expect(try renamingKiln(to: "Oven", in: text) == text.replacing("Kiln", with: "Oven"))
  }

  @Test func listsAndCommentsInFrontMatterAreNoLinks() throws {
    let files = try FileTree(["A.md": "---\nat: [[1, 2]]\nb: [[\"x\"]]\n# - [[Old]]\nday: [[2026-01-01]]\n---\n"])
    #expect(try Note(at: "A.md", in: files).links(in: files).map(\.destination) == ["2026-01-01"])
  }

  @Test func anUnquotedLinkIsQuotedIfItsNewNameWouldBreakTheYAML() throws {
    #expect(
      try renamingKiln(to: "@home, {hot}", in: "---\nup: [[Kiln]]\n---\n") == "---\nup: \"[[@home, {hot}]]\"\n---\n")
  }

  @Test func cardsOfACanvasFollowAndKeepTheirEscapes() throws {
    let json = #"""
      {"nodes":[{"type":"text","text":"\u00e9\ud83d\ude00\n\"[[Kiln]]\" [a](Kiln.md) `[[Code]]` \/"},
      {"subpath":"#Kiln","type":"file","file":"Kiln.md"}],"edges":[]}
      """#
    #expect(try renamingKiln(to: "Oven", in: json, at: "W.canvas") == json.replacing("Kiln", with: "Oven"))
  }

  @Test(arguments: [#"..\..\img\_a.png"#, #"..%5C..%5Cimg%5C_a.png"#, #"<..\..\img\_a.png>"#])
  func backslashesSeparateFolders(destination: String) throws {
    let texts: [TreePath: String] = ["x/y/A.md": "![](\(destination)) ![[img\\_a.png]]", "img/_a.png": ""]
    let files = try FileTree(texts)
    #expect(try Note(at: "x/y/A.md", in: files).links(in: files).map(\.target) == ["img/_a.png", "img/_a.png"])
    let moved = try edited(texts, by: MoveFile("img", to: "art"))["x/y/A.md"]
    #expect(moved?.replacing("<", with: "").replacing(">", with: "") == "![](../../art/_a.png) ![[art/_a.png]]")
  }

  @Test func aFileComesBeforeAnAliasAndThatBeforeATitle() throws {
    let files = try FileTree([
      "A.md": "[[One]] [[two]] [[Three?]] [[a/b]] [x](Two)", "One.md": "# Two\n", "T.md": "# Three?\n",
      "S.md": "---\naliases: [One, Two, a/b]\n---\n",
    ])
    #expect(try Note(at: "A.md", in: files).links(in: files).map(\.target) == ["One.md", "S.md", "T.md", "S.md", nil])
  }

  @Test func aLinkByTitleFollowsARenameAndOneByAliasStays() throws {
    let texts: [TreePath: String] = ["A.md": "[[Why?]] [[Al]]", "Why.md": "---\naliases: Al\n---\n# Why?\n"]
    #expect(try edited(texts, by: RenameNote("Why.md", to: "Because"))["A.md"] == "[[Because]] [[Al]]")
    #expect(try edited(texts, by: RenameNote("Why.md", to: "Why*"))["A.md"] == "[[Why]] [[Al]]")
    #expect(try edited(texts, by: MoveFile("Why.md", to: "D/B.md"))["A.md"] == "[[Why?]] [[Al]]")
  }

  @Test func aRenameTakesOverNoOtherNotesAlias() throws {
    let texts: [TreePath: String] = ["A.md": "[[Al]]", "B.md": "---\nalias: Al\n---\n", "C.md": ""]
    #expect(try edited(texts, by: RenameNote("C.md", to: "Al"))["A.md"] == "[[B|Al]]")
  }

  @Test func aFolderMovesWithTheLinksToItFromItAndWithinIt() throws {
    let files = try edited(
      [
        "I.md": "[a](W/P/Plan.md) [f](W/P/) [g](W/P/gone.md) ![[W/P/img/p.png]]", "W/P/img/p.png": "", "W/P/.keep": "",
        "W/P/Plan.md": "![](img/p.png) ![](img/gone.png) [up](../../I.md)",
      ], by: MoveFile("W/P", to: "Done"))
    #expect(files["I.md"] == "[a](Done/Plan.md) [f](Done/) [g](Done/gone.md) ![[Done/img/p.png]]")
    #expect(files["Done/Plan.md"] == "![](img/p.png) ![](img/gone.png) [up](../I.md)")
    #expect(files.keys.allSatisfy { !$0.isInside("W") })
  }

  @Test func aMoveReplacesNothingAndMakesNoFolderTwice() throws {
    let texts: [TreePath: String] = ["a.png": "1", "Img/B.png": "2"]
    #expect(errorCode { try edited(texts, by: MoveFile("a.png", to: "img/b.png")) } == .alreadyExists)
    #expect(errorCode { try edited(texts, by: MoveFile("Img", to: "Img/In")) } == .invalid)
    #expect(try edited(texts, by: MoveFile("a.png", to: "img/a.png")).keys.sorted() == ["Img/B.png", "Img/a.png"])
    #expect(try edited(texts, by: MoveFile("Img", to: "img")).keys.sorted() == ["a.png", "img/B.png"])
  }

  @Test(arguments: [("/", "p.png"), ("./", "S/p.png"), ("./media", "S/media/p.png"), ("art/new", "Art/new/p.png")])
  func anAttachmentGoesWhereTheVaultKeepsThem(setting: String, path: TreePath) throws {
    var files = try FileTree([
      ".obsidian/app.json": #"{"attachmentFolderPath": "\#(setting)"}"#, "S/A.md": "", "Art/old.png": "",
    ])
    let command = AttachFiles([NewAttachment(name: "p.png", content: FileContent([1]))], to: ["S/A.md"])
    #expect(try command.run(on: &files) == [path])
    #expect(try Note(at: "S/A.md", in: files).attachments(in: files) == [path])
  }
}
