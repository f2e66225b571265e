import Testing

@Suite struct SampleTests {
  @Test func theScriptRunsOnTheSampleAndEveryStepCanBeUndone() throws {
    let machine = try Machine()
    try machine.output("rm -r Trip.scrap && cp -R '\(projectRoot)/Samples/Trip.scrap' .")
    #expect(try machine.run("scrap-pkg verify Trip.scrap").errors == "")
    try machine.output("trip <'\(projectRoot)/Samples/trip.script'")
    #expect(try machine.text("Itinerary.md").contains("[[Packing list]]"))
    #expect(try machine.output("trip undo 100 >/dev/null && trip list --all --json") == "[]\n")
  }

  @Test func theDemoTakesBackOnlyTheScriptAndEndsWithTheNotepad() throws {
    let machine = try Machine()
    let shown = try machine.output("'\(projectRoot)/Samples/demo'")
    #expect(shown.contains("\n0 Trip.scrap/attachments/sunset.png") && shown.contains("+- [ ] RAIN jacket"))
    let differences = try machine.run(
      "diff -r -x .scrap-history '\(projectRoot)/Samples/Trip.scrap' scrap-demo.*/Copy.scrap | grep -v '^[d0-9-]'")
    #expect(differences.output == "< - [ ] train tickets\n> - [x] train tickets\n> - [ ] sun cream\n")

    let last = try #require(shown.split(separator: "\n").last)
    let terminal = try machine.terminal(["sh", "-c", "exec \(last) --no-browser"], until: "Serving")
    try terminal.send("\u{3}")
    #expect(try terminal.exitStatus() == 0)
  }
}
