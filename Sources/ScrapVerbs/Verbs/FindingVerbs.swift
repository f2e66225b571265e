extension AnyParameter {
  fileprivate static let sort = Parameter<NoteOrder?>(
    option: "--sort", value: "ORDER", .choice(NoteOrder.allCases.map(\.rawValue)),
    summary: "Sort by title, created or modified (the default). Dates go newest first.")
  fileprivate static let reverse = Parameter<Bool>(option: "--reverse", summary: "Reverse the order.")
  fileprivate static let deleted = Parameter<Bool>(
    option: "--deleted", summary: "List the notes that are gone instead, each with the step to revert.")
  fileprivate static let all = Parameter<Bool>(option: "--all", summary: "Include archived notes.")
}

extension Verb {
  static let finding: [Verb] = [
    Verb(
      "list", .query, summary: "List notes, pinned ones first.", options: [.sort, .reverse, .all, .deleted],
      example: "tag:trip is:open --sort title", effect: .reads
    ) { input, context in
      let query: Query = try context.query(input[.query])
      if input[.deleted] { return try context.deletedNotes(matching: query, input) }
      let matches: [NoteSummary] = try context.notebook.notes(matching: query)
      let order: NoteOrder = input[.sort] ?? .modified
      let showsArchived: Bool = input[.all] || query.mentionsArchived
      let places: [Int] = order.places(of: matches, isReversed: input[.reverse])
        .filter { showsArchived || !matches[$0].isArchived }
      let notes: [NoteRecord] = (places.filter { matches[$0].isPinned } + places.filter { !matches[$0].isPinned })
        .map { NoteRecord(matches[$0]) }
      try context.didList(notes.map(\.path))
      return NoteListResult(notes: notes, order: order, archivedCount: matches.count - notes.count)
    },

    Verb(
      "search", .requiredQuery, summary: "Find notes by their text, best first, archived ones too.",
      example: "\"night train\" -tag:done", effect: .reads
    ) { input, context in
      let text: QueryText = input[.requiredQuery]
      guard !text.parts.joined().allSatisfy(\.isWhitespace) else { throw UsageError("search needs words to find") }
      let (results, isComplete) = try context.notebook.search(context.query(text), enough: context.enoughMatches)
      try context.didList(results.map(\.note.path))
      return MatchListResult(
        matches: results.map {
          MatchListResult.Match(
            note: NoteRecord($0.note), snippet: TextSpan.cutting($0.snippet.utf8, at: $0.highlights))
        }, isComplete: isComplete)
    },

    Verb("tags", summary: "List the tags, with how many notes have each.", effect: .reads) { _, context in
      TagListResult(tags: try context.notebook.tags())
    },

    Verb(
      "links", .noteName, summary: "List the links in a note, and where they lead.", options: [.note],
      effect: .reads
    ) { input, context in
      LinkListResult(links: try context.notebook.links(in: context.note(input)))
    },

    Verb(
      "backlinks", .noteName, summary: "List the notes that link to a note.", options: [.note],
      effect: .reads
    ) { input, context in
      let groups: [TreePath: [Backlink]] = Dictionary(
        grouping: try context.notebook.backlinks(to: context.note(input)), by: \.note)
      let notes: [BacklinkListResult.Source] = groups.sorted { $0.key < $1.key }.map {
        BacklinkListResult.Source(path: $0.key, texts: $0.value.map(\.link.text))
      }
      try context.didList(notes.map(\.path))
      return BacklinkListResult(notes: notes)
    },
  ]
}

extension Context {
  /// By default the last one to go comes first.
  fileprivate func deletedNotes(matching query: Query, _ input: Input) throws -> NoteListResult {
    if input.has(.at) { throw UsageError.conflicting("--deleted", "--at") }
    let found: [DeletedNote] = try notebook.deletedNotes(matching: query)
    let order: NoteOrder = input[.sort] ?? .modified
    let sorted: [DeletedNote] = order.places(of: found.map(\.note), isReversed: input[.reverse]).map { found[$0] }
    return NoteListResult(
      notes: sorted.map { NoteRecord($0.note) }, order: order, archivedCount: 0, deletions: sorted.map(\.step.label))
  }

  /// Numbers the notes of a listing. Having looked at every file, this is also the time to mention conflict copies.
  fileprivate func didList(_ notes: [TreePath]) throws {
    state.listing = notes
    try pointOutConflictCopies()
  }
}
