import TestSupport
import Testing

@testable import ScrapInterchange

struct SiteExportTests {
  private func page(_ text: String, beside others: [TreePath: String] = [:]) throws -> String {
    try #require(Exported(others.merging(["A.md": text]) { $1 }, as: .html).texts()["notes/A.html"])
  }

  @Test func namesNeverCollide() throws {
    let files: [TreePath: String] = [
      "index.md": "", "A.md": "", "A.txt": "", "a.markdown": "", "B.md": "", "B.html/C.md": "", "style.css": "",
    ]
    #expect(
      try Exported(files, as: .html).texts().keys.sorted() == [
        "files/style.css", "index.html", "notes/A 2.html", "notes/A.html", "notes/B 2.html", "notes/B.html/C.html",
        "notes/a 3.html", "notes/index.html", "style.css",
      ])
  }

  @Test func footnotesAreNumberedAsTheyAreUsedAndNoneIsLost() throws {
    let html = try page("a[^y] b^[inline] c[^y]\n\n[^x]: Unused.\n[^y]: One.\n\n    Two.\n\nEnd.\n")
    #expect(html.ranges(of: ##"<a href="#fn:1">1</a>"##).count == 2 && html.ranges(of: #"id="ref:1""#).count == 1)
    let order = ["End.", #"id="fn:1""#, "One.", "Two.", "inline", "Unused."].compactMap {
      html.firstRange(of: $0)?.lowerBound
    }
    #expect(order.count == 6 && order == order.sorted() && !html.contains("[^"))
  }

  @Test func aBoxShowsItsMark() throws {
    let html = try page("- [-] a\n- [\"] b")
    #expect(html.contains("task cancelled") && html.contains(#"data-mark="&quot;">b"#))
  }

  @Test func calloutsNestAndFold() throws {
    let html = try page("> [!WARNING]\n> a\n> > [!faq]- Why *not*\n> > b")
    #expect(html.contains(#"<section class="callout warning">\#n<p class="title" dir="auto">Warning</p>"#))
    #expect(html.contains(#"<details class="callout warning">\#n<summary class="title" dir="auto">Why <em>not</em>"#))
  }

  @Test(arguments: [
    ("Class at 10 30", "class-at-1030"), ("class-at-1030", "class-at-1030"), ("C++", "c-1"), ("Two#Notes", "notes-1"),
    ("Notes", "notes"), ("`a` or **b**", "a-or-b"), ("🎒", "section"), ("^Id", "%5Eid"),
  ])
  func aLinkReachesAHeadingAsObsidianSpellsIt(heading: String, fragment: String) throws {
    let target = "## Class at 10:30\n## C\n### Notes\n## C++\n## Two\n### Notes\n## `a` or **b**\n## 🎒\nx ^Id"
    let site = try Exported(["A.md": "[[B#\(heading)]]", "B.md": target], as: .html).texts()
    #expect(site["notes/A.html"]?.contains("B.html#\(fragment)\"") == true)
    #expect(site["notes/B.html"]?.contains("id=\"\(fragment.replacing("%5E", with: "^"))\"") == true)
  }

  @Test(arguments: [("p", "P1 N1"), ("i", "I2 I3"), ("t", "T1"), ("q", "Q1 Q2"), ("none", "")])
  func anEmbeddedBlockShowsJustItself(id: String, words: String) throws {
    let target = "P0\n\nP1[^n] ^p\n\n- I1\n- I2 ^i\n  - I3\n\n|T1|\n|-|\n\n^t\n\n> Q1\n>\n> Q2 ^q\n\n[^n]: N1\n"
    let html = try page("![[B#^\(id)]]", beside: ["B.md": target])
    #expect(html.matches(of: />([PITQN]\d)/).map(\.1).joined(separator: " ") == words)
  }

  @Test func nothingPrivateIsPublished() throws {
    let files: [TreePath: String] = [
      "A.md":
        "# A %%secret%% <!--secret-->\nopen %% #secret ![[hid.png]] ![[both.png]] ![[B]]\n\n- [ ] secret %%\n<!-- ![](html.png) -->",
      "B.md": "![[A]] ![[both.png]] [kept](asked.bak)\n\n%% secret",
      "T.txt": "T %%secret\nsecret%% <!--secret-->\nopen",
      "hid.png": "secret", "html.png": "secret", "both.png": "", "asked.bak": "", "A.md~": "secret", "#A.md#": "secret",
      "logseq/bak/A.md": "secret", ".trash/C.md": "secret", "W.canvas": #"{"nodes":[{"text":"%%secret%%"}]}"#,
    ]
    let whole = try Exported(files, as: .html)
    #expect(
      whole.report.leftOut.map(\.name) == [
        "#A.md#", "A.md~", "B.md", "W.canvas", "hid.png", "html.png", "logseq/bak/A.md",
      ])
    #expect(try whole.texts().keys.filter { $0.isInside("files") }.sorted() == ["files/asked.bak", "files/both.png"])
    for site in [whole, try Exported(files, as: .html, notes: ["A.md"])] {
      #expect(try site.texts().filter { $0.value.contains("secret") }.map(\.key) == [] && site.report.sensitive.isEmpty)
    }
  }

  @Test func noCommentShowsWhereverItStandsAndWhateverItHolds() throws {
    let places = [
      "- [ ] a @", "> [!note] @\n> a @", "# a @", "|a|\n|-|\n|@|", "[a @](B.md)", "![@](p.png)", "[^1]: a\n\n    b @",
      "<div>@</div>",
      "**a@**", "$a$ @ $b$", "$5 @ 6$", "`a` @ `b`",
    ]
    let insides = [
      "#secret [[secret]]", "\n\n# secret\n", "\n\n    secret", "secret`", "\n```\nsecret\n", "$secret | $$",
      "<!-- secret",
    ]
    let texts = places.flatMap { place in insides.map { place.replacing("@", with: "%%\($0)%%") + "\n\nopen" } }
    let site = try Exported(Dictionary(uniqueKeysWithValues: texts.enumerated().map { ("\($0).md", $1) }), as: .html)
      .texts()
    for (index, text) in texts.enumerated() {
      let html = try #require(site["notes/\(index).html"])
      #expect(!html.contains("secret") && html.contains(">open<"), "\(text)")
    }
    #expect(site["index.html"]?.contains("secret") == false)
  }

  @Test func otherFormatsNameWhatIsPrivate() throws {
    let files: [TreePath: String] = [
      "A.md": "%%a%%", "B.md": "`%%b%%`", "C.md": "<!--c-->", "A.md~": "", ".trash/D.md": "",
    ]
    #expect(
      try Exported(files, as: .markdown).report.sensitive.map(\.name) == [".trash/D.md", "A.md", "A.md~", "C.md"])
    for format in [ExportFormat.json, .textBundle, .textPack] {
      #expect(try Exported(files, as: format).report.sensitive.map(\.name) == ["A.md", "C.md"])
    }
    #expect(
      try !Exported(["A.md": "---\nurl: http://a.example\n---\n%% #secret %%"], as: .bookmarks).text().contains(
        "secret"))
  }

  @Test func withoutKaTeXAFormulaShowsItsTeX() throws {
    let job = try ExportJob(FileTree(["A.md": "$a<b*c*$"]), title: "", notes: nil, name: "", options: FileOptions())
    guard case .folder(let site) = try SiteExport.make(job, katex: KaTeX(in: Scratch()["none"])) else {
      throw CancellationError()
    }
    let html = String(utf8: try site.bytes(at: "notes/A.html"))
    #expect(html.contains(#"<span class="formula">a&lt;b*c*</span>"#) && !html.contains("<script"))
  }

  @Test func aLinkToAFileKeepsItsFragment() throws {
    #expect(try page("[[t.pdf#page=2]]", beside: ["t.pdf": "%PDF"]).contains(#"href="../files/t.pdf#page=2""#))
  }

  @Test func linksOfBothKindsLeadToPagesAndHeadings() throws {
    let html = try page(
      "[a](Sub/B%20%231.md#day-two) [[C#Día Uno!|c]] [[#Top]] [[Nowhere]] <https://example.com/?a&b>\n\n## Top\n## Top",
      beside: ["Sub/B #1.md": "", "Deep/C.md": ""])
    for part in [
      #"href="../notes/Sub/B%20%231.html#day-two">a<"#, #"href="../notes/Deep/C.html#d%C3%ADa-uno">c<"#,
      #"href="../notes/A.html#top""#, #"<span class="missing">Nowhere<"#, #"href="https://example.com/?a&amp;b""#,
      #"<h2 id="top""#, #"<h2 id="top-1""#,
    ] { #expect(html.contains(part)) }
  }

  @Test func aPictureSplitsItsParagraphAndKeepsItsLink() throws {
    let html = try page("[a ![b](p.png) c](https://example.com) ![[p.png|40]]", beside: ["p.png": ""])
    #expect(
      html.contains(#"a </a></p>\#n<figure><a href="https://example.com"><img src="../files/p.png" alt="b"></a>"#))
    #expect(html.contains(#"alt="p.png" width="40">"#))
  }

  @Test func anEmbedShowsItsSectionAndACycleEnds() throws {
    let html = try page(
      "![[B#Two]] ![[A]]", beside: ["B.md": "## One\nfirst\n## Two\nsecond\n### Sub\nthird\n## End\nlast"])
    #expect(html.contains("second") && html.contains("third") && !html.contains("first") && !html.contains("last"))
  }

  @Test func embedsCannotMultiplyWithoutBound() throws {
    let many = { (name: String) in String(repeating: "![[\(name)]] ", count: 7) }
    let html = try page(many("B"), beside: ["B.md": many("C"), "C.md": many("D"), "D.md": "leaf"])
    #expect((200...256).contains(html.ranges(of: "<aside>").count))
  }

  @Test func theTitleIsShownOnceAndBoxesAreTicked() throws {
    let html = try page("# *Packing*\n\n- [x] a\n\n- [ ] b\n")
    #expect(html.ranges(of: "<h1").count == 1 && html.contains("<em>Packing</em></h1>"))
    #expect(html.contains("disabled checked>a</p>") && html.contains("disabled>b</p>") && html.contains("1 of 2 done"))
  }

  @Test(arguments: ["javascript:a()", "JAVA&#9;SCRIPT:a()", "data:text/html,a", "vbscript:a", "file:///a", "//a/b"])
  func unsafeAddressesAreNotLinked(address: String) throws {
    let html = try page("---\nurl: \"\(address)\"\n---\n[a](\(address)) ![b](\(address))")
    #expect(html.ranges(of: "href=").count == 2, "the style sheet and the index")
    #expect(!html.contains("src="))
  }

  @Test func anyMarkdownGivesBalancedMarkup() throws {
    var random = SeededGenerator(seed: 8)
    let pieces = [
      "\n", "\n\n", "- ", "- [x] ", "1. ", "> ", "## ", "  ", "*", "**", "`", "```", "[", "](N1.md)", "![", "](p.png)",
      "![[N2]]", "![[N3#a]]", "[[p.png]]", "|a|b|\n|-|-|\n", "|", "<b>", "<br>", "a", "\"", "\r", "\0", "---",
      "%%", "$", "$$", "[^a]", "\n[^a]: ", "^[", "]", "> [!a]- ", " ^a\n", "![[N4#^a]]", "\n<table>", "<tr>", "<td>",
      "</table>",
      "\n<details>", "<summary>", "</details>", "\n<ul>", "<li>", "</b>", "<pre>", "<h2>", "http://a.b/",
    ]
    var files: [TreePath: String] = ["p.png": ""]
    for number in 0..<100 { files["N\(number).md"] = (0..<40).map { _ in random.pick(pieces) }.joined() }
    let site = try Exported(files, as: .html)
    #expect(site.report.noteCount == 100)
    for (path, html) in try site.texts() where path.isInside("notes") {
      var open: [Substring] = []
      for tag in html.split(separator: "<").map({ $0.prefix { $0 != " " && $0 != ">" } })
      where !["!DOCTYPE", "meta", "link", "img", "input", "br", "hr"].contains(tag) {
        if tag.first == "/" { #expect(open.popLast() == tag.dropFirst(), "\(path)") } else { open.append(tag) }
      }
      #expect(open.isEmpty)
    }
  }

  @Test func noAttachmentIsALivePage() throws {
    let files: [TreePath: String] = [
      "A.md": "![](b.svg)", "a.HTML": "x", "b.svg": "<svg/>", "c": " <html>", "d.htm.": "x",
    ]
    let site = try Exported(files, as: .html).texts()
    #expect(
      site.keys.filter { $0.isInside("files") }.sorted() == [
        "files/a.HTML.txt", "files/b.svg.txt", "files/c.txt", "files/d.htm.txt",
      ])
    #expect(site["notes/A.html"]?.contains("src=\"data:image/svg+xml;base64,PHN2Zy8+\"") == true)
  }

  @Test func aNoteThatCannotBeReadIsReportedAndTheOthersGoOut() throws {
    let exported = try Exported(["A.md": "[[Deep]]", "Deep.md": String(repeating: ">", count: 300)], as: .html)
    #expect(exported.report.noteCount == 1 && exported.report.leftOut.map(\.name) == ["Deep.md"])
  }

  @Test func highlightsShowAndCommentsDoNot() throws {
    let files: [TreePath: String] = [
      "A.md": "==a **b**== ![](p.png)<!-- {\"width\":388} -->\n\n<!--\nwidth\n-->\n\n`<!-- code -->`", "p.png": "",
    ]
    let site = try Exported(files, as: .html).texts()
    let (html, index) = (try #require(site["notes/A.html"]), try #require(site["index.html"]))
    #expect(html.contains("<mark>a <strong>b</strong></mark>") && html.contains("&lt;!-- code"))
    #expect(!html.contains(":388") && !html.contains("<samp>") && !index.contains("==a"))
  }
}
