struct ImportFormatTests {
  @Test func aBundleKeepsItsTextAndOtherAppsKeys() throws {
    let result = try Imported([
      "Trips/A.textbundle/text.md":
        "---\r\n# mine\r\n---\r\n![](<./assets/a b.png>) `](assets/a%20b.png)` [b](../../B.textbundle/text.md#x) ![](assets/no.png)",
      "Trips/A.textbundle/assets/a b.png": "map",
      "Trips/A.textbundle/info.json": #"{"version": 2, "org.example": {"n": 1},}"#,
      "B.textbundle/text.markdown": "plain", "B.textbundle/text.md": "# B\n", "__MACOSX/C.textbundle/text.md": "",
    ])
    #expect(try result.paths == ["B.md", "Trips/A.md", "attachments/a b.png", "attachments/text.markdown"])
    let file = try result.files.text(at: "Trips/A.md")
    #expect(file.contains(#"textbundle: "{\"org.example\":{\"n\":1}}""# + "\r\n# mine\r\n---\r\n"))
    #expect(file.hasSuffix("![](<../attachments/a%20b.png>) `](assets/a%20b.png)` [b](../B.md#x) ![](assets/no.png)"))
    #expect(result.causes == ["the attachment assets/no.png is missing"])
  }

  @Test(arguments: ["id: 7", "id: 7\ntags: [own]", "  id: 7", "id: 7\nbroken: ["])
  func aBundleWithFrontMatterOfItsOwnGetsItsTagsAndComesOnce(keys: String) throws {
    let note = try Imported([
      "A.textbundle/text.md": "---\n\(keys)\n---\n#salt &amp; oil#",
      "A.textbundle/info.json": #"{"net.shinyfrog.bear": {"pinned": 1}}"#,
    ]).note("A.md")
    #expect(note.id.description == "7" && note.isPinned)
    #expect(note.tags == (keys.contains("own") ? ["own"] : []) + ["salt & oil"])
  }

  @Test func aWikiLinkFollowsAnAssetThatGetsANumber() throws {
    let result = try Imported(
      [
        "A.textbundle/text.md": "![[a.png]] ![[b.png]]", "A.textbundle/assets/a.png": "theirs",
        "A.textbundle/assets/b.png": "b",
      ], existing: FileTree(["attachments/a.png": "mine"]))
    #expect(try result.note("A.md").body == "![a.png](attachments/a%202.png) ![[b.png]]\n")
  }

  @Test func aPictureInADataAddressKeepsItsBytes() throws {
    let result = try Imported("N.enex", SampleExport.enex(SampleExport.note("A", "<img src='data:image/png,%89P'/>")))
    #expect(try result.files.bytes(at: "attachments/image.png") == [0x89, 0x50])
  }

  @Test func bearsStatesArrive() throws {
    func bundle(_ name: String, _ keys: String) -> [(String, String)] {
      [
        ("\(name).textbundle/text.md", "#a/b #two words#"),
        ("\(name).textbundle/info.json", #"{"net.shinyfrog.bear": {\#(keys)}}"#),
      ]
    }
    let files =
      bundle("A", #""pinned": 1, "archived": 1, "creationDate": "2024-02-01T09:30:00Z""#)
      + bundle("B", #""trashed": 1"#) + bundle("C", #""encrypted": 1"#) + [("tags.json", "{}")]
    let result = try Imported(Dictionary(uniqueKeysWithValues: files))
    let note = try result.note("A.md")
    #expect(note.isPinned && note.isArchived && note.created.iso8601 == "2024-02-01T09:30:00Z")
    #expect(note.tags == ["two words", "a/b"] && note.body == "#a/b \\#two words#\n")
    #expect(
      result.report.leftOut.map(\.description) == ["B.textbundle: it is in the trash", "C.textbundle: it is encrypted"])
  }

  @Test func aTakeoutGivesEachNoteOnce() throws {
    let result = try Imported([
      "Takeout/Keep/Shop.json": SampleExport.keep, "Takeout/Keep/Shop.html": "<html>", "Takeout/Keep/a.jpg": "map",
      "Takeout/Keep/Labels.txt": "home", "Takeout/Keep/1.json": #"{"title": "", "textContent": "Call Al\nsoon"}"#,
      "Takeout/Keep/2.json": #"{"textContent": "x", "isTrashed": true}"#, "Takeout/Keep/3.json": #"{"textContent": "#,
    ])
    #expect(try result.paths == ["Call Al.md", "Shop.md", "attachments/a.jpg"])
    let note = try result.note("Shop.md")
    #expect(note.body == "# Shop\n\n- [x] milk\n- [ ] oats\n\n![a.jpg](attachments/a.jpg)\n")
    #expect(note.isPinned && note.isArchived && note.tags == ["home"] && note.created.unixSeconds == 1_700_000_000)
    #expect(result.report.leftOut.map(\.name) == ["Takeout/Keep/2.json", "Takeout/Keep/3.json", "Shop"])
  }

  @Test func aRepeatedAddressBecomesOneBookmark() throws {
    let result = try Imported("export", SampleExport.bookmarks)
    #expect(try result.paths == ["Work-Life/Café.md", "b.example-page.md"])
    let note = try result.note("Work-Life/Café.md")
    #expect(
      (note.url, note.tags, note.created.unixSeconds) == (
        "https://a.example/?x&y", ["one", "two words", "three"], 1_700_000_000
      ))
    #expect(note.body == "# Café\n\nSee this (https://other.example/)\n\nAgain\n")
    #expect(result.report.leftOut.map(\.name) == [result.scratch["export"], "Most visited"])
    #expect(result.causes.first == "descriptions of folders did not come in")
  }

  @Test func aFolderMayHoldAnyNumberOfBookmarks() throws {
    let links = (0..<6000).map { "<DT><A HREF='https://a.example/\($0 % 3)'>\($0 % 3)</A>" }
    #expect(
      try Imported("a.html", "<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>\(links.joined())</DL>").report.noteCount == 3)
  }

  @Test func pocketsArchiveIsArchived() throws {
    let result = try Imported(
      "a.html",
      """
      <title>Pocket Export</title><h1>Unread</h1><ul><li><a href="https://a.example/" time_added="1700000000">A</a></ul>
      <h1>Read Archive</h1><ul><li><a href="https://b.example/" tags="two words">B</a></ul>
      """)
    #expect(try [result.note("A.md").isArchived, result.note("B.md").isArchived] == [false, true])
    #expect(try result.note("B.md").tags == ["two words"])
  }

  @Test func aTableReadsTheSameHoweverItWasSaved() throws {
    let table = SampleExport.table
    let spellings: [[UInt8]?] = [
      Array("\u{FEFF}My links,,\r\n\r\n\(table.split(separator: "\n").joined(separator: "\r\n"))\r\n,,,\r\n".utf8),
      Array(
        "Status; URL; Title; Date Added; Tags\nArchive;https://a.example/; \"A, \"\"é\"\"\";14.11.2023 22:13:20;x|y"
          .utf8),
      TextEncoding(.utf16BigEndian, hasByteOrderMark: true).encode(Array(table.utf8)),
      TextEncoding(.windows1252).encode(Array(table.utf8)),
    ]
    let clean = try Imported("a.csv", table)
    let note = try clean.note("A, é.md")
    #expect(note.title == "A, \"é\"" && note.tags == ["x", "y"] && note.isArchived)
    for bytes in spellings {
      #expect(try Imported(bytes: ["a.csv": #require(bytes)]).texts == clean.texts)
    }
  }

  @Test func instapapersFolderIsAStateOrAFolder() throws {
    let result = try Imported(
      "a.csv",
      "URL,Title,Selection,Folder,Tags\nhttps://a.example/,A,said,Starred,\"[\"\"t\"\"]\"\nhttps://b.example/,B,,Attachments\n,C\n\"open"
    )
    #expect(try result.paths == ["A.md", "Attachments 2/B.md"])
    #expect(
      try result.note("A.md").isPinned && result.note("A.md").tags == ["t"] && result.note("A.md").body.contains("said")
    )
    #expect(result.report.leftOut.map { $0.name.prefix(6) } == ["line 4", "line 5"])
  }

  @Test func anUnclearTableNamesTheCause() {
    #expect(importFailure("a.csv", "url,date\nhttps://a.example/,01/02/2024").contains("either the day or the month"))
    #expect(importFailure("a.csv", "name,age\nAl,3").contains("no header with a column named \"url\""))
  }

  @Test func onlyItsNameMakesTextATodoList() throws {
    let text = "x 2024-02-01 pay +home\r\n\r\n# Later\r\nxylophone\r\nX no\r\n"
    #expect(
      try Imported("todo.txt", text).note("todo.md").body
        == "# todo\n\n- [x] 2024-02-01 pay +home\n## Later\n- [ ] xylophone\n- [ ] X no\n")
    #expect(try Imported("list.txt", text).texts == ["list.txt": text])
    #expect(try Imported("list.txt", text, format: ImportFormat(name: "TodoTxt")).paths == ["list.md"])
  }

  @Test func swiftAppsJSONIsRead() throws {
    let result = try Imported([
      "a.json": SampleExport.json, "Trip.checklist": #"{"id": "a", "items": [{"isChecked": true, "title": "Socks"}]}"#,
    ])
    let note = try result.note("Tea.md")
    #expect(
      note.id.description == "0b5c2a9e-6f1d-4c57-8a34-d2e7f0a1b3c4" && note.created.iso8601 == "2023-03-08T20:26:40Z")
    #expect(try [note.body, result.note("Trip.md").body] == ["# Tea\n\nand toast\n", "# Trip\n\n- [x] Socks\n"])
    #expect(result.report.noteCount == 3 && result.causes == ["it is not a note"])
  }

  @Test func theModelAsJSONComesBack() throws {
    let files = try FileTree([
      "a/Trip.md": "---\ntags: [x]\npinned: true\n---\n# Go\n#y\n", "Plain.txt": "First\nline\n", "N.md": "text\n",
    ])
    let notes = try files.snapshot().keys.map { try Note(at: $0, in: files) }
    let result = try Imported(bytes: ["notes.json": JSON.encode(notes)])
    for note in notes {
      let back = try result.note(note.path)
      #expect((back.title, back.body, back.tags, back.isPinned) == (note.title, note.body, note.tags, note.isPinned))
    }
  }

  @Test func jsonWithoutTextIsNamedWithItsKeys() throws {
    let result = try Imported(
      "a.json",
      #"[{"id": 1, "title": "A", "content": "all"}, {"title": "B", "words": "b"}, {"title": "C", "items": ["c", {"n": 1}]}]"#
    )
    #expect(try result.paths == ["A.md", "C.md"] && result.note("A.md").body == "# A\n\nall\n")
    #expect(
      result.report.leftOut.map(\.description) == [
        "B: it has no text in text, body, content, items; its keys are title, words",
        "item 2 of C: it has no text in title, text, body, content; its keys are n",
      ])
    #expect(importFailure("a.json", #"{"title": "", "children": []}"#).hasSuffix("its keys are children, title"))
  }

  @Test(arguments: [nil, ImportFormat.json]) func jsonInAFolderMayHaveItsKeysAnywhere(format: ImportFormat?) throws {
    let json = #"[{"text": "\#(String(repeating: "a", count: 20_000))", "id": 1, "title": "Long"}]"#
    #expect(try Imported(["a.json": json], format: format).paths == ["Long.md"])
    #expect(try Imported(["a.json": #"[{"text": "Bare"}]"#], format: .json).paths == ["Bare.md"])
  }

  @Test func textInAnotherCodePageIsReadAsNamedOrRemarkedOn() throws {
    let word: [UInt8] = [0xCC, 0xE8, 0xF0]
    let forms = [
      "a.csv": "url,title\nhttps://a.example/,WORD", "a.json": #"[{"title": "WORD", "text": ""}]"#,
      "a.html": "<!DOCTYPE NETSCAPE-Bookmark-file-1><DT><A HREF='https://a.example/'>WORD</A>",
      "a.enex": "<en-export>\(SampleExport.note("WORD", "WORD"))</en-export>", "a.textbundle/text.md": "# WORD",
    ]
    for (name, text) in forms {
      let files = [
        name: Array(
          text.split(separator: "WORD", omittingEmptySubsequences: false).map { Array($0.utf8) }.joined(separator: word)
        )
      ]
      let (named, guessed) = (try Imported(bytes: files, encoding: "cp1251"), try Imported(bytes: files))
      #expect(try named.note(TreePath(named.paths[0])).title == "Мир" && named.report.guessed.isEmpty)
      #expect(guessed.report.guessed.map { $0.cause.contains("--encoding") } == [true])
    }
    #expect(try Imported(bytes: ["a.csv": Array(SampleExport.table.utf8)], encoding: "cp1251").paths == ["A, é.md"])
    #expect(throws: ScrapError.self) { try Imported(bytes: ["A.md": []], encoding: "klingon") }
  }

  @Test func plainTextMakesNoMarkupAndNoTags() throws {
    let result = try Imported([
      "a.json":
        #"{"title": "K", "textContent": "a*b*c #home #ff0000", "labels": [{"name": "home"}], "listContent": [{"text": "_x_"}]}"#,
      "b.csv": "url,title,note\nhttps://a.example/,B,#include\nhttps://a.example/,*Also*,",
    ])
    #expect(try result.note("K.md").body == "# K\n\na\\*b\\*c #home \\#ff0000\n\n- [ ] \\_x\\_\n")
    #expect(try result.note("B.md").body == "# B\n\n\\#include\n\n\\*Also\\*\n")
    #expect(try result.note("K.md").tags + result.note("B.md").tags == ["home"])
  }
}
