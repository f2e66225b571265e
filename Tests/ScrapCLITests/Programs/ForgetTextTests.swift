import Testing

@Suite struct ForgetTextTests {
  private let machine: Machine

  /// Steps 1 to 4 bring a secret into a note that is older than history, rename it, and take the secret out.
  init() throws {
    machine = try Machine(["A.md": "first\n", "Other.md": "other\n"])
    try machine.output(
      """
      trip append -n A pass Hunter2 && trip append -n A kept --by me && trip move -n A Sub
      sed -i /Hunter/d Trip.scrap/Sub/A.md && echo more >>Trip.scrap/Other.md && trip list && trip append -n A last
      """)
  }

  /// Fails if the secret can be read from the pieces or the cache, and checks what must be left.
  private func expectForgotten(in document: String = "Trip.scrap", sourceLocation: SourceLocation = #_sourceLocation)
    throws
  {
    let output = try machine.output(
      """
      d() { scrap-repl \(document) "$@"; }
      d history --find hunter2 --json; d cat A --at 0; d cat Other --at 0; d history A --json | grep -o '"name":"[A-Za-z]*' | cut -c9-
      scrap-pkg verify \(document) >/dev/null; grep -rli hunter2 cache
      python3 - <<'END'
      import pathlib, sys
      sys.dont_write_bytecode = True
      sys.path.insert(0, "\(projectRoot)/Spec")
      import reader
      for piece in pathlib.Path("\(document)/.scrap-history").glob("*.steps"):
          assert "Hunter2" not in str(reader.read_piece(piece.name, piece.read_bytes()))
      END
      """, sourceLocation: sourceLocation)
    #expect(output == "[]\nfirst\nother\nAppend\nPartly\n", sourceLocation: sourceLocation)
  }

  @Test func theVersionsAroundTheSecretStay() throws {
    let text = try machine.text("Sub/A.md")
    try machine.output("trip forget --text 'pass hunter2' --yes")
    try expectForgotten()
    #expect(try machine.text("Sub/A.md") == text)
    try machine.output("rm -r cache; trip revert --since 0")
    #expect(try machine.text("A.md") == "first\n" && machine.text("Other.md") == "other\n")
  }

  @Test(arguments: [
    "cp Trip.scrap/.scrap-history/*.steps Copy/.scrap-history",
    "rm Copy/.scrap-history/*.steps; cp Trip.scrap/.scrap-history/*.steps Copy/.scrap-history",
  ])
  func anotherCopyForgetsToo(sync: String) throws {
    try machine.output("cp -r Trip.scrap Copy && scrap-repl Copy list && trip forget --text hunter2 --yes && \(sync)")
    try expectForgotten(in: "Copy")
  }

  @Test func aMergeDoesNotBringItBack() throws {
    try machine.output(
      """
      cp -r Trip.scrap Copy && scrap-repl Copy --no-cache append -n A theirs && trip forget --text hunter2 --yes
      trip replace -n A first start && scrap-pkg merge Trip.scrap Copy
      """)
    #expect(try machine.text("Sub/A.md").split(separator: "\n") == ["start", "kept", "last", "theirs"])
    #expect(try machine.output("trip history --find hunter2 --json; trip cat A --at 0") == "[]\nfirst\n")
  }

  @Test func aNoteThatStillHoldsItIsNamedAndKeepsItsPast() throws {
    try machine.output("trip append -n Other Hunter2")
    #expect(try machine.run("trip forget --text hunter2 --yes").errors.contains("Other.md still holds that text"))
    try machine.output("trip write -n Other clean && trip forget --text hunter2 --yes")
    try expectForgotten()
    #expect(try machine.output("trip cat Other --at 4") == "other\nmore\n")
  }

  @Test func removedAttachmentsAreSearchedToo() throws {
    try machine.output(#"printf '\0Hunter2' >key.bin && trip attach -n Other key.bin && trip detach -n Other key.bin"#)
    #expect(try machine.run("grep -rl Hunter2 Trip.scrap/.scrap-history/content").status == 0)
    try machine.output("trip forget --text Hunter2 --yes")
    #expect(try machine.run("grep -rl Hunter2 Trip.scrap").status == 1)
  }
}
