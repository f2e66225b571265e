struct TextTests {
  static let encodings = [
    TextEncoding(.utf8), .init(.utf8, hasByteOrderMark: true), .init(.windows1252), .init(.utf16LittleEndian),
    .init(.utf16BigEndian), .init(.utf16LittleEndian, hasByteOrderMark: true),
    .init(.utf16BigEndian, hasByteOrderMark: true),
  ]

  @Test(arguments: encodings) func anEditKeepsTheEncoding(encoding: TextEncoding) throws {
    var files = FileTree()
    try files.write(FileContent(#require(encoding.encode(Bytes("café €\r\n".utf8)))), to: "A.txt")
    #expect(try Note(at: "A.txt", in: files).title == "café €")
    try AppendText("thé", to: ["A.txt"]).perform(on: &files)
    #expect(try files.bytes(at: "A.txt") == encoding.encode(Bytes("café €\r\nthé\r\n".utf8)))
  }

  @Test func windows1252BecomesUTF8WhenItMust() throws {
    var files = FileTree()
    try files.write(FileContent([0xE9, 10]), to: "A.md")
    try AppendText("ж", to: ["A.md"]).perform(on: &files)
    #expect(try files.text(at: "A.md") == "é\nж\n")
  }

  /// "Привет" in Windows-1251, and "日本語" in Shift-JIS.
  @Test(arguments: [[0xCF, 0xF0, 0xE8, 0xE2, 0xE5, 0xF2, 10], [0x93, 0xFA, 0x96, 0x7B, 0x8C, 0xEA, 10]] as [Bytes])
  func anotherCodePageIsNeverConverted(file: Bytes) throws {
    var files = FileTree()
    try files.write(FileContent(file), to: "A.md")
    #expect(errorCode { try AppendText("ж", to: ["A.md"]).perform(on: &files) } == .invalid)
    try AppendText("a", to: ["A.md"]).perform(on: &files)
    #expect(try files.bytes(at: "A.md") == file + [97, 10])
  }

  @Test func westernPunctuationIsNoOtherScript() throws {
    let file = try #require(TextEncoding(.windows1252).encode(Bytes("«\u{A0}créé\u{A0}» “café…” ação".utf8)))
    var files = FileTree()
    try files.write(FileContent(file), to: "A.md")
    try AppendText("ж", to: ["A.md"]).perform(on: &files)
    #expect(try files.text(at: "A.md") == TextEncoding.text(of: file) + "\nж\n")
  }

  @Test func damagedTextIsNeverMadeWorse() throws {
    var files = FileTree()
    let stray = Bytes("été\n\n".utf8) + [0xFF, 10]
    try files.write(FileContent(stray), to: "A.md")
    var note = try Note(at: "A.md", in: files)
    note.body = "hiver " + note.body
    try SaveNote(note).perform(on: &files)
    #expect(try files.bytes(at: "A.md") == Bytes("hiver ".utf8) + stray)
    try files.write(FileContent([0xFF, 0xFE, 0, 0xD8, 65, 0]), to: "A.md")
    #expect(errorCode { try AppendText("a", to: ["A.md"]).perform(on: &files) } == .invalid)
  }

  @Test func foldingDropsCaseAndAccents() {
    #expect(
      String(utf8: Folding.fold(Bytes("Crème ŁÓDŹ Straße МОЛОКО ﬁn 图书".utf8))) == "creme lodz strasse молоко fin 图书")
    #expect(Folding.fold(Bytes("が".utf8)) != Folding.fold(Bytes("か".utf8)))
    #expect(Folding.foldWithOffsets(Bytes("aÉßb".utf8)).offsets == [0, 1, 3, 3, 5, 6])
    #expect(Array(Folding.key("CAFE\u{301}").utf8) == Array("caf\u{E9}".utf8))
  }

  @Test(arguments: [
    ("Q1/Q2: costs?", "Q1-Q2 costs"), ("Wait...", "Wait"), ("Aux", "Aux_"), ("nul.txt", "nul_.txt"),
    (".hidden", "hidden"),
    ("C# [draft]\n2", "C draft 2"), ("???", "Untitled"),
  ])
  func stemsArePortable(title: String, stem: String) { #expect(PortableName.stem(for: title) == stem) }

  @Test func anEditNeverMakesANoteWithZeroBytesReadAsUTF16() throws {
    // Its odd length is all that keeps this from looking like UTF-16, and the front matter makes it even.
    var files = try FileTree(["A.md": "a\0bbb\0c"])
    try TagNotes(["A.md"], with: ["tagged"]).perform(on: &files)
    let note = try Note(at: "A.md", in: files)
    #expect(note.tags == ["tagged"] && note.body == "a\0bbb\0c")
    #expect(try files.bytes(at: "A.md").starts(with: [0xEF, 0xBB, 0xBF]))
  }
}
