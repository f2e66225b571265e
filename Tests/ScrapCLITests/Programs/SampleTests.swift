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

  @Test func theDemoUndoesInTheUnpackedCopyAndLeavesNothing() throws {
    let machine = try Machine()
    let shown = try machine.output("mkdir work && TMPDIR=$PWD/work '\(projectRoot)/Samples/demo' && rmdir work")
    #expect(shown.contains("$ scrap-repl Copy.scrap undo\nUndid step") && shown.contains("Copy.scrap is sound"))
  }
}
