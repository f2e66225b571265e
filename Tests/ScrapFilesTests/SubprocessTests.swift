import ScrapFiles
import TestSupport
import Testing

struct SubprocessTests {
  private func shell(_ script: String, _ words: String...) -> Subprocess {
    var process = Subprocess("sh", ["-c", script, "sh"] + words)
    (process.input, process.output, process.errors) = (.null, .captured(limit: 1 << 22), .captured(limit: 4))
    return process
  }

  @Test func argumentsStayWholeAndTheStatusComesBack() throws {
    let outcome = try shell("printf %s \"$1\"; echo mistake >&2; exit 3", "a b; $HOME *").run()
    #expect(String(utf8: outcome.output) == "a b; $HOME *")
    #expect(String(utf8: outcome.errors) == "mist")
    #expect(outcome.status == 3 && !outcome.isTruncated && !outcome.isTimedOut)
  }

  @Test(arguments: [0, 1 << 20]) func inputOfAnySizeFlowsThrough(size: Int) throws {
    var random = SeededGenerator(seed: 1)
    let bytes = random.bytes(size)
    var process = shell("cat")
    process.input = .bytes(bytes)
    #expect(try process.run().output == bytes)
  }

  @Test func aProgramMayLeaveItsInputUnread() throws {
    var process = shell("exit 0")
    process.input = .bytes(Bytes(repeating: 1, count: 1 << 20))
    #expect(try process.run().status == 0)
  }

  @Test func theEnvironmentIsInheritedOrReplaced() throws {
    var process = Subprocess("env")
    process.output = .captured(limit: 1 << 20)
    #expect(String(utf8: try process.run().output).contains("PATH="))
    process.environment = ["ONLY": "this"]
    #expect(String(utf8: try process.run().output) == "ONLY=this\n")
  }

  @Test func endlessOutputIsCutAtTheLimit() throws {
    var process = Subprocess("yes")
    process.output = .captured(limit: 6)
    let outcome = try process.run()
    #expect(outcome.isTruncated && String(utf8: outcome.output) == "y\ny\ny\n")
  }

  @Test func theTimeLimitEndsTheProgram() throws {
    var process = shell("sleep 600 & wait")
    (process.timeLimit, process.hasOwnGroup) = (.milliseconds(30), true)
    let outcome = try process.run()
    #expect(outcome.isTimedOut && outcome.status == 137)
  }

  @Test func cancellingThrows() {
    #expect(throws: CancellationError.self) { try Subprocess("sleep", ["600"]).run { throw CancellationError() } }
  }

  @Test func aMissingProgramIsNotFound() {
    #expect { try Subprocess("scrap-no-such-program").run() } throws: { ($0 as? ScrapError)?.code == .notFound }
  }
}
