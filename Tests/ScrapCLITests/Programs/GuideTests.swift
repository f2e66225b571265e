import Foundation
import Testing

/// Runs what the guide and the page on editing show.
@Suite struct GuideTests {
  @Test func theTranscriptIsWhatThePromptSays() throws {
    let lines = try #require(blocks(in: "docs/editing.md", language: "").first).split(separator: "\n").dropFirst().map(
      String.init)
    let machine = try Machine()
    let terminal = try machine.terminal(until: "Trip> ")
    #expect(lines.count >= 2)
    for place in stride(from: 0, to: lines.count - 1, by: 2) {
      let typed = try #require(lines[place].components(separatedBy: "> ").last)
      #expect(try terminal.enter(typed).contains(lines[place + 1]))
    }
    try terminal.leave()
  }

  @Test func everyCommandInTheGuideWorks() throws {
    let machine = try Machine()
    try machine.scratch.write("# Essay\n\nThe colour of the harbour.\n", to: "Notes/Essay.md")
    for block in try blocks(in: "docs/guide.md", language: "sh") { try machine.output("set -e\n" + block) }
    #expect(try machine.scratch.text("Notes/Essay.md") == "# Essay\n\nThe colour of the harbour.\nIt is grey.\n")
    #expect(try machine.run("test -f Notes/Ideas.md && test -f site/index.html").status == 0)
  }

  @Test func everyCommandForThePromptWorks() throws {
    let machine = try Machine()
    try machine.output("rm -r Trip.scrap")
    for block in try blocks(in: "docs/editing.md", language: "sh") { try machine.output("set -e\n" + block) }
    for block in try ["editing", "history"].flatMap({ try blocks(in: "docs/\($0).md", language: "scrap") }) {
      try machine.output("trip <'\(machine.scratch.write(block, to: "script"))'")
    }
    #expect(try machine.text("Packing.md").contains("- [x] passport"))
    #expect(try machine.run("grep -r Leaves Trip.scrap cache").status == 1)
  }

  private func blocks(in page: String, language: String) throws -> [String] {
    let parts = try String(contentsOfFile: "\(projectRoot)/\(page)", encoding: .utf8).components(separatedBy: "```")
    let fenced = stride(from: 1, to: parts.count, by: 2).map { parts[$0] }
    return fenced.filter { $0.hasPrefix(language + "\n") }.map { String($0.dropFirst(language.count + 1)) }
  }
}
