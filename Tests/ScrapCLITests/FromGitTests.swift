import Foundation
import TestSupport
import Testing

@Suite struct FromGitTests {
  private let machine: Machine
  private let git = "git() { command git -c user.name=Writer -c user.email=w@example.com \"$@\"; }; set -e\n"

  init() throws {
    machine = try Machine()
    try machine.output("git init -q -b main work; mkdir work/notes")
  }

  private func steps() throws -> [[String: Any]] {
    let json = try JSONSerialization.jsonObject(with: Data(machine.output("scrap-repl work/notes history --json").utf8))
    return try #require(json as? [[String: Any]]).reversed()
  }

  @Test func everyCommitComesBack() throws {
    try machine.output(
      git + """
        cd work/notes; save() { git add -A ..; git commit -qm "$1" --date 2020-01-02T03:04:05Z; }
        seq 9 >A.md; printf 'one\\0' >p.png; echo a >.hidden; echo 'exit' >tool; ln -s A.md link; save first
        echo code >../code.c; save elsewhere
        mv A.md 'Größe "x".md'; printf 'two\\0' >p.png; chmod +x tool; save second
        git checkout -qb side; echo b >B.md; save aside; git checkout -q main
        rm p.png link; mkdir link; echo c >link/C.md; save third; git merge -q side -m merged
        printf 'one\\0' >p.png; save back
        printf 'dirty\\0' >p.png
        git config log.showSignature true; git config diff.renames copies; git config log.showRoot false
        """)
    #expect(try machine.output("scrap-pkg init work/notes --from-git") == "Made work/notes, with 6 steps from git\n")
    let steps = try steps()
    #expect(
      steps.map { $0["name"] as? String } == ["first", "second", "third", "merged", "back", "Uncommitted changes"])
    #expect(steps[0]["by"] as? String == "Writer" && steps[0]["time"] as? String == "2020-01-02T03:04:05Z")
    #expect(try machine.output("scrap-repl work/notes history 'Größe \"x\".md' --json").contains("first"))
    for (step, commit) in [(1, "~5"), (4, "~1"), (2, "~3"), (5, ""), (3, "~2")] {
      try machine.output(
        """
        set -e; scrap-repl work/notes restore \(step); rm -rf want; mkdir want
        git -C work archive main\(commit) notes | tar x -C want
        diff -r --no-dereference -x manifest.json -x .scrap-history want/notes work/notes >&2
        test -x work/notes/tool || test \(step) = 1
        """)
    }
    try machine.output("scrap-pkg verify work/notes")
  }

  @Test(arguments: ["echo '*.md eol=crlf' >../.gitattributes", "git config core.autocrlf true"])
  func thePastHasTheLineEndsOfTheWorkTree(setting: String) throws {
    try machine.output(
      git + """
        cd work/notes; \(setting); save() { git add -A ..; git commit -qm "$1"; }
        printf 'one\\r\\ntwo\\r\\n' >Old.md; printf 'bare\\n' >Feeds.txt; save first
        mv Old.md New.md; printf 'three\\r\\n' >>New.md; save second
        """)
    try machine.output("scrap-pkg init work/notes --from-git")
    #expect(try steps().map { $0["name"] as? String } == ["first", "second"])
    #expect(try machine.output("scrap-repl work/notes history New --json").contains("first"))
    try machine.output("scrap-repl work/notes restore 1")
    #expect(try machine.output("cd work/notes; cat Old.md Feeds.txt") == "one\r\ntwo\r\nbare\n")
  }

  @Test func lineEndsThatGitWouldCommitAreAChange() throws {
    try machine.output(
      git + "cd work/notes; echo one >A.md; git add -A; git commit -qm first; printf 'one\\r\\n' >A.md")
    try machine.output("scrap-pkg init work/notes --from-git")
    #expect(try steps().map { $0["name"] as? String } == ["first", "Uncommitted changes"])
  }

  @Test func largeFilesComeFromTheirStoreOrAreNamed() throws {
    try machine.output(
      git + """
        cd work/notes; id=$(printf 'real\\0' | sha256sum | cut -c-64); store=../.git/lfs/objects/$(echo $id | sed -E 's|(..)(..).*|\\1/\\2|')
        mkdir -p $store; printf 'real\\0' >$store/$id
        pointer() { printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize 5\\n' $1; }
        pointer $id >here.png; pointer $(printf %064d 0) >away.png; git add -A; git commit -qm first; rm here.png
        """)
    let result = try machine.run("scrap-pkg init work/notes --from-git && scrap-repl work/notes restore 1")
    #expect(result.errors.contains("away.png is only a Git LFS pointer") && !result.errors.contains("here.png"))
    #expect(try machine.scratch.text("work/notes/here.png") == "real\0")
  }

  @Test func aFailureLeavesTheFolderAsItWas() throws {
    try machine.output(
      git + """
        mkdir plain; cd work/notes; echo one >A.md; git add -A; git commit -qm first
        rm ../.git/objects/$(git rev-parse HEAD:./A.md | sed 's|..|&/|')
        """)
    for (folder, cause) in [("work/notes", "missing"), ("plain", "not a git repository"), ("nowhere", "No such")] {
      let result = try machine.run("LC_ALL=C GIT_CEILING_DIRECTORIES=$PWD scrap-pkg init \(folder) --from-git")
      #expect(result.status == 1 && result.errors.contains(cause), "\(result.errors)")
    }
    #expect(try machine.output("ls -A work/notes; ls -A plain") == "A.md\n")
  }

  @Test func aRepositoryWithoutCommitsHasNoPast() throws {
    #expect(try machine.run("scrap-pkg init work/notes --from-git").errors.contains("no commit touches"))
    #expect(try steps().isEmpty)
  }
}
