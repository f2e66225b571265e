import ScrapFiles

@testable import ScrapHistory

@Suite struct SyntaxTests {
  private func isWellFormed(_ yaml: String) -> Bool? {
    TextFile(Bytes("---\n\(yaml)\n---\n".utf8)).flatMap { FrontMatterSyntax($0.lines) }?.isWellFormed
  }

  @Test(arguments: [
    "a: 1 # why\nurl: https://x.org/#b", "a:\n- b\n- c: 1\n  d: 2\ne:\n  a: 'it''s'",
    "a: |\n  b: c: [\n   d\ne: f\n  g",
    "a: [b, \"c]\",\n  {d: 1}]", "a: &b c\nd: *b",
  ]) func acceptsFrontMatter(yaml: String) { #expect(isWellFormed(yaml) == true) }

  @Test(arguments: [
    "a: 1\n\"a\": 2", "a:\n  b: 1\n  b: 2", "a: {b: 1, b: 2}", "a: 1\n  b: 2", "a:\n  - b\n  c: 1", "a: b: c", "a: [b",
    "a: \"b\" c", "a: *b", "  a: 1\nb: 2", "a: [b\n c: d]",
  ]) func refusesBrokenFrontMatter(yaml: String) { #expect(isWellFormed(yaml) == false) }

  @Test func checksXML() {
    let sound: String = "<?xml?><!DOCTYPE a [<!ENTITY b 'c'>]><!-- < --><a b = '>' c=\"\"><d/><![CDATA[<]]></a >\n"
    #expect(XMLSyntax.accepts(Text(sound.utf8)))
    for broken in ["<a b='1' b='2'/>", "<a><b></a></b>", "<a/><a/>", "<a>", "</a>", "<a/>b", "<a b/>", ""] {
      #expect(!XMLSyntax.accepts(Text(broken.utf8)), "\(broken)")
    }
  }

  @Test(arguments: [
    "[1,]", "[,]", "[1 2]", "{\"a\"}", "{\"a\":1,}", "[01]", "[1.]", "[\"\\x\"]", "[}", "[] []", "[", "1",
  ])
  func refusesBrokenJSON(text: String) { #expect(!JSONTree.accepts(Text(text.utf8))) }
}
