import Foundation
import TestSupport
import Testing

/// A folder and a cache of its own, in which the built programs run.
struct Machine {
  /// The programs are built beside the tests.
  private static let programs: String = {
    #if canImport(Darwin)
      Bundle(for: Scratch.self).bundleURL.deletingLastPathComponent().path
    #else
      Bundle.main.bundleURL.path
    #endif
  }()

  let scratch: Scratch
  let environment: [String: String]

  /// Makes the empty document Trip.scrap, and writes these files into it as another program would.
  init(_ files: [String: String] = [:]) throws {
    scratch = try Scratch()
    environment = [
      "PATH": "\(Self.programs):\(ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin:/bin")",
      "HOME": scratch.root, "XDG_CACHE_HOME": scratch["cache"], "TMPDIR": scratch.root, "TZ": "UTC", "PAGER": "",
      "NO_COLOR": "1", "COLUMNS": "80", "VISUAL": "", "no_proxy": "127.0.0.1",
    ]
    for (name, text) in files { try scratch.write(text, to: "Trip.scrap/" + name) }
    try output("scrap-pkg init --empty Trip.scrap")
  }

  /// Runs a line of sh, in which `trip` stands for `scrap-repl Trip.scrap`.
  func run(_ line: String) throws -> ProcessResult {
    try runProgram(
      ["sh", "-c", "trip() { scrap-repl Trip.scrap \"$@\"; }\n" + line], in: scratch.root, environment: environment)
  }

  /// What a line prints, which must succeed.
  @discardableResult
  func output(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    let result = try run(line)
    try #require(result.status == 0, "\(line): \(result.errors)", sourceLocation: sourceLocation)
    return result.output
  }

  /// Runs each line that starts with "$ ", and compares all else with what it prints.
  ///
  /// Standard error has "! " before each line, and a status other than 0 follows in brackets. Times read "TIME".
  func expect(_ transcript: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    for passage in ("\n" + transcript).components(separatedBy: "\n$ ").dropFirst() {
      let lines = passage.components(separatedBy: "\n")
      let result = try run(lines[0])
      let printed =
        result.output + result.errors.split(separator: "\n").map { "! \($0)\n" }.joined()
        + (result.status == 0 ? "" : "[\(result.status)]\n")
      let actual = printed.replacing(/(\d{4}-\d\d-\d\d )?\d\d:\d\d|\d{4}-\d\d-\d\d/, with: "TIME")
      if actual != lines.dropFirst().map({ $0 + "\n" }).joined() {
        Issue.record("$ \(lines[0])\n\(actual)", sourceLocation: sourceLocation)
      }
    }
  }

  /// Starts a program on a terminal, and waits for its first prompt.
  func terminal(
    _ words: [String] = ["scrap-repl", "Trip.scrap"], until prompt: String = "> ", environment: [String: String] = [:]
  ) throws -> PseudoTerminal {
    let terminal = try PseudoTerminal()
    try terminal.spawn(words, in: scratch.root, environment: self.environment.merging(environment) { $1 })
    try terminal.wait(for: prompt)
    return terminal
  }

  func text(_ name: String) throws -> String { try scratch.text("Trip.scrap/" + name) }
}

extension PseudoTerminal {
  /// Types a line, and returns what follows it up to the next prompt.
  @discardableResult
  func enter(_ keys: String, prompt: String = "> ") throws -> String {
    try send(keys + "\r")
    try wait(for: "\n")
    return try wait(for: prompt)
  }

  func leave(sourceLocation: SourceLocation = #_sourceLocation) throws {
    try send("\u{4}")
    #expect(try exitStatus() == 0, sourceLocation: sourceLocation)
  }
}
