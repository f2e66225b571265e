import Testing

@Suite struct OddInputTests {
  @Test(arguments: ["\\n", "\\r\\n", "\\r"]) func aScriptMayEndItsLinesInAnyWay(end: String) throws {
    let machine = try Machine(["A.md": ""])
    try machine.output("printf 'open A\(end)add tea\(end)\(end)check 1\(end)' | trip")
    #expect(try machine.text("A.md") == "- [x] tea\n")
  }

  @Test func packSaysThatItLeavesOutAUsersMimetype() throws {
    let machine = try Machine(["mimetype": "mine"])
    #expect(try machine.run("scrap-pkg pack Trip.scrap").errors == "Left out mimetype: a reserved name\n")
  }

  @Test func packRefusesWhatTheSameLimitWouldNotOpen() throws {
    let machine = try Machine(["A.md": ""])
    #expect(try machine.run("scrap-pkg pack --limit entries=2 Trip.scrap").status == 1)
    try machine.output("scrap-pkg pack --limit entries=3 Trip.scrap && scrap-pkg list --limit entries=3 Trip.scrap.zip")
  }

  @Test func searchSaysWhichNoteItCouldNotRead() throws {
    let machine = try Machine(["A.md": "ferry\n"])
    try machine.output("yes ferry | head -c 135000000 >Trip.scrap/Large.md")
    let result = try machine.run("trip search ferry")
    #expect(
      result.status == 0 && result.output.contains("ferry")
        && result.errors.contains("Large.md is over the text-size limit"))
  }
}
