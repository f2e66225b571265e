import Foundation
import TestSupport
import Testing

@Suite struct WatchTests {
  private let machine: Machine

  init() throws { machine = try Machine(["A.md": "one\n"]) }

  private func authors() throws -> [String?] {
    let steps = try JSONSerialization.jsonObject(with: Data(machine.output("trip history --json").utf8))
    return try #require(steps as? [[String: Any]]).reversed().map { $0["by"] as? String }
  }

  @Test(arguments: [
    "echo two >A.md", "mv A.md A.md~; echo two >A.md", "echo two >A.tmp; mv A.tmp A.md",
    "touch 4913; rm 4913 A.md; echo two >A.md",
  ])
  func aSaveIsOneStepHoweverItIsMade(save: String) throws {
    let terminal = try machine.terminal(["scrap-repl", "Trip.scrap", "watch", "--pause", "2"], until: "Watching")
    try machine.output("cd Trip.scrap; " + save)
    try terminal.wait(for: "Step 1: Outside edit of A.md")
    try terminal.send("\u{3}")
    #expect(try terminal.exitStatus() == 0)
    #expect(try authors().count == 1 && machine.output("trip cat A --at 1") == "two\n")
  }

  @Test func terminationRecordsWhatIsPending() throws {
    let terminal = try machine.terminal(
      ["scrap-repl", "Trip.scrap", "watch", "--json", "--pause", "600"], until: "Watching")
    try machine.output("echo two >Trip.scrap/A.md")
    terminal.signal(SIGTERM)
    #expect(try terminal.exitStatus() == 0)
    #expect(terminal.transcript.contains(#""paths":["A.md"]"#) && !terminal.transcript.contains("{}"))
  }

  @Test func thePromptRecordsSavesWhileItWaits() throws {
    let terminal = try machine.terminal()
    try machine.output(
      "echo two >Trip.scrap/A.md; for n in $(seq 600); do ls Trip.scrap/.scrap-history/*.steps && break; sleep .1; done"
    )
    try machine.output("echo three >Trip.scrap/A.md")
    try terminal.leave()
    #expect(try machine.output("trip cat A --at 1; trip cat A --at 2") == "two\nthree\n")
  }

  @Test(arguments: [0, 1]) func eachSaveInTheEditorIsKept(status: Int) throws {
    try machine.scratch.write(
      """
      echo fleeting >>"$1"
      for n in $(seq 600); do grep -q fleeting Trip.scrap/A.md && break; sleep .1; done
      printf 'one\\nlast\\n' >"$1"; exit \(status)
      """, to: "editor")
    #expect(try machine.run("EDITOR='sh editor' trip edit A").status == status)
    #expect(try machine.text("A.md") == (status == 0 ? "one\nlast\n" : "one\n"))
    #expect(try machine.output("trip cat A --at 1") == "one\nfleeting\n")
    try machine.output("trip undo")
    #expect(try machine.text("A.md") == "one\n")
  }

  @Test func runNamesAProgramAndExitsAsItDid() throws {
    try machine.expect(
      """
      $ trip run -- sh -c 'echo two >Trip.scrap/A.md; echo said; exit 3'
      said
      ! sh changed 1 file in step 1. To take that back: scrap-repl Trip.scrap revert 1
      [3]
      $ trip run --by "it's me" -- sh -c 'scrap-repl Trip.scrap new B >/dev/null; rm Trip.scrap/A.md'
      ! it's me changed 2 files in 2 steps. To take that back: scrap-repl Trip.scrap revert --by 'it'\\''s me' --since 1 --until 3
      $ trip run true
      ! true changed nothing.
      $ trip run -- no-such-program
      ! error: cannot run no-such-program: it is not installed
      [1]
      $ trip watch --pause soon
      ! error: SECONDS must be a number from 0 to 3600, not "soon"
      [2]
      """)
    #expect(try authors() == ["sh", "it's me", "it's me"])
  }

  @Test func aRunThatWasKilledNamesNothingLater() throws {
    #expect(try machine.run("trip run -- sh -c 'kill -9 $PPID'").status == 137)
    try machine.output("echo two >Trip.scrap/A.md")
    #expect(try authors() == [nil])
  }

  @Test func aSignalReachesTheProgramAndItsWorkIsStillRecorded() throws {
    let line = "trip run -- sh -c 'echo two >Trip.scrap/A.md; kill $PPID; exec sleep 600'"
    #expect(try machine.run(line).status == 143)
    #expect(try authors() == ["sh"])
  }

  @Test func infoNamesWhatIsNotCovered() throws {
    try machine.output("cd Trip.scrap; truncate -s 100000001 film.mov; echo '*.log' >.scrapignore; echo x >a.log")
    let info = try machine.output("scrap-pkg info Trip.scrap")
    #expect(info.contains("Not covered  1 file over copyFileLimit: film.mov") && info.contains("1 file ignored: a.log"))
  }
}
