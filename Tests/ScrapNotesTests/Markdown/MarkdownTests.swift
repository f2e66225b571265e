struct MarkdownTests {
  /// The text, with spans as brackets.
  private func sketch(_ markdown: String) throws -> String {
    try Markdown.displayed(Markdown.events(in: markdown, file: "A.md")[...]).map { event in
      switch event {
      case .enterSpan(.wikiLink(let link)): "<\(link.isEmbed ? "embed" : "wiki") \(link.target):"
      case .enterSpan(.link(let destination, _)): "<link \(destination):"
      case .enterSpan: "<"
      case .leaveSpan: ">"
      case .enterBlock(.cell): "|"
      case .text(let text): text.string
      default: ""
      }
    }.joined()
  }

  @Test(arguments: [
    ("&lt; &eacute; &#233; &#xE9; &#0; &nope;", "< é é é \u{FFFD} &nope;"),
    ("[a](x&amp;y\\_z) www.example.com", "<link x&y_z:a> <link http://www.example.com:www.example.com>"),
    ("*[[a_b*c#d]]* ![[p.png|40]] [[a|b]]", "<<wiki a_b*c:a_b*c > d>> <embed p.png:p.png> <wiki a:b>"),
    ("`[[a]]` \\[[b]] `[[` c `]]` [[1]](d)", "<[[a]]> [[b]] <[[> c <]]> <link d:[1]>"),
    ("a|b\n---|---\n[[c\\|d]]|e", "|a|b|<wiki c:d>|e"),
    ("==a== b==c==d ==*e*==", "<a> b<c>d <<e>>"),
    ("a == b == c ===d=== `==e==` \\==f== ==g", "a == b == c ===d=== <==e==> ==f== ==g"),
    (
      "*==a* b== <http://c.example/?d==&e==f>", "<==a> b== <link http://c.example/?d==&e==f:http://c.example/?d==&e==f>"
    ),
    ("a<!-- b -->c\n\n<!-- d\n\ne", "ac"), ("a<!-- b\nc -->d", "ad"),
    ("<img alt=\"<!--\" src=x>\n<p>a<!-- b --></p>", "<img alt=\"<!--\" src=x>\n<p>a</p>\n"),
    ("|a|b|\n|-|-|\n|c|[d](e)|", "|a|b|c|<link e:d>"), ("> a|b\n> :-|-:\n> c|d", "|a|b|c|d"),
    ("| a |\n| - |\n| [[b]] |", "|a|<wiki b:b>"), ("```\n|a|\n|-|\n```", "|a|\n|-|\n"),
    ("a|b\n|-", "a|b\n|-"), ("", ""),
  ])
  func readsSpans(markdown: String, expected: String) throws { #expect(try sketch(markdown) == expected) }

  @Test func deepNestingIsRefusedByName() {
    #expect(errorCode { try sketch(String(repeating: ">", count: 5000) + " a") } == .limitExceeded)
  }

  @Test func escapedTextReadsAsItself() throws {
    var random = SeededGenerator(seed: 1)
    let parts = ["a", "1", ".", " ", "*", "_", "`", "[", "]", "(", ")", "<b>", "&amp;", "#", "-", "\\", "~", ">", "!"]
    for _ in 0..<500 {
      let text = (0...random.below(8)).map { _ in random.pick(parts) }.joined() + "z"
      #expect(try sketch(Markdown.escape(text)) == String(text.drop { $0 == " " }))
    }
  }

  @Test func offsetsBelowAShortTableAreThoseOfTheSource() throws {
    let text = "|a|b|\n|-|-|\n\n- [ ] c #t\n"
    #expect(try edited(text) { CheckItems([try $0.item("c")], in: "A.md") } == "|a|b|\n|-|-|\n\n- [x] c #t\n")
    #expect(try readNote(text).tags == ["t"])
  }
}
