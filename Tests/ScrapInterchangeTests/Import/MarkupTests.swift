@testable import ScrapInterchange

struct MarkupTests {
  private func root(_ events: [Markup.Event]) -> MarkupNode { MarkupNode(events, limits: Limits()) }

  @Test func aPageIsReadInTheCharacterSetThatItNames() throws {
    let page = Array("<!-- charset=koi8-r --><meta charset=windows-1251><title>".utf8) + [0xC4, 0xE0]
    #expect(Charset.named(inPage: page) == "windows-1251")
    #expect(Charset.named(inPage: Bytes("<?xml version='1.0' encoding='KOI8-R'?><p>".utf8)) == "koi8-r")
    #expect(Charset.named(inPage: Bytes("<a href='?charset=latin1'>".utf8)) == nil)
  }

  @Test func referencesMeanWhatTheyDoInABrowser() throws {
    let markup = "<a href='caf&eacute;?a&amp;copy=1' title='&lpar;&#146;&notit;'>&vert;&#128;&amp;lt;&lt;b></a>"
    let link = Markup.Element(name: "a", attributes: ["href": "café?a&copy=1", "title": "(’&notit;"])
    let events: [Markup.Event] = [.start(link), .text("|€&lt;<b>"), .end("a")]
    #expect(try Markup.xml(markup, file: "a") == events)
    #expect(try Markup.html(markup, file: "a").contains(events))
    #expect(try root(Markup.xml("<a><![CDATA[&eacute;]]>&eacute;</a>", file: "a")).text == "&eacute;é")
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
    #expect(try root(Markup.xml(text, file: "a")).text == "1&f;&i;2")
  }

  @Test func deepNestingKeepsItsTextUpToABound() throws {
    #expect(try root(Markup.html(String(repeating: "<div>", count: 1000) + "deep", file: "a")).text == "deep")
    #expect(throws: ScrapError.self) { try Markup.xml(String(repeating: "<div>", count: 100_000), file: "a") }
  }
}
