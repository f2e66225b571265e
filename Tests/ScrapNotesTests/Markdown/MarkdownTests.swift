struct MarkdownTests {
  /// The text, with spans as brackets.
  private func sketch(_ markdown: String) throws -> String {
    try Markdown.displayed(Markdown.events(in: markdown, file: "A.md")[...]).map { event in
      switch event {
      case .enterSpan(.wikiLink(let link)): "<\(link.isEmbed ? "embed" : "wiki") \(link.target):"
      case .enterSpan(.link(let destination, _)): "<link \(destination):"
      case .enterSpan(.formula(let formula)): "<tex \(formula.tex):"
      case .enterSpan(.footnoteReference(let label)): "<see \(label)"
      case .enterSpan(.anchor(let name)): "<\(name)"
      case .enterSpan: "<"
      case .enterBlock(.footnote(let label)): "{\(label):"
      case .enterBlock(.calloutTitle(let callout)): "{\(callout.kind)\(callout.fold.map { " \($0)" } ?? ""):"
      case .leaveBlock(.footnote), .leaveBlock(.calloutTitle): "}"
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
    ("<img alt=\"<!--\" src=x>\n<p>a<!-- b --></p>", "<<!--> a"),
    ("|a|b|\n|-|-|\n|c|[d](e)|", "|a|b|c|<link e:d>"), ("> a|b\n> :-|-:\n> c|d", "|a|b|c|d"),
    ("| a |\n| - |\n| [[b]] |", "|a|<wiki b:b>"), ("```\n|a|\n|-|\n```", "|a|\n|-|\n"),
    ("a|b|c\n---|---\nd", "a|b|c\n---|---\nd"), ("`a|b`|c\n-|-", "|<a|b>|c"), ("a|b\n-|-\n|-|", "|a|b|-|"),
    ("a|b\n|-", "a|b\n|-"), ("[[a|b `c` *d*]]", "<wiki a:b <c> <d>>"), ("", ""),
  ])
  func readsSpans(markdown: String, expected: String) throws { #expect(try sketch(markdown) == expected) }

  @Test(arguments: [("- ", "  "), ("1. ", "   "), ("- > ", "  > ")], ["---", "-"])
  func aTableMayBeginInTheFirstLineOfAnItem(line: (first: String, next: String), dashes: String) throws {
    let markdown = "\(line.first)| a | b |\n\(line.next)|\(dashes)|\(dashes)|\n\(line.next)| c | d |"
    #expect(try sketch(markdown).hasSuffix("|a|b|c|d"))
  }

  @Test(arguments: [
    ("a%%b%%c", "ac"), ("a %%b\n\n# c\n\nd%% e", "a  e"), ("a\n%%\n```\nb\n%%\nc `%%d%%`", "a\nc <%%d%%>"),
    ("%%it`s%%a%%b`c%%", "a"), ("a\n\n%% b\n\nc", "a"), ("5%% a\n\nb%%c%%", "5%% ab"), ("a%%b\n\nc%%d", "ad"),
    ("```\n%%a%%\n```", "%%a%%\n"), ("\\%%a", "%%a"), ("<div>a%%b%%</div>", "a"), ("<!-- %% -->a", "a"),
    ("|a|\n|-|\n%%b%%\n|c%%|%%|", "|a|c"), ("[[a|b %%c%%]] ![d%%e%%](f)", "<wiki a:b> <d>"), ("*a.*%%b%%c", "<a.>c"),
    ("> a\n> %%b\n> c%%\n> d", "a\nd"), ("a\r\n%%\r\nb\r\n%%\r\nc", "a\nc"),
    ("http://a.example%%b%%", "<link http://a.example:http://a.example>"),
  ])
  func hidesComments(markdown: String, expected: String) throws { #expect(try sketch(markdown) == expected) }

  @Test(arguments: [
    ("$a*b + c*d$", "<tex a*b + c*d:$a*b + c*d$>"), ("*$\\{x\\}$*", "<<tex \\{x\\}:$\\{x\\}$>>"),
    ("$5 or *$10*, $ a $, $HOME/$USER", "$5 or <$10>, $ a $, $HOME/$USER"), ("\\$a$", "$a$"), ("`$a` b$", "<$a> b$"),
    ("$$\na\n=\n- b\n$$", "<tex a\n=\n- b:$$\na\n=\n- b\n$$>"), ("> $$a\n> b$$", "<tex a\nb:$$a\n> b$$>"),
    ("- Inn $$\n- *Bar* $$", "Inn $$<Bar> $$"), ("$5 at [[a]], 6$", "$5 at <wiki a:a>, 6$"),
    ("|$a|b$|\n|-|-|", "|$a|b$"),
  ])
  func keepsFormulas(markdown: String, expected: String) throws { #expect(try sketch(markdown) == expected) }

  @Test(arguments: [
    ("a[^X] [^y]\n[^x]: b\n\n    *c*\n\nd", "a<see x> [^y]{x:b<c>}d"), ("[^a]: b\n[^c]:\n\td", "{a:b}{c:\nd}"),
    ("1) a\n[^b]: c\n2) d", "a{b:c}d"), ("```\n[^a]: b\n> [!c] ^d\n```", "[^a]: b\n> [!c] ^d\n"),
    ("a^[b [c] *d*] e^[f", "a<b [c] <d>> e^[f"), ("a ^b-1\n\nc^d\n\n^e", "a <^b-1>c^d<^e>"),
    ("> [!Tip]- a *b*\n> |c|\n> |-|", "{tip closed:a <b>}|c"), ("> [!a]\n> > [!b|wide]+ c\n> > d", "{a:}{b open:c}d"),
    ("> a\n> [!b]", "a\n[!b]"), ("- > [!a] b", "{a:b}"), ("> [![a](b)](c)", "<link c:<a>>"),
  ])
  func readsFootnotesCalloutsAndBlockIDs(markdown: String, expected: String) throws {
    #expect(try sketch(markdown) == expected)
  }

  @Test(arguments: [
    "https://a.example/~b/__c__/*d*e", "https://a.example/B_(c)", "http://localhost:8080/?a[]=1&b=2#c",
    "https://a.example/@b",
    "https://a.example/Köln,x", "https://a.example//b/../c%20d+e",
  ])
  func linksABareAddress(address: String) throws {
    for (before, after) in [("", ""), ("(see ", ")."), ("", "。a"), ("\"", "\""), ("a:", ", b")] {
      #expect(try sketch(before + address + after) == "\(before)<link \(address):\(address)>\(after)")
    }
    #expect(try sketch("**\(address)** `\(address)`") == "<<link \(address):\(address)>> <\(address)>")
    #expect(try sketch("[\(address)](\(address))") == "<link \(address):\(address)>")
  }

  @Test(arguments: [
    ("_a_b@c.example_, d@e", "<<link mailto:a_b@c.example:a_b@c.example>>, d@e"),
    ("<kbd>a</kbd> <span class=x>b</span> <T> <b>c", "<a> b <T> <c>"), ("<a href='x&amp;y'>a</a>", "<link x&y:a>"),
    ("<details open>\n<summary>a</summary>\n\n*b*\n\n</details>", "{details open:a}<b>"),
    ("<table><tr><td rowspan=2>a<td>b<tr><td>c &lt;</table>", "|a|b||c <"), ("a<ul><li>b<li>c</ul>", "a\n• b\n• c"),
  ])
  func readsMailAndHarmlessHTML(markdown: String, expected: String) throws { #expect(try sketch(markdown) == expected) }

  @Test func linksInFootnotesAndCommentsFollowARename() throws {
    let text =
      "a[^1] %% [[B]] %%\n%%\n- [ ] x\n\n      [b](B.md)\n%%\n![](B.md)\n\n[^1]: b\n\n    [[B]]\n\n> [!tip] [[B]]\n"
    let notebook = try Notebook(texts: ["A.md": text + "$[[B]]$\n", "B.md": "b"])
    try notebook.perform(RenameNote("B.md", to: "C"))
    #expect(try notebook.note(at: "A.md").body == text.replacing("B", with: "C") + "$[[B]]$\n")
  }

  @Test func aCommentHasTagsButNoItemsAndIsInNoTitleOrPreview() throws {
    let note = try readNote(
      "%%a%%\n# T %%b%% <!--c-->\n%%\n- [ ] d #e\n%%\n> [!tip] f[^1] $g #h=1$ ^i\n\n- [ ] j\n\n[^1]: k")
    #expect(note.title == "T" && note.tags == ["e"] && note.checklist.items.map(\.title) == ["j"])
    #expect(note.preview == "f $g #h=1$ j k")
  }

  @Test func linksToHeadingsAndBlocksAreChecked() throws {
    let files = try FileTree([
      "A.md": "[[B#At 10 30]] [a](B.md#at-1030) [[B#^c]] [[B#^d]] [[B#E]]", "B.md": "## At 10:30\nb ^c\n%%\n# E\n%%",
    ])
    #expect(
      try files.brokenLinks() == [
        "A.md links to B#^d, but B.md has no such block", "A.md links to B#E, but B.md has no such heading",
      ])
  }

  @Test(arguments: [" %%x\n\ny%%", "\n  %%\nx\n%%", " $$x\ny$$"])
  func anItemIsRemovedWithAllOfItsCommentOrFormula(rest: String) throws {
    let text = "- [ ] a\n- [ ] bee\(rest)\n\nc\n"
    #expect(try edited(text) { RemoveItems([try $0.item("bee")], from: "A.md") } == "- [ ] a\n\nc\n")
  }

  @Test func aRenameKeepsTheCommentInAHeading() throws {
    let notebook = try Notebook(texts: ["A.md": "# A %%b\nc%% ^d\ne\n"])
    try notebook.perform(RenameNote("A.md", to: "F"))
    #expect(try notebook.note(at: "F.md").body == "# F %%b\nc%% ^d\ne\n")
  }

  @Test(arguments: [
    ("slow ramp", "Use a **slow** ramp."), ("slow, then", "A [slow](Kiln.md), then"),
    ("the oven door", "the [[Kiln|oven]] door"),
    ("snake_case", "snake\\_case"), ("unbelievable", "un*believ*able"), ("R&D", "R&amp;D"),
    ("very hot day", "very ==hot== day"),
    ("press Esc twice", "press <kbd>Esc</kbd> twice"), ("run ls now", "run `ls` now"), ("*a* b", "\\*a\\* b"),
    ("**slow** ramp", "a **slow** ramp"), ("été chaud", "é**té**\nchaud"),
  ])
  func aPhraseIsFoundAcrossMarkup(phrase: String, text: String) throws {
    let notebook = try Notebook(texts: ["a.md": text, "b.md": "*slow*\n\nramp"])
    let found = try notebook.search(.phrase(phrase))
    #expect(
      found.map(\.note.path) == ["a.md"] && found.flatMap { r in r.highlights.map { r.snippet[$0] } } == [phrase[...]])
    #expect(try notebook.paths("-\"\(phrase)\"") == ["b.md"])
  }

  @Test(arguments: [
    ("js", "if (a.if) 'b\\'' // c\n1.5", "keyword:if string:'b\\'' comment:// c number:1.5"),
    ("YAML", "a-b: it's http://c # d", "name:a-b comment:# d"), ("diff", "+a\n b\n-c", "added:+a\n removed:-c"),
    ("html", "<a b=\"c\">\"d\"<!-- e", "name:<a string:\"c\" name:> comment:<!-- e"), ("mermaid", "if 1", ""),
  ])
  func coloursCode(language: String, code: String, expected: String) {
    let parts = CodeColouring.parts(of: Bytes(code.utf8), language: language)
    #expect(parts.flatMap(\.bytes) == Bytes(code.utf8))
    #expect(
      parts.compactMap { part in part.role.map { "\($0):\(String(utf8: part.bytes))" } }.joined(separator: " ")
        == expected)
  }

  @Test func deepNestingIsRefusedByName() {
    #expect(errorCode { try sketch(String(repeating: ">", count: 5000) + " a") } == .limitExceeded)
  }

  @Test func escapedTextReadsAsItself() throws {
    var random = SeededGenerator(seed: 1)
    let parts = [
      "a", "1", ".", " ", "*", "_", "`", "[", "]", "(", ")", "<b>", "&amp;", "#", "-", "\\", "~", ">", "!", "%", "$",
      "^",
    ]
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
