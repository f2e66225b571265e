/// One bad file is named, and stops nothing that can do without it.
@Suite struct BadFileTests {
  private static let good: String = "#old\n- [ ] tea\n"
  private static let deep: String = "#old [[Good]]\n- [ ] tea\n\n" + String(repeating: ">", count: 300) + " quote\n"

  @Test(arguments: ["todo", "list", "search tea", "tags", "backlinks Good", "rename -n Good Better"])
  func aNoteThatIsTooDeepStopsNothing(command: String) throws {
    let machine = try Machine(["Good.md": Self.good, "Deep.md": Self.deep])
    #expect(try machine.output("trip \(command)") != "")
  }

  @Test(arguments: ["check --where in:/ tea", "add --where in:/ milk", "retag old new", "untag --where in:/ old"])
  func anEditOfManyNotesNamesTheOneThatItLeavesOut(command: String) throws {
    let machine = try Machine(["Good.md": Self.good, "Deep.md": Self.deep])
    let result: ProcessResult = try machine.run("trip \(command)")
    #expect(result.status == 0 && result.errors.contains("Deep.md"))
    #expect(try machine.text("Good.md") != Self.good && machine.text("Deep.md") == Self.deep)
  }

  @Test func anEditThatNoNoteCanTakeFails() throws {
    let machine = try Machine(["A.md": "---\na: [\n---\n", "B.md": "---\na: [\n---\n"])
    #expect(try machine.run("trip pin --where in:/").status == 1)
    try machine.scratch.write("text\n", to: "Trip.scrap/C.md")
    #expect(try machine.run("trip pin --where in:/").errors.contains("B.md is left as it was"))
    #expect(try machine.text("C.md").contains("pinned"))
  }

  @Test(arguments: ["", "||||||| base\n{}\n"]) func conflictMarkersInTheManifestAreNamedAndRepaired(base: String) throws
  {
    let machine = try Machine()
    let ours: String = try machine.text("manifest.json").replacing("Trip", with: "Ours")
    try machine.scratch.write("<<<<<<< a\n\(ours)\(base)=======\n{}\n>>>>>>> b\n", to: "Trip.scrap/manifest.json")
    #expect(try machine.run("trip list").errors.contains("manifest.json holds the conflict markers"))
    try machine.output("scrap-pkg repair Trip.scrap Saved.scrap")
    #expect(try machine.scratch.text("Saved.scrap/manifest.json") == ours)
  }
}
