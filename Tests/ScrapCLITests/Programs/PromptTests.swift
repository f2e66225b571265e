import Testing

@Suite struct PromptTests {
  let machine: Machine

  init() throws {
    machine = try Machine(["Packing.md": "---\ntags: [travel]\n---\n- [ ] passport\n", "Night train.md": "South.\n"])
  }

  @Test func tabCompletesCommandsOptionsNotesTagsAndFiles() throws {
    try machine.scratch.write("x", to: "ticket.pdf")
    let terminal = try machine.terminal()
    #expect(try terminal.enter("ope\tnight tr\t").hasSuffix("Trip/Night train> "))
    #expect(try terminal.enter("tag tra\t--dry\t").contains("+tags: [travel]"))
    #expect(try terminal.enter("attach tick\t").contains("ticket.pdf"))
    #expect(try terminal.enter("list tag:tr\t").contains("1  Packing"))
    #expect(try terminal.enter("open 1").hasSuffix("Trip/Packing> "))
  }

  @Test func theNextRunHasTheDocumentTheNoteAndTheLines() throws {
    let first = try machine.terminal()
    for line in ["open Pack", "add socks", "items"] { try first.enter(line) }
    try first.leave()
    #expect(first.isCooked)
    let second = try machine.terminal(["scrap-repl"], until: "Trip/Packing> ")
    #expect(try second.enter("\u{1B}[A").contains("2  [ ] socks"))
    try second.send("\u{12}add so\r")
    try second.wait(for: "Step 2: Add \"socks\"")
  }

  @Test func forgettingClearsTheLines() throws {
    let terminal = try machine.terminal()
    for line in ["new Secret", "add swordfish", "delete"] { try terminal.enter(line) }
    try terminal.enter("forget Secret", prompt: "[y/N] ")
    #expect(try terminal.enter("y").contains("Removed"))
    try terminal.send(String(repeating: "\u{1B}[A", count: 3) + "END")
    #expect(try !terminal.wait(for: "END").contains("swordfish"))
    #expect(try machine.run("grep -r swordfish Trip.scrap cache").status == 1)
  }

  @Test func controlCDropsTheLineOrTheText() throws {
    let terminal = try machine.terminal()
    try terminal.send("delete Packing")
    try terminal.wait(for: "Packing")
    try terminal.send("\u{3}")
    try terminal.wait(for: "> ")
    try terminal.enter("write -n Packing", prompt: "… ")
    try terminal.enter("gone", prompt: "… ")
    try terminal.send("\u{3}")
    try terminal.wait(for: "> ")
    #expect(try terminal.enter("history").contains("No steps yet."))
  }

  @Test func anyLetterCanBeTypedInTheCLocale() throws {
    try machine.terminal(environment: ["LC_ALL": "C"]).enter("append -n Packing Zürich 東京")
    #expect(try machine.text("Packing.md").hasSuffix("Zürich 東京\n"))
  }

  @Test func pastedTextStaysText() throws {
    let terminal = try machine.terminal()
    try terminal.enter("write -n \"Night train\"", prompt: "… ")
    try terminal.send("delete Packing\r.\r\tquit\r")
    try terminal.wait(for: "quit\n… ")
    try terminal.enter(".")
    #expect(try machine.text("Night train.md") == "delete Packing\n.\n\tquit\n")
  }

  @Test(arguments: ["apend", "append --bogus", "append -n Packing first line\rsecond line", "open Typo"])
  func whatIsPastedBehindAFailedCommandIsNotRun(line: String) throws {
    let terminal = try machine.terminal()
    try terminal.send(line + "\rdelete Packing\r")
    try terminal.wait(for: "dropped, not run")
    try terminal.wait(for: "> ")
    #expect(try terminal.enter("items Packing").contains("passport"))
  }

  @Test func aPasteAfterAMistypedAppendIsNotRun() throws {
    let terminal = try machine.terminal()
    try terminal.enter("apend")
    try terminal.send("delete Packing\rand more\r")
    try terminal.wait(for: "dropped, not run")
    #expect(try machine.text("Packing.md").contains("passport"))
  }

  @Test func textWithNowhereToGoIsStillNotRun() throws {
    let terminal = try machine.terminal()
    #expect(try terminal.enter("append", prompt: "… ").contains("nowhere to go: no note is open"))
    try terminal.enter("delete Packing", prompt: "… ")
    #expect(try terminal.enter(".").contains("error: no note is open"))
  }

  @Test func anIdlePromptHoldsNoLockAndTellsWhatOthersDid() throws {
    let terminal = try machine.terminal()
    try terminal.enter("open Packing")
    try machine.output("flock --nonblock Trip.scrap true && trip rename -n Packing Bags")
    #expect(try terminal.enter("").hasSuffix("Meanwhile, step 1: Rename Packing to \"Bags\"\nTrip/Bags> "))
    try machine.scratch.write("North.\n", to: "Trip.scrap/Night train.md")
    #expect(try terminal.enter("").contains("Meanwhile, step 2"))
  }

  @Test func noErrorEndsIt() throws {
    let terminal = try machine.terminal()
    for line in ["bogus", "undo", "open 7", "check", "list is:big"] {
      #expect(try terminal.enter(line).contains("error: "))
    }
    let manifest = try machine.text("manifest.json")
    try machine.scratch.write("{", to: "Trip.scrap/manifest.json")
    #expect(try terminal.enter("list").contains("manifest.json"))
    try machine.scratch.write(manifest, to: "Trip.scrap/manifest.json")
    #expect(try terminal.enter("items Packing").contains("passport"))
    try terminal.leave()
  }

  @Test func itLeavesWhenItsDocumentGoes() throws {
    let terminal = try machine.terminal()
    try machine.output("mv Trip.scrap Elsewhere.scrap")
    try terminal.send("list\r")
    try terminal.wait(for: "has been moved or deleted")
    #expect(try terminal.exitStatus() == 1)
  }

  @Test func itLeavesWhenItsTerminalGoesEvenIfHangingUpIsIgnored() throws {
    try machine.output("mkfifo ended")
    do {
      // The outer shell is what goes with the terminal. The inner one stays to tell of the end.
      let inner = "trap '' HUP; (scrap-repl Trip.scrap; echo $? >ended); :"
      try machine.terminal(["sh", "-c", inner]).enter("begin Open group")
    }
    #expect(try machine.output("timeout 60 cat ended") == "0\n")
  }

  @Test func leavingAnOpenGroupAsksOnce() throws {
    let terminal = try machine.terminal()
    try terminal.enter("begin Tidy")
    #expect(try terminal.enter("quit").contains("quit again to drop it"))
    try terminal.leave()
  }

  @Test(arguments: [80, 140])
  func aListingFitsTheWindowAndKeepsEveryColumn(columns: Int) throws {
    let title = String(repeating: "long ", count: 40)
    try machine.output("trip bookmark --offline https://www.example.com/ \(title)")
    let terminal = try machine.terminal()
    terminal.resize(columns: columns)
    let shown = try terminal.enter("list")
    #expect(shown.split(separator: "\n").allSatisfy { $0.count <= columns })
    #expect(["…", "example.com/", "#travel", "0/1"].allSatisfy(shown.contains))
  }

  @Test func helpFitsOneScreen() throws {
    let lines = try machine.terminal().enter("help").split(separator: "\n", omittingEmptySubsequences: false)
    #expect(lines.count < 24 && lines.allSatisfy { $0.count <= 80 } && lines.joined().contains("backlinks"))
    #expect(try machine.output("scrap-pkg help").count { $0 == "\n" } < 24)
  }

  @Test func catShowsATerminalWholeCharactersAndNoControlCodes() throws {
    try machine.scratch.write(
      "x" + String(repeating: "é", count: 600_000) + "\u{1B}]0;title\u{7}END\n", to: "Trip.scrap/Long.md")
    let terminal = try machine.terminal(["scrap-pkg", "cat", "Trip.scrap", "Long.md"], until: "END")
    #expect(Set(terminal.transcript.unicodeScalars).isDisjoint(with: "\u{1B}\u{7}\u{FFFD}Ã".unicodeScalars))
  }

  @Test func controlDEndsATextWithoutALastLineEnd() throws {
    let terminal = try machine.terminal()
    try terminal.enter("write -n Packing", prompt: "… ")
    try terminal.send("one\rtwo\u{4}")
    try terminal.wait(for: "Step 1")
    try terminal.wait(for: "> ")
    #expect(try machine.text("Packing.md").hasSuffix("---\none\ntwo\n"))
    #expect(try terminal.enter("items Packing").contains("No items"))
  }

  @Test func aLongItemGoesOnBelowItsText() throws {
    try machine.output("trip add -n Packing " + String(repeating: "wording ", count: 12))
    #expect(try machine.terminal().enter("todo").contains("wording\n         wording wording wording\n"))
  }
}
