import Testing

@Suite struct SearchTests {
  @Test(arguments: [
    ("", "a b c"), ("ZURICH", "a"), ("rich trai", "a"), ("night train", "a b"), ("\"night train\"", "a"),
    ("-\"night train\"", "b c"), ("京", "c"), ("東京に", "c"), ("c++", "b"), ("\"", "b"), ("NEAR(", ""), ("\"\"", ""),
    ("\u{301}", ""), ("-", "b"),
    ("tag:TRIP", "a b"), ("tag:trip/rail", "a"), ("tag:tri", ""), ("-tag:trip", "c"), ("in:plans", "b"),
    ("in:./Plans/", "b"), ("in:Plan", ""), ("is:bookmark", "c"), ("is:checklist is:open", "b"), ("is:archived", "c"),
    ("is:pinned", "a"), ("is:untagged", "c"), ("before:2020-06", "a"), ("after:2020-06 before:1d", "b"),
  ])
  func aQueryMeansTheNotesThatMeetEveryTerm(query: String, stems: String) throws {
    let notebook = try Notebook(texts: [
      "a.md": "---\ntags: [trip/rail]\npinned: true\ncreated: 2020-01-05\n---\nThe night train to Zürich.\n",
      "Plans/b.md": "---\ncreated: 2021-01-05\n---\n- [ ] train at night, \"C++\" book #trip\n",
      "c.md": "---\nurl: https://example.com\narchived: true\n---\n明日は東京に行きます。\n",
    ])
    #expect(try notebook.paths(query).map(\.stem).sorted().joined(separator: " ") == stems)
    #expect(try notebook.ranking(query).sorted() == notebook.paths(query))
  }

  @Test(arguments: ["is:big", "after:soon", "tag:"])
  func aTermThatCannotMatchIsRefused(query: String) { #expect(throws: ScrapError.self) { try Query(query) } }

  @Test func titlesComeFirstThenTagsRepeatsAndWholeWords() throws {
    let notebook = try Notebook(texts: [
      "1.md": "restraint", "2.md": "a train", "3.md": "train by train by train", "4.md": "---\ntags: [train]\n---\n",
      "Night train.md": "", "Train.md": "",
    ])
    #expect(try notebook.ranking("train") == ["Train.md", "Night train.md", "4.md", "3.md", "2.md", "1.md"])
  }

  @Test func aSnippetIsTheLineWithMostOfTheWords() throws {
    let long = String(repeating: "é ", count: 200)
    let notebook = try Notebook(texts: ["a.md": "# Café ferry\n\nA ferry.\n\(long)the CAFÉ by the Ferry \(long)\n"])
    let result = try #require(try notebook.search(Query("cafe ferry")).first)
    #expect(result.highlights.map { result.snippet[$0] } == ["CAFÉ", "Ferry"])
    #expect(result.snippet.hasPrefix("…é ") && result.snippet.hasSuffix("…") && !result.snippet.contains("\u{FFFD}"))
  }

  @Test(arguments: [false, true])
  func whatOtherProgramsDidIsFoundAtOnce(followsChanges: Bool) throws {
    let scratch = try Scratch()
    var options = Document.Options()
    (options.cacheFolder, options.followsChanges) = (scratch["cache"], followsChanges)
    let notebook = try Notebook(at: scratch["Doc"], options: options)
    try scratch.write("ferry", to: "Doc/Sub/a.md")
    #expect(try notebook.ranking("ferry") == ["Sub/a.md"])
    try scratch.write("train", to: "Doc/Sub/a.md")
    #expect(try notebook.ranking("ferry") == [] && notebook.ranking("train") == ["Sub/a.md"])
    try Disk.removeAll(scratch["Doc/Sub"])
    #expect(try notebook.ranking("train") == [] && notebook.notes().isEmpty)
  }

  @Test func anOpenGroupAndThePastAreSearchedToo() throws {
    let notebook = try Notebook(texts: ["a.md": "ferry\n"])
    try notebook.document.beginGroup("Change")
    try notebook.perform(WriteText("train #rail", to: ["a.md"]))
    #expect(try notebook.ranking("train tag:rail") == ["a.md"] && notebook.ranking("ferry") == [])
    try notebook.document.endGroup()
    #expect(try notebook.at(.start).ranking("ferry") == ["a.md"] && notebook.at(.start).tags().isEmpty)
    #expect(try notebook.ranking("ferry") == [])
  }

  @Test(arguments: [
    ("standup", 1), ("Wochenrunde ada", 1), ("\"night train\"", 1), ("don't", 1), ("it’s", 1), ("abcdef", 0),
    ("2019", 0),
    ("author", 0), ("\"train next\"", 0), ("\"Wochenrunde Ada\"", 0),
  ])
  func namesPropertiesAndWrappedPhrasesAreFound(query: String, count: Int) throws {
    let notebook = try Notebook(texts: [
      "2024 standup.md":
        "---\nid: abcdef\ncreated: 2019-01-01\naliases: [Wochenrunde]\nauthor: Ada\n---\n# Sync\n> Don’t, it's the night \r\n> train\n\nnext\n"
    ])
    #expect(try notebook.paths(query).count == count)
  }

  @Test func aSnippetHoldsAWrappedPhrase() throws {
    let result = try #require(
      try Notebook(texts: ["a.md": "The night\ntrain left.\nMore.\n"]).search(.phrase("night train")).first)
    #expect(
      result.snippet == "The night train left." && result.highlights.map { result.snippet[$0] } == ["night train"])
  }

  @Test func valuesInAQueryAreNeverSyntax() throws {
    let notebook = try Notebook(texts: ["A \"B\"/a.md": "---\ntags: [x -y]\n---\n-is:\"big\"", "b.md": "#x"])
    for query in [Query.tag("x -y"), .folder("a \"b\""), .phrase("-is:\"big\""), Query().and(.phrase("big"))] {
      #expect(try notebook.notes(matching: query).map(\.title) == ["a"])
    }
    #expect(
      try notebook.notes(matching: .tag("")).isEmpty && notebook.notes(matching: .tag("x").and(.phrase("big"))).isEmpty)
    #expect(try notebook.note(at: "b.md").tags == ["x"] && errorCode { try notebook.note(at: "big.md") } == .notFound)
  }
}
