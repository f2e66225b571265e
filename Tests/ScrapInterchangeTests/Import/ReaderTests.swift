@testable import ScrapInterchange

struct ReaderTests {
  @Test(arguments: [
    "1700000000", "1700000000000", "1700000000000000", "1,700,000,000", "1700000000,0", "20231114T221320Z",
    "2023-11-14 22:13:20", "14/Nov/2023:23:13:20 +0100", "Tue, 14 Nov 2023 22:13:20 GMT", "14.11.2023 22:13:20",
    "November 14th, 2023 at 10:13:20 PM", "11/14/23 10:13:20 pm", "2023/11/14 22:13:20", "45244.925926",
  ])
  func aDateIsReadHoweverItIsSpelled(text: String) { #expect(DateReader().date(text)?.unixSeconds == 1_700_000_000) }

  @Test func dayAndMonthAreNeverGuessed() {
    #expect(DateReader().isAmbiguous("01/02/2024"))
    #expect(DateReader(samples: ["13/02/2024"]).date("01/02/2024")?.iso8601 == "2024-02-01T00:00:00Z")
    #expect(DateReader(samples: ["02/13/2024"]).date("01/02/2024")?.iso8601 == "2024-01-02T00:00:00Z")
    #expect(
      ["soon", "31/02/2024", "nan", "1e400", "14 Nov 2023 10:00 PST"].allSatisfy { DateReader().date($0) == nil })
  }

  @Test func base64MayBeCutAnywhere() {
    let text = Array("U2Ny\r\nYXAhIQ==".utf8)
    for cut in 0...text.count {
      var decoder = Base64Decoder()
      #expect(String(utf8: decoder.decode(text[..<cut]) + decoder.decode(text[cut...])) == "Scrap!!")
      #expect(decoder.isValid)
    }
  }

  @Test(arguments: ["U2NyYQ": true, "U2NyYR==": true, "U2NyY": false, "U2*NyYQ==": false, "U2é": false])
  func base64NeedsWholeBytesButNoPadding(text: String, isValid: Bool) {
    var decoder = Base64Decoder()
    _ = decoder.decode(ArraySlice(text.utf8))
    #expect(decoder.isValid == isValid)
  }

  @Test func trailingCommasAreLetThrough() throws {
    let json = try LooseJSON(Array(#"{"a": ["b,]", 1 , ], }"#.utf8), file: "", limits: Limits())
    #expect(json["a"] == .array([.text("b,]"), .integer(1)]))
  }

  @Test func brokenJSONNeverTraps() {
    let pieces = ["0", "1", "x", "e", ".", "+", "-", "Infinity", "NaN", "N", "'", "\"", "\\", "u", "/", "*", ",", "\n"]
    for first in pieces {
      for second in pieces {
        for third in pieces {
          let value = first + second + third
          for text in [value, "[\(value)]"] { _ = try? LooseJSON(Array(text.utf8), file: "", limits: Limits()) }
        }
      }
    }
  }

  @Test func anExportMayBeCutAnywhere() throws {
    let padding = String(repeating: "text ", count: 100)
    let note = SampleExport.note("A", padding, SampleExport.resource("a.png"))
    let bytes = Array(SampleExport.enex(note, note).utf8)
    for size in [1, 7, 255, 256, 257, 5000] {
      var (splitter, spool, notes) = (ENEXSplitter(limits: Limits()), Spool(), [ENEXSplitter.RawNote]())
      for start in stride(from: 0, to: bytes.count, by: size) {
        notes += try splitter.split(bytes[start...].prefix(size), isLast: start + size >= bytes.count, spool: &spool)
      }
      #expect(notes.map { String(utf8: $0.content).containsBytes(padding) } == [true, true])
      #expect(try notes.flatMap(\.resources).map { try $0.content?.bytes() } == [Array("map".utf8), Array("map".utf8)])
    }
  }
}
