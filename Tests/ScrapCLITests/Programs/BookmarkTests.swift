import Testing

@Suite struct BookmarkTests {
  let machine: Machine
  let server: LoopbackServer

  init() throws {
    machine = try Machine()
    server = try LoopbackServer([
      "/old": .redirect(to: "/ferries"),
      "/ferries": .page(
        #"<title>Ferry times</title><meta name="description" content="Every hour."><meta property="og:image" content="/boat.png">"#
      ),
      "/boat.png": .init([0x89] + "PNG\r\n\u{1A}\n".utf8 + [0, 0, 0, 0], headers: ["Content-Type: image/png"]),
      "/short": .redirect(to: "/ferries"),
      "/heavy": .page(#"<title>Heavy</title><meta property="og:image" content="/slow">"#),
      "/slow": .init(raw: [], stalls: true),
    ])
  }

  @Test func aPageAndItsPictureAreOneStep() throws {
    #expect(try machine.output("trip bookmark \(server.url)/old") == "Step 1: Bookmark \"Ferry times\" (2 files)\n")
    let text = try machine.text("Ferry times.md")
    #expect(text.contains("Every hour.") && text.contains(server.url + "/ferries") && text.contains("attachments/"))
    #expect(try machine.output("trip undo >/dev/null && find Trip.scrap -name '*.md' -o -name '*.png'") == "")
  }

  @Test func aFailedFetchKeepsTheBookmarkAndSaysWhy() throws {
    let result = try machine.run("trip bookmark \(server.url)/missing Lost page")
    #expect(result.status == 0 && result.errors.contains("404"))
    #expect(try machine.text("Lost page.md").contains("/missing"))
  }

  @Test func anInterruptedFetchKeepsTheBookmarkAndThePrompt() throws {
    let terminal = try machine.terminal()
    try terminal.enter("bookmark \(server.url)/slow Slow page", prompt: "Fetching the page")
    try terminal.send("\u{3}")
    try terminal.wait(for: "without the page: interrupted")
    try terminal.wait(for: "Trip/Slow page> ")
    #expect(try machine.text("Slow page.md").contains("/slow"))
  }

  @Test func aKnownAddressIsPointedOutAndNotFetched() throws {
    try machine.expect(
      #"""
      $ printf 'https://example.com/a First\n\nSecond https://example.com/b\n' | trip bookmark --offline -
      Step 1: Bookmark 2 links
      $ trip bookmark --offline http://EXAMPLE.com/a/
      Nothing changed.
      ! http://EXAMPLE.com/a/ is already bookmarked, in First.md
      """#)
    try machine.output("trip bookmark --offline \(server.url)/old && trip bookmark \(server.url)/old")
    #expect(server.requests.isEmpty)
  }

  @Test func aFolderAndTagsAreGivenInTheSameStep() throws {
    try machine.expect(
      """
      $ trip bookmark --offline --in Read/Later --tag sea --tag boats https://a.example/p?id=1 First
      Step 1: Bookmark "First"
      $ trip bookmark --offline --tag ferry 'https://a.example/p/?utm_source=mail&id=1&fbclid=x'
      Step 2: Tag First with "ferry"
      ! https://a.example/p/?utm_source=mail&id=1&fbclid=x is already bookmarked, in Read/Later/First.md
      $ trip bookmark --offline https://a.example/p?id=2 Second
      Step 3: Bookmark "Second"
      """)
    #expect(try machine.text("Read/Later/First.md").contains("tags: [sea, boats, ferry]\n"))
    #expect(try machine.run("trip bookmark --in attachments \(server.url)/ferries").status == 1)
    #expect(try machine.run("trip bookmark --tag '' \(server.url)/ferries").status == 1 && server.requests.isEmpty)
  }

  @Test func aPageThatHangsDoesNotHoldUpTheOthers() throws {
    try machine.scratch.write(["slow", "slow?2", "ferries"].map { "\(server.url)/\($0)\n" }.joined(), to: "list")
    let terminal = try machine.terminal(
      ["sh", "-c", "exec scrap-repl Trip.scrap bookmark - <list"], until: "page: \(server.url)/ferries")
    try terminal.send("\u{3}")
    try terminal.wait(for: "/slow without the page: interrupted")
    #expect(try terminal.exitStatus() == 0)
    #expect(try machine.output("ls Trip.scrap/*.md").split(separator: "\n").count == 3)
  }

  @Test func aKnownAddressOpensItsBookmark() throws {
    try machine.output("trip bookmark \(server.url)/ferries")
    let output = try machine.output("printf 'new Other\\nbookmark --json \(server.url)/old\\ntag sea\\n' | trip")
    #expect(
      output.contains(#""existing":["Ferry times.md"]"#) && output.hasSuffix("Step 3: Tag Ferry times with \"sea\"\n"))
  }

  @Test func whereARedirectLedIsKnownToo() throws {
    try machine.output("trip bookmark \(server.url)/old")
    #expect(try machine.output("trip bookmark \(server.url)/ferries") == "Nothing changed.\n")
    let result = try machine.run("trip bookmark \(server.url)/short")
    #expect(result.output.hasPrefix("Step 2") && result.errors.contains("leads to the same page as Ferry times.md"))
  }

  @Test func anInterruptedPictureKeepsTheTitle() throws {
    let terminal = try machine.terminal()
    try terminal.enter("bookmark \(server.url)/heavy", prompt: "Fetching its picture")
    try terminal.send("\u{3}")
    try terminal.wait(for: "Trip/Heavy> ")
  }

  @Test func linesWithoutAnAddressAreSkippedByNumber() throws {
    try machine.expect(
      #"""
      $ printf '\n# my list\n- [Foo](https://a.example/3)\n' | trip bookmark --offline -
      Step 1: Bookmark "Foo"
      ! Skipped line 2 of the input, which has no address
      $ trip bookmark --offline '<https://a.example/4>' 2>&1 | head -n 1
      error: "<https://a.example/4>" is not an address
      """#)
  }
}
