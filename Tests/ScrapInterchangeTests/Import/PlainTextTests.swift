@testable import ScrapInterchange

struct PlainTextTests {
  @Test(
    arguments: [
      ("2*3 <3 a_b C:\\ #1 #Mine", nil), ("- a\n  * b\n1. c\n\nd", nil), ("https://a.example/a_(b)", nil),
      ("a*b*c", "a\\*b\\*c"), ("a\r\n---\r\n# of guests", "a  \n\\---  \n\\# of guests"),
      ("> a\n* * *", "\\> a  \n\\* * \\*"),
      ("- [ ] a\n- # b", "- \\[ ] a\n- \\# b"), ("- <b>\n\n\t#if", "- \\<b>\n\n\u{A0}\u{A0}\u{A0}\u{A0}\\#if"),
      ("a\n\n    #if\n\n\t*b*\n```c\n#if\n```\n#c", "a\n\n    #if\n\n\t*b*\n```c\n#if\n```\n\\#c"),
      ("a\n2. b\n\nc\n1. d\n2. e", "a  \n2. b\n\nc\n1. d\n2. e"), ("```\na", "\\`\\`\\`  \na"),
      ("*a* https://a.example/a_(b).", "\\*a\\* <https://a.example/a_(b)>."), ("a==b\nc==d", "a=\\=b  \nc=\\=d"),
    ] as [(String, String?)])
  func onlyWhatWouldChangeIsEscaped(text: String, expected: String?) {
    #expect(PlainText.markdown(text, tags: ["mine"]) == expected ?? text)
  }

  @Test func boxesStayBoxesWhereTheAppHasThem() {
    let text = "- [ ] *a*\n  - [x] b\n- - [ ] c\n- [ ]\n\n[ ] d"
    #expect(
      PlainText.markdown(text, tags: [], hasBoxes: true) == "- [ ] \\*a\\*\n  - [x] b\n- - [ ] c\n- [ ]\n\n\\[ ] d")
  }

  @Test func manyAddressesOnOneLineEndAtTheirCommas() {
    let parts = PlainText.markdown("*a* " + String(repeating: "https://a.example/é_(b)，", count: 5000), tags: [])
    #expect(parts == "\\*a\\* " + String(repeating: "<https://a.example/é_(b)>，", count: 5000))
  }

  @Test func anyTextReadsBackAsItself() throws {
    var random = SeededGenerator(seed: 1)
    let pieces = "a é * _ ` ~ [ ] ( ! # < > & amp; \\ | = == : --".split(separator: " ").map(String.init) + [" ", "\n"]
    for _ in 0..<1500 {
      let text = (0...random.below(12)).map { _ in random.pick(pieces) }.joined()
      guard !text.textLines.contains(where: { $0.trimmed.hasPrefix("* ") }) else { continue }
      let markdown = PlainText.markdown(text, tags: [])
      let shown = Markdown.displayed(try Markdown.events(in: markdown, file: "a")[...])[...].plainText
      #expect(shown.filter { !$0.isWhitespace } == text.filter { !$0.isWhitespace }, "\(text) became \(markdown)")
    }
  }
}
