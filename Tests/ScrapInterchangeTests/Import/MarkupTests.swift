@testable import ScrapInterchange

struct MarkupTests {
  private func root(_ events: [Markup.Event]) -> MarkupNode { MarkupNode(events, limits: Limits()) }

  @Test func aPageIsReadInTheCharacterSetThatItNames() throws {
    let page = Array("<meta charset=windows-1251><title>".utf8) + [0xC4, 0xE0] + "</title>".utf8
    #expect(try root(Markup.html(page, file: "a")).text == "Да")
    #expect(try root(Markup.html(page, charset: "ISO-8859-1", file: "a")).text == "Äà")
    #expect(try root(Markup.html([0xFF, 0xFE, 0x14, 0x04], charset: "koi8-r", file: "a")).text == "Д")
  }

  @Test func namesAreLoweredAndEntitiesResolved() throws {
    let link = Markup.Event.start(.init(name: "a", attributes: ["href": "?a&b"]))
    #expect(try Markup.html("<A HREF='?a&amp;b'>&eacute;", file: "a").contains([link, .text("é"), .end("a")]))
    let xhtml = "<!DOCTYPE a SYSTEM 'absent.dtd'><a href='?a&amp;b'>&eacute;</a>"
    #expect(try Markup.xml(xhtml, file: "a") == [link, .text("é"), .end("a")])
  }

  @Test func declaredEntitiesAreNeverExpanded() throws {
    let scratch = try Scratch()
    let file = try scratch.write("private", to: "other.txt")
    let text = "<!DOCTYPE a SYSTEM 'absent.dtd' [<!ENTITY f SYSTEM '\(file)'><!ENTITY i 'inner'>]><a>1&f;&i;2</a>"
    #expect(try root(Markup.xml(text, file: "a")).text == "12")
  }

  @Test func deepNestingKeepsItsTextUpToABound() throws {
    #expect(try root(Markup.html(String(repeating: "<div>", count: 1000) + "deep", file: "a")).text == "deep")
    #expect(throws: ScrapError.self) { try Markup.xml(String(repeating: "<div>", count: 100_000), file: "a") }
  }
}
