import ScrapInterchange
import TestSupport
import Testing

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

  @Test func aFootnoteOfOneWordIsShown() throws {
    let html = try page("Said[^1].\n\n[^1]: Ibid.\n")
    #expect(html.contains("Said[^1].") && html.contains("[^1]: Ibid."))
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
    #expect(!html.contains("388") && !html.contains("class=\"source\"") && !index.contains("==a"))
  }
}
