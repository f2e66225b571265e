@Suite struct NotebookAskingTests {
  private let scratch: Scratch
  private let notebook: Notebook

  init() throws {
    scratch = try Scratch()
    var options = Document.Options()
    options.cacheFolder = scratch["cache"]
    notebook = try Notebook(at: scratch["Trip.scrap"], options: options)
    try notebook.document.refresh()
  }

  /// Saves as another program does, a step for each text.
  private func save(_ texts: String..., to name: String = "A.md") throws {
    for text in texts {
      try scratch.write(text, to: "Trip.scrap/" + name)
      try notebook.document.refresh()
    }
  }

  private func write(_ text: String, to path: TreePath = "A.md") throws {
    try notebook.document.perform("Write") { try $0.write(text, to: path) }
  }

  /// Each line as its step, and then its passages with theirs.
  private func blame(_ path: TreePath = "A.md", in notebook: Notebook? = nil) throws -> [String] {
    try (notebook ?? self.notebook).blame(path).map { line in
      "\(line.step?.label ?? "-"):" + line.passages.map { "[\($0.step?.label ?? "-") \($0.text)]" }.joined()
    }
  }

  private func found(_ phrase: String) throws -> [String] { try notebook.history(finding: phrase).steps.map(\.label) }

  @Test func blameTellsWordsAndLinesApart() throws {
    try save(
      "The ferry is very slow\nBring tea\n", "The boat is very slow\nBring tea\n", "Bring tea\r\nThe boat is slow")
    #expect(try blame() == ["1:[1 Bring tea]", "3:[1 The ][2 boat ][1 is slow]"])
    let first = try notebook.document.step(labelled: "1")
    #expect(try blame(in: notebook.at(.step(first.id))) == ["1:[1 The ferry is very slow]", "1:[1 Bring tea]"])
  }

  @Test func blameFollowsACutThatWasSavedBeforeItsPaste() throws {
    try save("A line that will move\nStays\n", "Stays\n", "Stays\nA line that will move\n")
    #expect(try blame().map { $0.prefix(1) } == ["1", "1"])
  }

  @Test func whatUndoBringsBackKeepsItsStep() throws {
    try write("one\ntwo\nthree\n")
    try write("two\nthree\n")
    try save("two\nthree\nfour\n")
    try notebook.document.undo()
    try notebook.perform(DeleteNotes(["A.md"]))
    try notebook.document.undo()
    #expect(try blame().map { $0.prefix(1) } == ["1", "1", "1", "3"])
  }

  @Test(arguments: 0..<10)
  func blameNamesTheStepThatWroteEachWord(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    var lines: [[String]] = []
    for step in 1...25 {
      let place = random.below(lines.count + 1)
      switch place == lines.count ? 0 : random.below(4) {
      case 0: lines.insert((0..<4).map { "w\(step)x\($0)" }, at: place)
      case 1: lines[place][random.below(4)] = "w\(step)x"
      case 2: lines[place].insert("w\(step)x", at: random.below(4))
      default:
        let line = lines.remove(at: place)
        lines.insert(line, at: random.below(lines.count + 1))
        lines.append((0..<4).map { "w\(step)x\($0)" })
      }
      try write(lines.map { $0.joined(separator: " ") + "\n" }.joined())
    }
    let blamed = try notebook.blame("A.md")
    #expect(blamed.map(\.text) == lines.map { $0.joined(separator: " ") })
    for passage in blamed.flatMap(\.passages) {
      #expect(passage.text.split(separator: " ").allSatisfy { $0.hasPrefix("w\(passage.step?.label ?? "")x") })
    }
  }

  @Test func aPhraseIsFoundAcrossLinesAndInAnyEncoding() throws {
    try save("x\nThe café\n", "x\nThe café\ncloses at nine\n", "The café\ncloses at nine\nx\n", "The café\nopens\nx\n")
    try scratch.write([0xFF, 0xFE] + "CAFÉ closes".utf16.flatMap { [UInt8($0), 0] }, to: "Trip.scrap/B.md")
    try notebook.document.refresh()
    try notebook.document.perform("Move") { try $0.move("B.md", to: "C.md") }
    try notebook.perform(DeleteNotes(["C.md"]))
    #expect(try found("cafe closes") == ["7", "5", "4", "2"])
    #expect(
      try notebook.history(finding: "cafe closes", matching: StepFilter(path: "C.md")).steps.map(\.label) == ["7", "5"])
    #expect(throws: ScrapError.self) { try found(" ") }
  }

  @Test func deletedNotesAreThoseThatAreStillGone() throws {
    for name in ["A", "B", "C"] { try write("# Title \(name)\n", to: TreePath(name + ".md")) }
    try notebook.document.perform("Move") { try $0.move("A.md", to: "Z.md") }
    for path in ["Z.md", "B.md", "C.md"] as [TreePath] { try notebook.perform(DeleteNotes([path])) }
    try notebook.document.undo()
    #expect(try notebook.deletedNotes().map { "\($0.step.label) \($0.note.path)" } == ["6 B.md", "5 Z.md"])
    #expect(try notebook.deletedNotes(matching: Query("\"title a\"")).map(\.note.path) == ["Z.md"])
  }

  @Test func todayAndYesterdayAreTheStartsOfLocalDays() throws {
    for day in ["2026-03-09", "2026-03-30", "2026-10-26", "2026-01-01"] {
      let now = try #require(Date(iso8601: day + "T00:20", isLocal: true))
      #expect(Date(dateOrAge: "today", now: now) == Date(iso8601: day, isLocal: true))
      #expect(Date(dateOrAge: "Yesterday", now: now)?.localTime == (now - 3 * 3600).localTime.prefix(10) + " 00:00")
    }
  }
}
