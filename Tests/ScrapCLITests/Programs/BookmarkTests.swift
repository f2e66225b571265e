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
}
