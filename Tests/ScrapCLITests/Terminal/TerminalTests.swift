import CSystem
import ScrapFiles

@testable import ScrapCLI

@Suite struct TerminalTests {
  @Test func stylesOnlyATerminalThatWantsThem() throws {
    let screen = try PseudoTerminal(columns: 50, rows: 10)
    let line: StyledText = "a \("b", [.bold, .red, .link("https://b.example")])"
    for environment in [["NO_COLOR": ""], ["NO_COLOR": "1"], ["TERM": "dumb"]] {
      let terminal = Terminal(descriptor: screen.descriptor, environment: environment)
      #expect(terminal.isInteractive && terminal.columns == 50 && terminal.rows == 10)
      try terminal.write([line])
    }
    #expect(
      try screen.wait(for: "a b\na b\n")
        == "a \u{1B}]8;;https://b.example\u{1B}\\\u{1B}[1;31mb\u{1B}[0m\u{1B}]8;;\u{1B}\\\na b\na b\n")
  }

  @Test func aPipeGetsPlainTextUntilItCloses() throws {
    signal(SIGPIPE) { _ in }
    var ends: [Int32] = [0, 0]
    try #require(pipe(&ends) == 0)
    defer { close(ends[1]) }
    let terminal = Terminal(descriptor: ends[1], environment: ["PAGER": "false"])
    try terminal.page(Generated(Array(repeating: StyledText("a", .bold), count: 100)))
    var buffer = [UInt8](repeating: 0, count: 1000)
    #expect(read(ends[0], &buffer, buffer.count) == 200)
    close(ends[0])
    // A program that another test started meanwhile may hold the other end a little longer.
    #expect(throws: ClosedPipe.self) { while true { try terminal.write(["b"]) } }
  }

  @Test func progressShowsLateAndSeldomAndIsErased() throws {
    let screen = try PseudoTerminal(columns: 24)
    let terminal = Terminal(descriptor: screen.descriptor, environment: ["NO_COLOR": "1"])
    let (bar, start) = (ProgressBar(terminal), ContinuousClock.now)
    var options = FileOptions()
    options.onProgress = { bar.update($0, at: start + .milliseconds($0.completed)) }
    for completed in [0, 200, 500, 510] { try options.report("Packing", completed, of: 1000) }
    bar.clear()
    try options.report("Packing", 900, of: 1000)
    bar.clear()
    try terminal.write(["done"])
    #expect(try screen.wait(for: "done") == "Packing ━━━━━───── 50%\u{1B}[K\u{1B}[Kdone")
  }
}
