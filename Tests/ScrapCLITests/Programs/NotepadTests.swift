import Foundation
import TestSupport
import Testing

/// Runs the tests in Tests/Browser against the built programs.
@Suite(.serialized) struct NotepadTests {
  private func run(_ group: String) throws {
    let script = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../Browser/notepad.py").standardized
    // Chromium puts a socket there, whose path must be short.
    let result = try Machine().run("TMPDIR=/tmp python3 '\(script.path)' \(group)")
    #expect(result.status == 0, "\(result.errors)")
  }

  @Test func theServerAnswersItsUserAlone() throws { try run("Requests") }

  @Test(.enabled(if: (try? runProgram(["sh", "-c", "command -v chromium"]).status) == 0, "chromium is not installed"))
  func thePageWorksInChromium() throws { try run("Page") }
}
