import Testing

@Suite struct GrammarTests {
  @Test func slipsGetASuggestionAndStatusTwo() throws {
    try Machine().expect(
      #"""
      $ trip serach x
      ! error: there is no command "serach"
      ! hint: did you mean "search"?
      [2]
      $ trip ls
      ! error: there is no command "ls"
      ! hint: did you mean "list"?
      [2]
      $ trip pack
      ! error: scrap-repl has no command "pack"
      ! hint: scrap-pkg has it
      [2]
      $ trip list --revers
      ! error: list has no option --revers
      ! hint: did you mean "--reverse"?
      [2]
      $ trip list --sort=size
      ! error: --sort cannot be "size"
      ! hint: it can be title, created, modified
      [2]
      $ trip reword 1
      ! error: reword needs TEXT
      ! hint: usage: reword ITEM TEXT
      [2]
      $ trip undo 0
      ! error: COUNT must be a number from 1, not "0"
      [2]
      $ trip new "$(printf 'caf\351')" 2>&1 | head -n 1
      error: the argument "caf�" is not UTF-8
      """#)
  }

  @Test func onlyCommandsThatMakeNotesMakeADocument() throws {
    try Machine().expect(
      """
      $ scrap-repl Typo list
      ! error: there is no document Typo
      ! hint: "scrap-pkg init" makes one
      [1]
      $ scrap-repl list
      ! error: "list" is a command, and the document comes first
      ! hint: scrap-repl DOC list
      [2]
      $ scrap-repl watch Trip.scrap
      ! error: "watch" is a command, and the document comes first
      ! hint: scrap-repl DOC watch
      [2]
      $ scrap-repl Typo help >/dev/null && scrap-repl Typo quit && test ! -e Typo
      $ scrap-repl Fresh new Idea
      Step 1: New note "Idea"
      ! Made Fresh
      """)
  }

  @Test func optionsStandAnywhereInAShellButEndAtTextInAScript() throws {
    let machine = try Machine(["A.md": ""])
    try machine.scratch.write(
      "# comment\r\nopen A\r\nadd try head -n 5\nadd don't  'stop'  me\nadd \"--dry-run\"\nadd 'say \"hi\"'\n",
      to: "script")
    try machine.output(
      "trip <script && scrap-repl -n A Trip.scrap add one && trip add two --note=A && trip add -n A -- -n")
    #expect(
      try machine.text("A.md")
        == ["try head -n 5", "don't  stop  me", "--dry-run", "say \"hi\"", "one", "two", "-n"].map { "- [ ] \($0)\n" }
        .joined())
  }

  @Test func aScriptStopsAtItsFirstErrorAndKeepsWhatCameBefore() throws {
    try Machine(["A.md": ""]).expect(
      #"""
      $ printf 'open A\nappend\ndelete\n.\nbogus\ndelete\n' | trip
      Step 1: Append "delete" to A
      ! error: line 5: there is no command "bogus"
      ! hint: "help" lists the commands
      [1]
      $ printf 'begin Two\nadd -n A x\nadd -n A y\ncommit\nundo\ncat A\n' | trip | tail -n 3
      Step 2: Two
      Undid step 2: Two
      delete
      $ printf 'begin Lost\ndelete A\n' | trip
      In the group: Delete A
      ! error: the group "Lost" was never committed, so none of it was saved
      ! hint: end it with "commit" in the same script
      [1]
      $ trip cat A
      delete
      """#)
  }

  @Test func onlyProseEndsOptions() throws {
    try Machine(["A.md": "![[p.png]]", "attachments/p.png": ""]).expect(
      #"""
      $ printf 'move Old trips -n A --dry-run\ndetach p.png --dry-run\nmark m --dry-run\n' | trip 2>&1 >/dev/null | uniq
      This was a dry run: nothing was changed.
      Nothing would change.
      $ echo 'rename -n A Deeper --dry-run' | trip
      Step 1: Rename A to "Deeper --dry-run"
      ! warning: --dry-run is taken as text, since options end where text begins; put it first to use it
      $ trip delete --where in:/
      Step 2: Delete Deeper --dry-run (2 files)
      Removed attachments/p.png
      """#)
  }

  @Test func aDryRunNamesItsCommandAndMakesNoDocument() throws {
    let output = try Machine().output("scrap-repl Nope new x --dry-run --json && test ! -e Nope")
    #expect(output.hasSuffix(#""name":"New note \"x\"","paths":["x.md"],"step":null}"# + "\n"))
  }

  @Test func showGivesTheKeysOfListAndTheBody() throws {
    let machine = try Machine(["A.md": "- [x] a\n"])
    let listed = try machine.output("trip list --json").dropFirst().dropLast(2) + "\n"
    #expect(try machine.output("trip show A --json").replacing(#""body":"- [x] a\n","#, with: "") == listed)
  }
}
