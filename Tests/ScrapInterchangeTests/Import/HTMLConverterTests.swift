@testable import ScrapInterchange

struct HTMLConverterTests {
  private func markdown(_ html: String) throws -> String {
    HTMLConverter.markdown(of: MarkupNode(try Markup.xml("<body>\(html)</body>", file: "a"), limits: Limits()))
  }

  @Test(arguments: [
    ("<div>a</div><div>b</div><div><br/></div><div>c</div>", "a  \nb\n\nc"),
    ("<h2><b>Big</b><br/>news</h2><p>a</p><hr/>", "## Big news\n\na\n\n***"),
    ("<b>bold </b><b>too</b> <i>a<b>b</b></i> <s>x</s>", "**bold too** *a**b*** ~~x~~"),
    ("<b>Note:</b>text <span style='font-weight: 700'>heavy</span>", "**Note**:text **heavy**"),
    ("<code>a `b`</code>", "`` a `b` ``"),
    ("hi!<a href='a b(1)'>x [1] </a>y", "hi\\![x \\[1\\]](a%20b%281%29) y"),
    ("<a href='https://a.example/'>https://a.example/</a> <a href='javascript:x()'>b</a>", "<https://a.example/> b"),
    (
      "<ul><li>a</li><ol><li>b</li><li/><li>c</li></ol><li><p>d</p><p>e</p></li></ul>f",
      "- a\n  1. b\n  2. c\n- d\n\n  e\n\nf"
    ),
    ("<ul><li>a<ol start='3'><li>b</li><li>c</li></ol></li></ul>", "- a\n\n  3. b\n  4. c"),
    ("<div>a</div><div>- b</div><div>- c</div><div>d</div>", "a\n\n- b\n- c\n\nd"),
    ("<blockquote><p>a</p><pre>```\n\n b</pre></blockquote>", "> a\n>\n> ````\n> ```\n>\n>  b\n> ````"),
    (
      "<table><tr><td colspan='2'>a|b</td></tr><tr><td><div>c</div><div>d</div></td><td><ul><li><div>e</div></li></ul></td></tr></table>",
      "| a\\|b |  |\n| --- | --- |\n| c<br>d | • e |"
    ),
    ("<table><tr><td><p>layout</p><p>only</p></td></tr></table>", "layout\n\nonly"),
    ("<table><tr><td><input type='checkbox'/></td><td>call</td><td>today</td></tr></table>", "- [ ] call · today"),
    (
      "10<sup>6</sup> H<sub>2</sub>O 1<sup>1</sup>/<sub>2</sub> 1<span style='vertical-align:super'>st</span>",
      "10⁶ H₂O 1¹/₂ 1ˢᵗ"
    ),
    (
      "x<sup>-1/<b>Q</b></sup>y 2<sup>2<sup>n</sup></sup> a<sub>b</sub>",
      "x<sup>-1/**Q**</sup>y 2<sup>2ⁿ</sup> a<sub>b</sub>"
    ),
    (
      "(https://a.example/M_(p)), <b>http://a.example/~a/~b_</b>.",
      "(<https://a.example/M_(p)>), **<http://a.example/~a/~b_>**."
    ),
    (
      "https://a.example/a_b www.a.example/a-_b",
      "https://a.example/a_b [www.a.example/a-\\_b](http://www.a.example/a-_b)"
    ),
    ("<a href='http://a.example/a_(b)'>http://a.example/a_(b)</a>", "<http://a.example/a_(b)>"),
    ("a==b==c, a == b, #00ff00", "a=\\=b=\\=c, a == b, \\#00ff00"),
    ("2 * 3, snake_case, [1], a &amp; b, C:\\dir, #1", "2 * 3, snake_case, [1], a & b, C:\\dir, #1"),
  ])
  func htmlBecomesCleanMarkdown(html: String, expected: String) throws {
    #expect(try markdown(html) == expected + "\n")
  }

  @Test func anyTextReadsBackAsItself() throws {
    var random = SeededGenerator(seed: 1)
    let pieces = "a é 1 * _ ` ~ [ ] ( ) ! # < > & amp; \\ | = : x".split(separator: " ").map(String.init) + [" "]
    for _ in 0..<1500 {
      let parts = (0..<3).map { _ in (0...random.below(4)).map { _ in random.pick(pieces) }.joined() }
      let html = parts.map { part in
        let tag = random.pick(["span", "span", "b", "i"])
        return "<\(tag)>\(part.replacingBytes("&", with: "&amp;").replacingBytes("<", with: "&lt;"))</\(tag)>"
      }
      let result = try markdown(html.joined())
      let shown = try Markdown.events(in: result, file: "a").map {
        if case .text(let text) = $0 { text.string } else { "" }
      }
      guard MarkdownText.listMarkerEnd(in: result) == nil else { continue }
      #expect(shown.joined() == parts.joined().singleSpaced, "\(html.joined()) became \(result)")
    }
  }
}
