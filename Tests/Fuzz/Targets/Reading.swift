@testable import ScrapCLI
@testable import ScrapInterchange
@testable import ScrapNotes

extension FuzzTarget {
  static let reading = [markdown, code, webPage]

  /// A note on its way to a terminal and to a page.
  private static let markdown = FuzzTarget(
    "markdown",
    texts: [
      "# A ==b== ^[c [d]]\n\n> [!tip]- e\n> f[^g] $h$ %% qzq %% ^i\n\n[^g]: j\n    k\n\n$$\nl\n$$\n"
        + "![[A#^i]] ![[B]] [[B|*m*]]"
    ],
    [
      "<details open><summary>a</summary>\n\n<table><tr><td colspan=2><b>b<img src='attachments/a b.png' width=3>"
        + "</table>\n</details>\n<ol start=2><li><a href='https://c.example/\"' title=d>e</a><kbd>f<script>g<!-- h -->"
    ],
    ["- [-] a www.b.example c@d.example\n\n|a|b|\n|:-|-:|\n|[[B\\|c]]|![d\\|9](e)|\n\n```js\nif (\"x\")\n```\n%%\nqzq"]
  ) { input in
    _ = MarkdownRenderer.lines(input, width: 20)
    let files = try notebook(input)
    let view = try ReadingView(of: files, resolver: LinkResolver(in: files), attachmentFolder: "files")
    let html = try Bytes(view.html(of: "A.md").utf8)
    try checkTags(in: html)

    let note = try files.noteText(at: "A.md")
    _ = note.comments
    var shown = note.bytes
    for comment in MarkdownSource(shown, from: note.frontMatter.bodyStart, limits: options.limits).comments.reversed() {
      shown.removeSubrange(comment)
    }
    try check(!html.holds("qzq") || shown.holds("q"), "no comment is shown")
  }

  private static let tags = Set(
    """
    a aside audio blockquote br code del details div em figure h1 h2 h3 h4 h5 h6 hr img input kbd li mark ol p pre samp \
    section small span strong sub summary sup table td th tr u ul video
    """.split(separator: " "))
  private static let attributes = Set(
    "alt aria-label checked class controls data-mark dir disabled href id open src start title type width"
      .split(separator: " "))

  private static func checkTags(in html: Bytes) throws {
    var open: [Substring] = []
    for piece in html.split(separator: UInt8(ascii: "<")) {
      // Values lie between quotes, and so are every second part.
      let parts = piece.prefix { $0 != UInt8(ascii: ">") }
        .split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false).map { String(utf8: $0) }
      let names: [Substring] = stride(from: 0, to: parts.count, by: 2).flatMap { index in
        parts[index].split { $0 == " " || $0 == "=" }
      }
      guard let name = names.first, name.first != "/" else {
        try check(names.first?.dropFirst() == open.popLast(), "tags are closed in order")
        continue
      }
      try check(tags.contains(name) && attributes.isSuperset(of: names.dropFirst()), "text makes no tag: \(names)")
      if !["br", "hr", "img", "input"].contains(name) { open.append(name) }
      for index in stride(from: 1, to: parts.count, by: 2) {
        let (key, value) = (parts[index - 1], parts[index])
        let hasScheme = value.utf8.prefix { !$0.isOne(of: "/?#") }.contains(UInt8(ascii: ":"))
        if key.hasSuffix(" href=") { try check(!hasScheme || value.safeAddress != nil, "no address runs code") }
        if key.hasSuffix(" src=") { try check(!hasScheme && !value.hasPrefix("//"), "nothing loads from elsewhere") }
      }
    }
    try check(open.isEmpty, "every tag is closed")
  }

  private static let code = FuzzTarget(
    "code", texts: ["swift", "let a = \"b\\\"\" /* c */ 0x1 // d"], ["html", "<a b='c'><!-- d -->"],
    ["yaml", "a: 'b' # c"], ["diff", "+a\n-b"], ["python", "def a(): '''b'''"]
  ) { input in
    let parts = CodeColouring.parts(of: input.fields(2)[1], language: String(utf8: input.fields(2)[0]))
    try check(parts.flatMap(\.bytes) == input.fields(2)[1], "the parts are the code")
  }

  /// What curl printed. Nothing is fetched.
  private static let webPage = FuzzTarget(
    "web-page",
    texts: [
      "HTTP/1.1 301\r\nLocation: ../b\r\n\r\nHTTP/2 200\r\nContent-Type: text/html\r\n\r\n<meta charset=cp1251>"
        + "<base href=/c/><title>A &eacute;</title><meta property=og:image content=d><meta name=description content=e>"
    ]
  ) { input in
    guard let response = Response(input, from: "https://a.example/a/"), response.isHTML else { return }
    let head = PageHead(response)
    _ = head.pictureURL
    let scalars = [head.title, head.description].compactMap(\.self).flatMap(\.unicodeScalars)
    try check(!scalars.contains { $0.properties.generalCategory == .control }, "a title is one line of text")
  }
}
