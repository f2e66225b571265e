import Foundation
import Testing

@testable import ScrapCLI

@Suite struct ManualTests {
  @Test func theCommittedReferenceIsCurrent() throws {
    let result = try Machine().run("scrap-pkg manual reference | diff '\(projectRoot)/docs/commands.md' -")
    #expect(result.status == 0, "\"make reference\" rewrites docs/commands.md:\n\(result.output)")
  }

  @Test(arguments: ["scrap-pkg", "scrap-repl"])
  func aManPageNamesEveryVerbAndDrawsNoWarning(name: String) throws {
    let result = try Machine().run("scrap-pkg manual \(name).1 >page.1 && LC_ALL=C.UTF-8 man --warnings -l page.1")
    #expect(result.status == 0 && result.errors == "")
    for verb in (name == Program.pkg.name ? Program.pkg : .repl).verbs {
      #expect(result.output.contains("  " + verb.name))
    }
  }

  @Test func helpShowsNoMarkup() throws {
    let help = try Machine().output("trip help watch")
    #expect(help.contains("--json") && !help.contains("`"))
  }

  @Test func everyResultHasWords() {
    for verb in Program.repl.verbs + Program.pkg.verbs {
      #expect(verb.resultType is any Reportable.Type, "\(verb.name)")
    }
  }

  @Test func everyExampleParses() throws {
    for program in [Program.repl, .pkg] {
      for verb in program.verbs {
        #expect(try Line("\(verb.name) \(verb.example)", in: program)?.verb.name == verb.name)
      }
    }
  }

  @Test(arguments: ["scrap-pkg", "scrap-repl"])
  func jsonHasTheKeysThatTheManualPromises(name: String) throws {
    let machine = try Machine(["A.md": "#tag [[A]] ![](a.png)\n\n- [ ] item\n", "a.png": ""])
    try machine.output("trip add -n A more && scrap-pkg pack Trip.scrap a.zip")
    let words =
      name == Program.pkg.name
      ? [
        "init": "New", "pack": "Trip.scrap", "unpack": "a.zip", "list": "a.zip", "cat": "a.zip A.md", "info": "a.zip",
        "verify": "a.zip", "repair": "a.zip", "export": "a.zip out --to json", "diff": "a.zip Trip.scrap",
        "import": "Trip.scrap Trip.scrap/A.md", "merge": "Trip.scrap a.zip",
      ]
      : [
        "list": "", "search": "item", "show": "A", "cat": "A", "items": "A", "todo": "", "attachments": "", "tags": "",
        "links": "A", "backlinks": "A", "history": "", "diff": "1", "new": "B", "pin": "A --dry-run", "undo": "",
        "blame": "A", "run": "true", "mark": "m", "resolve": "", "trim": "--keep 5 --yes",
      ]
    for shape in Guide.shapes(of: name == Program.pkg.name ? .pkg : .repl) {
      let lines = shape.commands.compactMap { verb in words[verb].map { "\(verb) --json \($0)" } }
      #expect(!lines.isEmpty)
      for line in lines {
        let output = try machine.output("\(name == Program.pkg.name ? name : "trip") \(line)")
        let value = try JSONSerialization.jsonObject(with: Data(output.utf8))
        let object = try #require(
          shape.isArray ? (value as? [[String: Any]])?.first : value as? [String: Any], "\(line)")
        #expect(Set(shape.keys).subtracting(object.keys) == [] && output.count { $0 == "\n" } == 1, "\(line)")
      }
    }
  }

  @Test(arguments: [
    ["bash", "--norc"], ["zsh", "-f"],
  ])
  func aRealShellCompletes(shell: [String]) throws {
    let machine = try Machine(["Tom's $(day) out.md": "#travel\n"])
    try machine.output("scrap-pkg manual \(shell[0]) >_scrap")
    let terminal = try machine.terminal(shell, until: "ready> ", environment: ["PS1": "ready> "])
    try terminal.enter(shell[0] == "zsh" ? "fpath=($PWD $fpath); autoload compinit; compinit -D -u" : ". ./_scrap")
    for (keys, printed) in [
      ("scrap-pkg veri\tTri\t", "is sound"), ("scrap-repl Trip.scrap cat --js\ttom\t", ##""text":"#travel"##),
      ("scrap-repl Trip.scrap cat \"Tom's \t", "#travel\n"), ("scrap-repl Trip.scrap list tag:tr\t", "out  #travel"),
    ] {
      try terminal.send(keys + "\r")
      try terminal.wait(for: printed)
      try terminal.wait(for: "ready> ")
    }
  }
}
