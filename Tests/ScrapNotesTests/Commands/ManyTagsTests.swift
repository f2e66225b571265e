@Suite struct ManyTagsTests {
  /// Comparing each tag with each name would take minutes.
  @Test func thousandsOfTagsGoAtOnceWithThoseNestedInThem() throws {
    let names: [String] = (0..<20_000).map { "t\($0)" }
    var files = try FileTree(["A.md": names.map { "#\($0) " }.joined() + "#T1/part #t1x #x/t1\n"])
    try UntagNotes(["A.md"], removing: names).perform(on: &files)
    #expect(try files.text(at: "A.md") == "#t1x #x/t1\n")
  }
}
