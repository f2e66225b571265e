@Suite struct OpeningTests {
  @Test func aMissingDocumentIsMadeUnlessThatIsTurnedOff() throws {
    let scratch = try Scratch()
    var options = Document.Options()
    options.createsIfMissing = false
    let error = #expect(throws: ScrapError.self) { try Document(at: scratch["Deck"], options: options) }
    #expect(try error?.code == .notFound && Disk.names(in: scratch.root) == [])
    #expect(try Document(at: scratch["Deck"]).read { try $0.paths(in: "cards") } == [])
    #expect(try Document(at: scratch["Deck"], options: options).manifest.type == "document")
  }

  @Test func anotherTypeThanTheOneNamedIsRefused() throws {
    let scratch = try Scratch()
    try Document(at: scratch["Deck"], type: "cards").perform("Add") { try $0.write("a", to: "cards/verbs/a") }
    #expect(throws: ScrapError.self) { try Document(at: scratch["Deck"], type: "notebook") }
    let paths = try Document(at: scratch["Deck"]).read { try $0.paths(in: "cards", recursively: true) }
    #expect(paths == ["cards/verbs", "cards/verbs/a"])
  }
}
