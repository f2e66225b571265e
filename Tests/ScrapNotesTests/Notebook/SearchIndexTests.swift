import Testing

@testable import ScrapDocument
@testable import ScrapNotes

@Suite struct SearchIndexTests {
  private static let words = ["ferry", "train", "harbour", "поезд", "東京", "quay", "ox"]

  @Test func itFindsEveryNoteAsBlocksAreAddedJoinedAndDropped() throws {
    var random = SeededGenerator(seed: 1)
    var texts: [TreePath: String] = [:]
    let notebook = try Notebook(texts: [:])
    for count in [600, 1, 1, 1, 5, 0, 9, 1, 600, 3, 600] {
      try notebook.document.perform("Write") { files in
        for number in (0..<600).shuffled(using: &random).prefix(count) {
          let path = TreePath("\(number % 7)/\(number).md")
          texts[path] =
            random.below(9) == 0 ? nil : Self.words.shuffled(using: &random).prefix(2).joined(separator: " ")
          if let text = texts[path] { try files.write(text, to: path) } else { try? files.remove(path) }
        }
      }
      let word = Self.words[random.below(Self.words.count)]
      #expect(try notebook.paths(word) == texts.filter { $0.value.contains(word) }.keys.sorted())
    }
    _ = try notebook.paths("ferry")
    let indexed = try notebook.document.withTransaction {
      try $0.database.first("SELECT sum(count) FROM search_blocks") { $0.int() }
    }
    #expect((texts.count...3 * texts.count).contains(indexed ?? 0))
  }

  @Test func itPassesOverNotesThatLackAWord() throws {
    let notebook = try Notebook(
      texts: Dictionary(uniqueKeysWithValues: (0..<20).map { ("\($0).md", $0 == 9 ? "ferry" : "train") }))
    let paths = try notebook.document.withTransaction { transaction in
      try transaction.scanner.noticeAll()
      let index = try NoteIndex(transaction)
      return try SearchIndex(index).rows(having: Trigrams.buckets(of: [Bytes("ferry".utf8)]))
        .map { try index.entry(inRow: $0)?.summary.path }
    }
    #expect(paths == ["9.md"])
  }

  @Test func aSearchThatHasEnoughSaysSoAndKeepsTitlesAndTheLatestNotes() throws {
    var texts = Dictionary(uniqueKeysWithValues: (0..<600).map { (TreePath("n\($0).md"), "a train") })
    texts["A/Train.md"] = ""
    let notebook = try Notebook(texts: texts)
    _ = try notebook.notes()
    try notebook.perform(WriteText("the last train", to: ["n0.md"]))
    let some = try notebook.search(Query("train"), enough: 10)
    #expect(!some.isComplete && some.results.count < 601)
    #expect(some.results.first?.note.path == "A/Train.md" && some.results.contains { $0.note.path == "n0.md" })
    let all = try notebook.search(Query("train"), enough: 601)
    #expect(all.isComplete && all.results.count == 601)
  }

  @Test func aNoteThatABatchWritesAgainIsReadAgain() throws {
    let notebook = try Notebook(texts: ["a.md": ""])
    try notebook.document.batch {
      for title in ["One", "Two", "One"] {
        try notebook.document.perform("Write") { try $0.write("# \(title)\n", to: "a.md") }
        #expect(try notebook.notes().map(\.title) == [title])
      }
    }
  }
}
