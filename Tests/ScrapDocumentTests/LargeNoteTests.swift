@Suite struct LargeNoteTests {
  @Test func aNoteOfOver32MiBComesBackAfterAnotherProgramOverwroteIt() throws {
    let scratch = try Scratch()
    var options = Document.Options()
    options.cacheFolder = scratch["cache"]
    let document = try Document(at: scratch["Doc"], options: options)
    let text = Bytes(repeating: UInt8(ascii: "a"), count: 33 << 20)
    try scratch.write(text, to: "Doc/Log.md")
    try document.refresh()
    try scratch.write("wrecked\n", to: "Doc/Log.md")
    try document.refresh()
    try document.revert(#require(document.history().steps.first).id)
    #expect(try Digest(of: scratch.bytes("Doc/Log.md")) == Digest(of: text))
  }
}
