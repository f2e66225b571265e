import Foundation

/// Real git, with the built programs on its PATH.
@Suite struct GitTests {
  /// A working tree on a machine of its own.
  private struct Clone {
    private final class Marker {}

    let scratch: Scratch
    let folder: String
    var document: String { scratch["Repository" + folder] }

    /// A new repository with a checklist, set up and committed.
    init(folder: String = "") throws {
      (scratch, self.folder) = (try Scratch(), folder)
      try scratch.write("# List\n- [ ] tea\n- [ ] milk\n- [ ] rye\n", to: "Repository\(folder)/List.md")
      try run("git", "init", "-q", "-b", "main", scratch["Repository"])
      try run("scrap-pkg", "init", document)
      try run("scrap-pkg", "git-setup", document)
      try commit("append -n List Saturday")
    }

    init(cloning other: Clone, _ options: String...) throws {
      (scratch, folder) = (try Scratch(), other.folder)
      let cloned = try attempt(["git", "clone"] + options + [other.scratch["Repository"], "Repository"])
      try #require(cloned.status == 0)
      try run("scrap-pkg", "git-setup", document)
      try repl("list")
    }

    func attempt(_ words: [String], input: String = "") throws -> ProcessResult {
      let bundle = Bundle(for: Marker.self).bundlePath
      let products = bundle.hasSuffix(".xctest") ? Disk.split(bundle).folder : bundle
      var environment = [
        "PATH": "\(products):\(ProcessInfo.processInfo.environment["PATH"] ?? "")", "HOME": scratch.root,
        "XDG_CACHE_HOME": scratch["cache"], "XDG_STATE_HOME": scratch["state"], "GIT_CONFIG_GLOBAL": "/dev/null",
        "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true",
      ]
      for key in ["AUTHOR_NAME", "AUTHOR_EMAIL", "COMMITTER_NAME", "COMMITTER_EMAIL"] {
        environment["GIT_\(key)"] = "test"
      }
      return try runProgram(words, in: scratch.root, input: input, environment: environment)
    }

    @discardableResult
    func run(_ words: String..., input: String = "") throws -> String {
      let result = try attempt(words[0] == "git" && words[1] != "init" ? git(words.dropFirst()) : words, input: input)
      try #require(result.status == 0, "\(words): \(result.errors)")
      return result.output
    }

    func git(_ words: some Sequence<String>) -> [String] { ["git", "-C", document] + words }

    @discardableResult
    func repl(_ script: String) throws -> String { try run("scrap-repl", document, input: script + "\n") }

    func commit(_ script: String) throws {
      try repl(script)
      try run("git", "add", "-A")
      try run("git", "commit", "-m", script)
    }

    var list: String { get throws { try scratch.text("Repository\(folder)/List.md") } }

    /// The marks of the items, such as "x--".
    var ticks: String {
      get throws { try list.components(separatedBy: "[").dropFirst().map { $0.hasPrefix("x") ? "x" : "-" }.joined() }
    }

    /// The kinds of the steps of a history that has been verified.
    var kinds: [String] {
      get throws {
        struct Line: Decodable { let kind: String }
        try run("scrap-pkg", "verify", document)
        let json = try run("scrap-repl", document, "history", "--json")
        return try JSONDecoder().decode([Line].self, from: Data(json.utf8)).map(\.kind)
      }
    }

    /// Makes a commit on a new branch, and another on main.
    func fork(side: String, main: String) throws {
      try run("git", "checkout", "-b", "side")
      try commit(side)
      try run("git", "checkout", "main")
      try commit(main)
    }
  }

  @Test(arguments: ["", "/My notes/Trip.scrap"]) func adjacentTicksOnTwoBranchesMerge(folder: String) throws {
    let clone = try Clone(folder: folder)
    try clone.fork(side: "check -n List 1", main: "check -n List 2")
    try clone.run("git", "merge", "side")
    #expect(try clone.ticks == "xx-")
    try clone.repl("undo 2")
    #expect(try clone.ticks == "---")
  }

  @Test func aRealConflictLeavesMarkersAroundTheClashAlone() throws {
    let clone = try Clone()
    try clone.fork(side: "open List\nreword 1 cocoa\ncheck 2", main: "open List\nreword 1 coffee\ncheck 3")
    #expect(try clone.attempt(clone.git(["merge", "side"])).status == 1)
    let marked = "<<<<<<< ours\n- [ ] coffee\n=======\n- [ ] cocoa\n>>>>>>> theirs\n- [x] milk\n- [x] rye\n"
    #expect(try clone.list.contains(marked))
    try clone.run("git", "merge", "--abort")
    #expect(try clone.kinds == ["command", "command", "command"])
  }

  @Test func checkoutsAreNotOutsideEdits() throws {
    let clone = try Clone()
    try clone.fork(side: "check -n List 1\nnew Ideas\nrename Plans", main: "check -n List 2\ndelete List")
    for (target, count) in [("side", 4), ("main", 3), ("main~", 1), ("side", 4), ("main~", 1), ("main", 3)] {
      try clone.run("git", "checkout", target)
      #expect(try clone.kinds == Array(repeating: "command", count: count), "at \(target)")
      #expect(try clone.run("git", "status", "--porcelain") == "")
    }
    #expect(try !clone.repl("undo 2").contains("elsewhere") && clone.ticks == "---")
  }

  @Test(arguments: ["--no-rebase", "--rebase"]) func aPullKeepsBothSidesStepsUndoable(manner: String) throws {
    let origin = try Clone()
    let clone = try Clone(cloning: origin)
    try origin.commit("check -n List 1")
    try clone.commit("check -n List 2")
    try clone.run("git", "pull", manner)
    try clone.commit("check -n List 3")
    try origin.run("git", "pull", "--ff-only", clone.scratch["Repository"], "main")
    for side in try [origin, clone, Clone(cloning: clone)] {
      #expect(try side.ticks == "xxx" && side.kinds.sorted() == Array(repeating: "command", count: 4) + ["outside"])
      try side.repl("undo 3")
      #expect(try side.ticks == "---")
    }
  }

  @Test func undoSaysThatAPulledStepWasMadeElsewhere() throws {
    let origin = try Clone()
    let clone = try Clone(cloning: origin)
    try origin.commit("check -n List 1")
    try clone.run("git", "pull")
    #expect(try clone.repl("undo").hasPrefix("Undid step 2 (made elsewhere): Check"))
  }

  private func mergeTwoBranches(in clone: Clone, withSteps count: Int) throws {
    for branch in ["side", "other"] {
      try clone.run("git", "checkout", "-b", branch, "main")
      for number in 1...count { try clone.repl("new \(branch) \(number)") }
      try clone.commit("list")
    }
    try clone.run("git", "merge", "side")
  }

  @Test func bundlingOnTwoBranchesLosesNoStep() throws {
    let clone = try Clone()
    try mergeTwoBranches(in: clone, withSteps: 16)
    #expect(try clone.kinds == Array(repeating: "command", count: 33))
  }

  @Test func branchesThatBothBundleOneLargePieceDoNotConflictOverItsName() throws {
    let clone = try Clone()
    var random = SeededGenerator(seed: 1)
    try clone.commit("append -n List " + (0..<3000).map { _ in String(random.below(1 << 30)) }.joined(separator: " "))
    try mergeTwoBranches(in: clone, withSteps: 14)
    #expect(try clone.kinds == Array(repeating: "command", count: 30))
  }

  @Test func aCloneThatConvertsLineEndsKeepsItsHistory() throws {
    let origin = try Clone()
    try origin.commit("check -n List 1")
    let clone = try Clone(cloning: origin, "--config", "core.autocrlf=true")
    #expect(try clone.kinds == ["command", "command"] && clone.run("git", "status", "--porcelain") == "")
    try clone.repl("undo")
    #expect(try clone.ticks == "---")
  }

  @Test func setupCoversAnyLetterCaseAndBringsOlderRulesUpToDate() throws {
    let clone = try Clone()
    try clone.scratch.write("*.md -text merge=scrap\n/attachments/** -text !merge\n", to: "Repository/.gitattributes")
    try clone.run("scrap-pkg", "git-setup", clone.document)
    let drivers: [String: String] = [
      "A.MD": "scrap", "b/B.Txt": "scrap", "attachments/C.md": "unspecified", "D.canvas": "unspecified",
    ]
    for (file, driver) in drivers {
      #expect(
        try clone.run("git", "check-attr", "text", "merge", "--", file)
          == "\(file): text: unset\n\(file): merge: \(driver)\n")
    }
  }

  @Test func setupIsRepeatableAndNeedsARepository() throws {
    let clone = try Clone()
    try clone.run("scrap-pkg", "git-setup", clone.document)
    #expect(try clone.run("git", "status", "--porcelain") == "")
    try clone.run("scrap-pkg", "init", "Alone")
    #expect(try clone.attempt(["scrap-pkg", "git-setup", "Alone"]).errors.contains("git init"))
  }
}
