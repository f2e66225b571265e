import Testing

@Suite struct OddInputTests {
  @Test(arguments: ["\\n", "\\r\\n", "\\r"]) func aScriptMayEndItsLinesInAnyWay(end: String) throws {
    let machine = try Machine(["A.md": ""])
    try machine.output("printf 'open A\(end)add tea\(end)\(end)check 1\(end)' | trip")
    #expect(try machine.text("A.md") == "- [x] tea\n")
  }

  @Test func searchSaysWhichNoteItCouldNotRead() throws {
    let machine = try Machine(["A.md": "ferry\n"])
    try machine.output("yes ferry | head -c 34000000 >Trip.scrap/Large.md")
    let result = try machine.run("trip --limit text-size=100000 search ferry")
    #expect(
      result.status == 0 && result.output.contains("ferry")
        && result.errors.contains("Large.md is over the text-size limit"))
  }
}
