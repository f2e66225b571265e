@testable import ScrapInterchange

struct NotionTests {
  private let id = SampleExport.id

  @Test func pagesLoseTheirIdsAndKeepTheirLinks() throws {
    let links = "[in](Home%20\(id(1))/Sub%20\(id(2)).md) [web](https://www.notion.so/Sub-\(id(2))?pvs=21)"
    let elsewhere = "[x](https://www.notion.so/\(id(9))) ![](gone.png)"
    let imported = try Imported([
      "Home \(id(1)).md": "# Home\n\n\(links) \(elsewhere)\n\n<aside>\n💡 Mind\n\n</aside>\n\n```\n<aside>\n```",
      "Home \(id(1))/Sub \(id(2)).md":
        "# Sub page\n\nKey: no property\n\n![](Sub/a%20b.png) [up](../Home%20\(id(1)).md)",
      "Home \(id(1))/Sub/a b.png": "a", "Home \(id(1))/Sub/c.pdf": "c",
    ])
    #expect(try imported.paths == ["Home.md", "Home/Sub page.md", "attachments/a b.png", "attachments/c.pdf"])
    #expect(
      try imported.note("Home.md").body
        == "# Home\n\n[in](Home/Sub%20page.md) [web](Home/Sub%20page.md) \(elsewhere)\n\n> [!note]\n> 💡 Mind\n\n```\n<aside>\n```\n"
    )
    #expect(
      try imported.note("Home/Sub page.md").body
        == "# Sub page\n\nKey: no property\n\n![](../attachments/a%20b.png) [up](../Home.md)\n\n[c.pdf](../attachments/c.pdf)\n"
    )
    #expect(imported.causes == [Cause.missingAttachment("gone.png")])
  }

  @Test func aDatabaseIsATableAndItsRowsHaveProperties() throws {
    let with = "Heat (Heat%20\(id(2)).md)"
    let imported = try Imported([
      "Films \(id(1)).csv": "Name,Tags\nHeat,crime",
      "Films \(id(1))_all.csv": "\u{FEFF}Name,Tags,Title,With\nHeat,\"crime, long\",a|b,\nUp,,,\(with)",
      "Films \(id(1))/Heat \(id(2)).md": "# Heat\n\nTags: crime, long\nTitle: a|b\n\nGood.",
      "Films \(id(1))/Up \(id(3)).md": "# Up\n\nWith: \(with)",
    ])
    #expect(
      try imported.note("Films.md").body.hasSuffix(
        "| [Heat](Films/Heat.md) | crime, long | a\\|b |  |\n| [Up](Films/Up.md) |  |  | [Heat](Films/Heat.md) |\n"))
    #expect(
      try imported.texts["Films/Heat.md"]?.hasSuffix(
        "tags: [crime, long]\nnotion-title: a|b\n---\n# Heat\n\nGood.\n") == true)
    #expect(try imported.note("Films/Up.md").body == "# Up\n\nWith: [Heat](Heat.md)\n" && imported.causes == [])
  }

  @Test func aDatabaseSurvivesASpreadsheet() throws {
    let imported = try Imported([
      "Films \(id(1)).csv": "sep=;\r\nMy films;;\r\nName;Seen;\r\nHeat;May 1, 2020;\r\nUp;;\r\n"
    ])
    #expect(
      try imported.note("Films.md").body
        == "# Films\n\nMy films\n\n| Name | Seen |\n| --- | --- |\n| Heat | May 1, 2020 |\n| Up |  |\n")
  }

  @Test func htmlBecomesMarkdown() throws {
    let imported = try Imported([
      "Trip \(id(1)).html": SampleExport.notionHTML, "Trip/m%C3%A9.png": "map", "Ferry \(id(2)).html": "<p>At nine</p>",
    ])
    let path = try #require(imported.report.notes.last)
    #expect(
      try imported.texts[path]?.textLines.dropFirst(2).joined(separator: "\n") == """
        tags: [sea, cold]
        icon: 🚢
        Booked: "Yes"
        ---
        # Trip: north

        - [x] pack
          - [ ] socks
        - [ ] go

        > [!note] 💡
        >
        > Mind the ==gap==

        $$
        x_1 < 2
        $$

        ```
        #a
        ```

        ![](attachments/mé.png)

        [Ferry](Ferry.md)

        """)
    #expect(imported.causes == [Cause.dropped(Dropped.colours)])
  }

  @Test func thePartsOfAnExportAreReadAsOne() throws {
    func zip(_ files: [String: Bytes]) throws -> Bytes {
      let scratch = try Scratch()
      var tree = FileTree()
      for (name, bytes) in files { try tree.write(FileContent(bytes), to: TreePath(name)) }
      try tree.write(to: scratch["a.zip"], as: .archive)
      return try scratch.bytes("a.zip")
    }
    let top = "Export-950ad927-7171-4abf-9001-821e5310d286"
    let download = try zip([
      "\(top)-Part-1.zip": zip(["\(top)/A \(id(1)).md": Bytes("# A\n\n![](A/p.png)".utf8)]),
      "\(top)-Part-2.zip": zip(["\(top)/A/p.png": [1]]),
    ])
    let imported = try Imported(bytes: ["in.zip": download], source: "in.zip")
    #expect(try imported.paths == ["A.md", "attachments/p.png"] && imported.causes == [])
  }

  @Test func pagesAmongOtherNotesKeepTheirNames() throws {
    let files = ["A \(id(1)).md": "# A", "Mine.md": "[[A \(id(1))]]"]
    #expect(try Imported(files).paths == files.keys.sorted())
    #expect(try Imported(files, format: .notion).paths == ["A.md"])
  }
}
