@Suite struct TranscoderTests {
  @Test func aLetterThatCouldTakeAnAccentIsNotLostAtTheEnd() throws {
    let hebrew = try #require(Transcoder(from: "CP1255"))
    #expect(hebrew.convert([0xF9, 0xEC, 0xE5, 0xED, 0x20, 0xE0]) == (Bytes("שלום א".utf8), true))
    #expect(hebrew.convert([0xE1]) == (Bytes("ב".utf8), true))
  }

  @Test func nonsenseIsReplacedAndTheRestIsRead() throws {
    let japanese = try #require(Transcoder(from: "CP932"))
    let word: Bytes = [0x93, 0x56, 0x8B, 0x43]
    let result = japanese.convert(Bytes(repeatElement(word, count: 5000).joined()) + [0xFF] + word)
    #expect(result == (Bytes((String(repeating: "天気", count: 5000) + "\u{FFFD}天気").utf8), false))
    #expect(Transcoder(from: "no-such-set") == nil)
  }
}
