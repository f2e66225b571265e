import Testing

@testable import ScrapCLI

/// Holds every verb that writes to the same laws.
@Suite struct LawTests {
  enum Form: CaseIterable { case memory, directory, archive }

  /// Lines that make one step which can be undone.
  static let commands = [
    "new Ideas", "append more", "write other", "replace passport visa", "edit", "rename Bags", "move Lists", "delete",
    "add tea", "check 1", "uncheck 2", "toggle 1 2", "reword 1 visa", "reorder 2 1", "remove 1", "attach ~/new.txt",
    "detach map.png", "bookmark --offline example.com", "tag --where in:/ summer", "untag trip", "retag trip travel",
    "archive", "unarchive Route", "pin", "unpin Route", "revert 1", "restore 0", "resolve",
    "mv attachments Pictures", "today tea", "import DOC ~/new.txt", "merge DOC ~/Other",
  ]
  /// Lines that change history alone.
  static let bookkeeping = ["mark draft", "forget Packing --yes", "trim --keep 0 --yes"]

  @Test func everyVerbThatWritesHasACase() {
    let covered = (Self.commands + Self.bookkeeping + ["undo", "redo", "commit"]).map { Word.split($0)[0].text }
    #expect(
      (Program.repl.verbs + Program.pkg.verbs).filter { $0.effect == .writes }.map(\.name).sorted() == covered.sorted())
  }

  @Test(arguments: commands, Form.allCases)
  func aCommandIsOneStepThatUndoAndRedoFollow(line: String, form: Form) throws {
    // scrap-pkg names documents by their paths.
    if form == .memory && line.contains("DOC") { return }
    let bench = try Bench(form)
    let before = try bench.state()
    try bench.runDryAndThenReally(line)
    let after = try bench.state()
    #expect(after.files != before.files && after.steps == before.steps + 1)
    try bench.runDryAndThenReally("undo")
    #expect(try bench.state().files == before.files)
    try bench.runDryAndThenReally("redo")
    #expect(try bench.state() == Bench.State(files: after.files, steps: after.steps + 2, marks: []))
  }

  @Test(arguments: Form.allCases)
  func committingAGroupIsOneStep(form: Form) throws {
    let bench = try Bench(form)
    let before = try bench.state()
    for line in ["begin Shop", "add tea", "new Receipt"] { try bench.run(line) }
    try bench.run("commit", isDry: true)
    #expect(try bench.document.openGroups == ["Shop"] && bench.document.history().steps.count == before.steps)
    try bench.run("commit")
    #expect(try bench.state().steps == before.steps + 1 && bench.state().files["Receipt.md"] != nil)
    try bench.run("undo")
    #expect(try bench.state().files == before.files)
  }

  @Test(arguments: bookkeeping, Form.allCases)
  func bookkeepingLeavesTheFilesAlone(line: String, form: Form) throws {
    let bench = try Bench(form)
    let before = try bench.state()
    try bench.runDryAndThenReally(line)
    #expect(try bench.state() != before && bench.state().files == before.files)
  }

  /// A document in which every case has something to do, with Packing open.
  private struct Bench {
    struct State: Equatable {
      let files: [TreePath: [UInt8]]
      /// Those of this copy, without any that a merge brought along.
      let steps: Int
      let marks: [String]
    }

    let scratch: Scratch
    let document: Document
    let form: Form

    init(_ form: Form) throws {
      (scratch, self.form) = (try Scratch(), form)
      let manifest = Manifest(title: "Trip", type: Manifest.notebookType)
      let files = try FileTree([
        "Packing.md":
          "\u{FEFF}---\r\ntags: [trip] # why\r\n---\r\n- [ ] passport\r\n- [x] socks\r\n\r\n![](attachments/map.png)",
        "Route.md": "---\narchived: true\npinned: true\n---\nSee [[Packing]].\n", "attachments/map.png": "\0map",
        "Route.sync-conflict-20260309-143000-ABCDEFG.md":
          "---\narchived: true\npinned: true\n---\nSee [[Packing]].\nSouth.\n",
      ])
      try Document.create(
        at: scratch["DOC"], as: form == .archive ? .archive : .directory, manifest: manifest, files: files)
      try Document.create(at: scratch["Other"], manifest: manifest, files: files)
      try Document(at: scratch["Other"]).perform(NewNote(title: "From elsewhere"))
      try scratch.write("New\n", to: "new.txt")
      document = try form == .memory ? Document(inMemory: files, manifest: manifest) : Document(at: scratch["DOC"])
      try run("append first step")
    }

    func runDryAndThenReally(_ line: String) throws {
      let (before, stored) = (try state(), try storedBytes())
      try run(line, isDry: true)
      #expect(try state() == before && storedBytes() == stored)
      try run(line)
    }

    /// What the open document says, which one that is opened afresh must say too.
    func state() throws -> State {
      let states = try (form == .memory ? [document] : [document, Document(at: scratch["DOC"])]).map { document in
        let history = try document.history()
        return try State(
          files: document.read { try $0.snapshot() }, steps: history.steps.count { !history.isMerged($0) },
          marks: document.marks())
      }
      #expect(states.first == states.last)
      return states[0]
    }

    private func storedBytes() throws -> [TreePath: [UInt8]?] {
      let files = try FileTree(contentsOf: scratch["DOC"]).walk()
      return Dictionary(uniqueKeysWithValues: try files.map { ($0.path, try $0.entry.content?.bytes()) })
    }

    func run(_ line: String, isDry: Bool = false) throws {
      let program: Program = line.contains("DOC") ? .pkg : .repl
      var words = (Word.split(line).map(\.text) + (isDry ? ["--dry-run"] : [])).map {
        Word(text: $0 == "DOC" ? scratch[$0] : $0.hasPrefix("~/") ? scratch[String($0.dropFirst(2))] : $0)
      }
      let (verb, arguments) = try program.command(from: &words)
      let console = Console(environment: ["EDITOR": "echo edited >>", "TMPDIR": scratch.root])
      let shell = try Shell(program, arguments, console: console)
      if program.hasPrompt { shell.context.open(document) }
      shell.context.state.openNote = "Packing.md"
      #expect(try shell.run(#require(verb), arguments).failure == nil)
    }
  }
}
