@testable import ScrapDocument

@Suite struct IgnoreTests {
  @Test func litterMakesNoStepsAndAFolderIsNeverLitter() throws {
    let machine = try Machine(["A.md": "one\n"])
    for name: TreePath in ["A.md~", "#A.md#", "A.md.bak", ".A.md.swp", "4913", "~$Plan.docx", ".trash/B.md"] {
      try machine.editByHand("one\n", at: name)
    }
    for name: TreePath in ["old.bak/C.md", "#1 fan.md", "~$5 lunch.md"] { try machine.editByHand("\(name)", at: name) }
    #expect(try machine.steps.flatMap(\.paths).sorted() == ["#1 fan.md", "old.bak/C.md", "~$5 lunch.md"])
  }

  @Test func aBackupThatIsLeftIsNoRename() throws {
    let machine = try Machine(["A.md": "one\n"])
    try Disk.rename(machine.path + "/A.md", to: machine.path + "/A.md~", replacing: false)
    try machine.editByHand("two\n", at: "A.md")
    #expect(try machine.steps.map(\.name) == ["Outside edit of A.md"])
  }

  @Test func aFileThatIsNoLongerIgnoredIsCoveredAgain() throws {
    let machine = try Machine(["Log/a.md": "one\n", ".scrapignore": "Log/\n!*.bak\n"])
    try machine.editByHand("two\n", at: "Log/a.md")
    try machine.editByHand("wanted\n", at: "x.bak")
    #expect(try machine.steps.flatMap(\.paths) == ["x.bak"])
    #expect(try machine.document.uncoveredFiles().map(\.path) == ["Log/a.md"])
    try machine.put(nil, at: ".scrapignore")
    try machine.editByHand("three\n", at: "Log/a.md")
    try machine.document.revert(#require(machine.steps.last).id)
    #expect(try machine.texts["Log/a.md"] == "two\n")
  }

  @Test(arguments: 0..<3) func patternsMeanWhatTheyMeanToGit(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let scratch = try Scratch(prefersMemory: true)
    let names = ["a", "b", "ab", "a.md", "B", "é", "a b", "a ", "#a", "!a", "[a]", "*", "1", "-"]
    let parts =
      names + [
        "/", "/", "/", "*", "*", "**/", "/**", "/**/", "?", "[a-b]", "[!a]", "[^1]", "[]a]", "[a-]", "[[:upper:]]", "[",
        "[[:no:]]", "[b-a]", "\\#", "\\!", "\\ ", " ", "\\*", "\\",
      ]
    func pick(_ choices: [String], _ counts: ClosedRange<Int>) -> [String] {
      (0..<Int.random(in: counts, using: &random)).compactMap { _ in choices.randomElement(using: &random) }
    }
    var paths: [String] = []
    for round in 0..<60 {
      for folder in ["r\(round)", "r\(round)/a"] {
        // Git reads a "**" that follows plain letters in two ways, by version, and its manual in a third.
        let lines = (0..<4).map { _ in pick(["", "", "", "!"], 1...1)[0] + pick(parts, 1...3).joined() }
          .filter { !$0.contains(/[^\/!*]\*\*/) }
        try scratch.write(lines.joined(separator: round % 5 == 0 ? "\r\n" : "\n"), to: "\(folder)/.scrapignore")
        try scratch.write(scratch.bytes("\(folder)/.scrapignore"), to: "\(folder)/.gitignore")
      }
      for _ in 0..<25 {
        let path = (["r\(round)"] + pick(["a", "a", "b", "ab", "a b"], 0...2) + pick(names, 1...1)).joined(
          separator: "/")
        if (try? scratch.write("", to: path)) != nil { paths.append(path) }
      }
    }
    let environment = ["GIT_CONFIG_GLOBAL": "/dev/null", "XDG_CONFIG_HOME": scratch.root]
    try runProgram(["git", "init"], in: scratch.root, environment: environment)
    let git = try runProgram(
      ["git", "-c", "core.ignoreCase=false", "check-ignore", "-z", "--stdin"], in: scratch.root,
      input: paths.joined(separator: "\0"), environment: environment)
    let theirs = Set(git.output.split(separator: "\0").map(String.init))
    let rules = IgnoreRules(in: DirectorySource(root: scratch.root))
    #expect(theirs.count > 50 && theirs.count < Set(paths).count - 50)
    for path in Set(paths.filter { rules.ignores(TreePath($0)) }).symmetricDifference(theirs).prefix(3) {
      let files = try [TreePath(path).components[0], TreePath(path).components[0] + "/a"].map {
        try scratch.text("\($0)/.scrapignore")
      }
      Issue.record("git \(theirs.contains(path) ? "ignores" : "keeps") \(path.debugDescription) under \(files)")
    }
  }

  @Test func manyStarsCostLittle() {
    let patterns = IgnorePattern.all(in: Bytes((String(repeating: "*a", count: 100) + "b*").utf8))
    #expect(patterns.map { $0.matches(ArraySlice(repeating: 97, count: 250), isFolder: false) } == [false])
  }
}
