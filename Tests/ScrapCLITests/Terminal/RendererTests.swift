import ScrapFiles
import ScrapHistory

@testable import ScrapCLI

@Suite struct RendererTests {
  private func render(_ markdown: String, width: Int = 24, isPlain: Bool = false) -> [StyledText] {
    MarkdownRenderer.lines(Array(markdown.utf8), width: width, isPlain: isPlain)
  }

  @Test func laysOutBlocks() {
    let markdown = """
      \u{FEFF}# Trip
      - [x] tea
        - [ ] a rather long item that wraps
      - plain

      > quoted
      >
      > 3. third

      <!-- hidden -->

      ```
      let a

      b
      ```
      | k | n |
      |---|--:|
      | 東京 | 12 |
      """
    let expected = [
      "Trip", "════", "", " 1 [x] tea", "    2 [ ] a rather long", "          item that", "          wraps", "• plain",
      "", "│ quoted", "│ ", "│ 3. third", "", "  let a", "", "  b", "", "k      n", "────  ──", "東京  12",
    ]
    #expect(render(markdown).map(\.plain) == expected)
  }

  @Test func stylesSpansOrSpellsThemOut() {
    let markdown = "**a *b*** [c](https://c.example) ~~d~~ [[e|f]] ![](x/g.png) &#27;"
    let runs = render(markdown, width: 80)[0].runs
    #expect(runs.first { $0.text == "b" }?.style == [.bold, .italic])
    #expect(runs.compactMap(\.style.target) == ["https://c.example"])
    #expect(
      render(markdown, width: 80, isPlain: true)[0].plain == "a b c <https://c.example> ~~d~~ [[f]] [image: g.png] ␛")
  }

  @Test func showsObsidiansMarkdown() {
    let markdown =
      "> [!tip]- Hot\n> $a*b*\\,$[^1] %%c%% ^d\n\n[^1]: e\n\n    <kbd>f</kbd>\n\n<table><td>g<td>h</table>\n\n$$\ni_1\n- j\n$$"
    let lines = render(markdown).map { String(utf8: ArraySlice($0.plain.utf8).trimmedAtEnd) }
    #expect(
      lines == ["┃ Tip: Hot", "┃ $a*b*\\,$[1]", "", "[1] e", "", "    f", "", "g  h", "", "$$", "i_1", "- j", "$$"])
    #expect(render("```js\nlet a\n```")[0].runs.first { $0.text == "let" }?.style == .magenta)
  }

  @Test func showsTooDeepNestingAsItIsWritten() {
    let markdown = String(repeating: ">", count: 1000) + "a"
    #expect(render(markdown).map(\.plain).joined() == markdown)
  }

  @Test func paperIsARectangleOrJustAMargin() {
    let lines = Paper.lines(["東京 and more words"], width: 20)
    #expect(lines.allSatisfy { $0.width == 20 && $0.runs.allSatisfy(\.style.isOnPaper) })
    let plain = String(utf8: Terminal(descriptor: -1, environment: [:]).render(lines))
    #expect(plain == "   ║\n   ║ 東京 and more\n   ║ words\n   ║\n   ║\n")
  }

  @Test func diffsMarkWordsAndShowOnlyLineEndsThatMatter() {
    func lines(_ old: String, _ new: String) -> [StyledText] {
      DiffRenderer.lines(TextDiff(from: Array(old.utf8), to: Array(new.utf8)).hunks.map(DiffHunk.init))
    }
    let diff = lines("a\r\nbuy tea\r\n", "a\r\nbuy rye")
    #expect(diff.map(\.plain) == ["@@ -1,2 +1,2 @@", " a", "-buy tea", "+buy rye", "\\ No newline at end of file"])
    #expect(diff[3] == "\("+buy ", .green)\("rye", [.green, .inverse])")
    #expect(lines("a\r\n", "a\n").map(\.plain) == ["@@ -1 +1 @@", "-a␍", "+a"])
  }
}
