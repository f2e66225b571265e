import TestSupport
import Testing

@testable import ScrapInterchange

struct WebPageTests {
  typealias Reply = LoopbackServer.Reply
  private let gif = Reply("GIF89a picture".utf8, headers: ["Content-Type: image/png"])

  private func fetch(_ reply: Reply, others: [String: Reply] = [:]) throws -> WebPage {
    let server = try LoopbackServer(others.merging(["/": reply]) { $1 })
    defer { withExtendedLifetime(server) {} }
    return try WebPage.fetch(server.url + "/")
  }

  private func failure(_ body: () throws -> Any) -> String {
    #expect(throws: ScrapError.self) { try body() }?.description ?? ""
  }

  @Test func aPageGivesItsTitleAddressDescriptionAndPicture() throws {
    let html = """
      <title>Plain</title><meta name=description content=Plain><meta property="og:title" content="Night &amp; day">
      <meta property="og:description" content=" By\ntrain "><meta property="og:image" content="../cover.png?a=1&amp;b">
      """
    let server = try LoopbackServer([
      "/short": .redirect(to: "a/b/page"), "/a/b/page": .page(html), "/a/cover.png?a=1&b": gif,
    ])
    let page = try WebPage.fetch(server.url + "/short")
    #expect(page.url == server.url + "/a/b/page")
    #expect(page.title == "Night & day" && page.summary == "By train")
    #expect(page.picture?.name == "preview.gif")
    #expect(try page.picture?.content.bytes() == Bytes("GIF89a picture".utf8))
  }

  @Test func plainTagsServeWithoutOpenGraph() throws {
    let page = try fetch(
      .page("<svg><title>Icon</title></svg><TITLE>\n A\u{9B}b </TITLE><meta name=Description content=c>"))
    #expect(page.title == "A b" && page.summary == "c" && page.picture == nil)
  }

  @Test func theCharacterSetComesFromTheHeaderOrThePage() throws {
    let title = Bytes("<title>".utf8) + [0x93, 0x56, 0x8B, 0x43] + "</title>".utf8
    #expect(try fetch(Reply("<meta charset=shift_jis>".utf8 + title)).title == "天気")
    #expect(try fetch(Reply(title, headers: ["content-type: text/html; charset=\"Shift_JIS\""])).title == "天気")
  }

  @Test(arguments: [
    ("<title>Vec<T> & <!-- b --></title>", "Vec<T> & <!-- b -->"),
    ("<title>&#147;a&#148; &lbrack;b&rbrack; &copy c</title>", "“a” [b] © c"),
    ("<script charset=koi8-r>'<title>No</title>'</script><title>é</title><title>No</title>", "é"),
    ("<!-- <meta charset=latin1> --><template><title>No</title></template><p><title>é</title>", "é"),
    ("<meta name=a content='charset=koi8-r'><meta charset=nonsense><meta charset=utf-16><title>é", "é"),
    ("<title>Aborts</title><table><math><td><mi><select></table>", "Aborts"),
  ])
  func theTitleIsWhatABrowserShows(html: String, title: String) throws {
    #expect(try fetch(.page(html)).title == title)
  }

  @Test func aPageThatIsTooSlowToParseStillGivesItsTitle() throws {
    #expect(try fetch(.page("<title>Deep</title>" + String(repeating: "<div>      ", count: 150_000))).title == "Deep")
  }

  @Test func oneBadByteSpoilsNoOtherLetter() throws {
    #expect(try fetch(Reply("<meta charset=UTF-8><title>Café</title>".utf8 + [0xFF])).title == "Café")
  }

  @Test func aPageOverTheLimitStillGivesItsTitle() throws {
    var reply = Reply("<title>Long</title><!--".utf8 + Bytes(repeating: 32, count: 3 << 20))
    reply.stalls = true
    let page = try fetch(.redirect(to: "/long"), others: ["/long": reply])
    #expect(page.title == "Long" && page.url.hasSuffix("/long"))
  }

  @Test func whatIsNotHTMLHasNoTitle() throws {
    #expect(try fetch(Reply("<title>No</title>".utf8, headers: ["Content-Type: application/pdf"])).title == nil)
  }

  @Test(arguments: ["/gone", "/svg", "/huge", "/cut"]) func aBadPictureDoesNotFailThePage(path: String) throws {
    let others = [
      "/svg": Reply("<svg/>".utf8, headers: ["Content-Type: image/png"]),
      "/huge": Reply(raw: gif.bytes + Bytes(repeating: 0, count: 9 << 20)),
      "/cut": Reply("GIF89a".utf8, headers: ["Content-Length: 100"]),
    ]
    let page = try fetch(.page("<title>A</title><meta property=og:image content=\(path)>"), others: others)
    #expect(page.title == "A" && page.picture == nil)
  }

  @Test func localFilesAreNeverRead() throws {
    let scratch = try Scratch()
    let file = "file://" + (try scratch.write("GIF89a", to: "a.gif"))
    #expect(failure { try WebPage.fetch(file) }.contains("only http"))
    #expect(failure { try WebPage.fetch("--version") }.contains("only http"))
    #expect(failure { try fetch(.redirect(to: file)) }.contains("not http or https"))
    #expect(try fetch(.page("<meta property=og:image content=\(file)>")).picture == nil)
    withExtendedLifetime(scratch) {}
  }

  @Test func bracketsAndSpacesAreJustPartOfTheAddress() throws {
    let server = try LoopbackServer(["/a%20[1-3]": .page("<title>One</title>")])
    #expect(try WebPage.fetch(server.url + "/a [1-3]").title == "One")
    #expect(server.requests.count == 1)
  }

  @Test func failuresSayWhy() {
    #expect(failure { try fetch(.redirect(to: "/gone")) }.contains("no such page (HTTP 404)"))
    #expect(failure { try fetch(.redirect(to: "/")) }.contains("redirects more than 10 times"))
    #expect(failure { try fetch(Reply(raw: [])) }.contains("broke off"))
    #expect(failure { try fetch(Reply(raw: Bytes("hello\n".utf8))) }.contains("not HTTP"))
  }

  @Test func aSilentServerMeetsTheTimeLimitOrAnInterruption() throws {
    let server = try LoopbackServer(["/": Reply(raw: [], stalls: true)])
    var options = FileOptions()
    let curl = Curl(options: options, timeLimit: .milliseconds(100))
    #expect(failure { try WebPage(server.url, curl: curl) }.contains("no answer"))
    options.onProgress = { _ in throw CancellationError() }
    #expect(throws: CancellationError.self) { try WebPage.fetch(server.url, options: options) }
  }

  @Test(.needsChromium) func aScreenshotIsAPictureOfThePage() throws {
    let server = try LoopbackServer(["/": .page("<h1>Hello</h1><img src=/seen>")])
    let picture = try WebPage.screenshot(server.url, browser: .offline()).bytes()
    #expect(picture[16..<24] == [0, 0, 5, 0, 0, 0, 3, 32], "1280 by 800")
    #expect(server.requests.contains("/seen"))
    #expect(failure { try WebPage.screenshot(server.url + "/gone", browser: .offline()) }.contains("404"))
  }
}
