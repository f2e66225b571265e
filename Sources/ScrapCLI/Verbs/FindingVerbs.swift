extension Option {
  fileprivate static let sort: Option = Option(
    "--sort", value: "ORDER", .choice(["title", "created", "modified"]),
    summary: "Sort by title, created or modified (the default). Dates go newest first.")
  fileprivate static let reverse: Option = Option("--reverse", summary: "Reverse the order.")
  fileprivate static let all: Option = Option("--all", summary: "Include archived notes.")
}

extension Verb {
  static let finding: [Verb] = [
    Verb(
      "list", Operand.query.optional, summary: "List notes, pinned ones first.", options: [.sort, .reverse, .all],
      example: "tag:trip is:open --sort title", effect: .reads
    ) { arguments, shell in
      let query: Query = try shell.query(arguments)
      let matches: [NoteSummary] = try shell.notebook.notes(matching: query)
      let found: [NoteSummary] = matches.filter {
        !$0.isArchived || arguments.has(.all) || query.mentionsArchived
      }
      let date: KeyPath<NoteSummary, Date> = arguments[.sort] == "created" ? \.created : \.modified
      var order: [Int] = Array(found.indices)
      if arguments[.sort] == "title" {
        let keys: [Bytes] = found.map { sortKey(for: $0.title) }
        order.sort { keys[$0].lexicographicallyPrecedes(keys[$1]) }
      } else {
        let keys: [Date] = found.map { $0[keyPath: date] }
        order.sort { keys[$0] > keys[$1] }
      }
      if arguments.has(.reverse) { order.reverse() }
      let notes: [NoteSummary] = (order.filter { found[$0].isPinned } + order.filter { !found[$0].isPinned }).map {
        found[$0]
      }
      try shell.didList(notes.map(\.path))
      return Report(notes: notes, date: date)
        .noting(matches.isEmpty ? "No notes." : "No notes but archived ones, which --all includes.", if: notes.isEmpty)
    },

    Verb(
      "search", .query, summary: "Find notes by their text, best first, archived ones too.",
      example: "\"night train\" -tag:done", effect: .reads
    ) { arguments, shell in
      guard !arguments["QUERY"].allSatisfy(\.isWhitespace) else { throw UsageError("search needs words to find") }
      let results: [SearchResult] = try shell.notebook.search(shell.query(arguments))
      try shell.didList(results.map(\.note.path))
      return Report(results: results)
    },

    Verb("tags", summary: "List the tags, with how many notes have each.", effect: .reads) { _, shell in
      let tags: [TagUsage] = try shell.notebook.tags()
      return Report(
        [.init(alignment: .right), .init()],
        rows: tags.map { [StyledText("\($0.count)", .dim), StyledText($0.name, .magenta)] },
        json: tags
      ).noting("No tags.", if: tags.isEmpty)
    },

    Verb(
      "links", Operand.note.optional, summary: "List the links in a note, and where they lead.", options: [.note],
      effect: .reads
    ) { arguments, shell in
      let links: [Link] = try shell.notebook.links(in: shell.note(arguments))
      func target(_ link: Link) -> StyledText {
        link.target.map { StyledText($0.name) + $0.place } ?? link.url.map { StyledText($0, [.blue, .link($0)]) }
          ?? StyledText("\(link.destination) (missing)", .red)
      }
      return Report(
        [.init(minimumWidth: 20), .init(minimumWidth: 20)],
        rows: links.map { [StyledText($0.text, .bold), target($0)] }, json: links
      )
      .noting("No links.", if: links.isEmpty)
    },

    Verb(
      "backlinks", Operand.note.optional, summary: "List the notes that link to a note.", options: [.note],
      effect: .reads
    ) { arguments, shell in
      let groups: [TreePath: [Backlink]] = Dictionary(
        grouping: try shell.notebook.backlinks(to: shell.note(arguments)), by: \.note)
      let notes: [(path: TreePath, texts: [String])] = groups.map { ($0, $1.map(\.link.text)) }.sorted {
        $0.path < $1.path
      }
      try shell.didList(notes.map(\.path))
      return Report(
        [.init(alignment: .right), .init(minimumWidth: 24), .init(minimumWidth: 10, isOptional: true)],
        rows: zip(1..., notes).map {
          [
            StyledText("\($0)", .cyan), StyledText($1.path.name, .bold) + $1.path.place,
            StyledText($1.texts.joined(separator: ", "), .dim),
          ]
        },
        json: notes.map { ["path": $0.path, "texts": $0.texts] as Fields }
      ).noting("No note links to it.", if: notes.isEmpty)
    },
  ]

  /// A folded title in which each number has its length in front, so that "Note 2" comes before "Note 10".
  private static func sortKey(for title: String) -> Bytes {
    var (rest, key): (ArraySlice<UInt8>, Bytes) = (Folding.fold(Bytes(title.utf8))[...], [])
    while !rest.isEmpty {
      let words: ArraySlice<UInt8> = rest.prefix { !$0.isDigit }
      let digits: ArraySlice<UInt8> = rest[words.endIndex...].prefix(while: \.isDigit)
      let number: ArraySlice<UInt8> = digits.drop { $0 == UInt8(ascii: "0") }
      key += words
      if !digits.isEmpty { key += [UInt8(ascii: "0"), UInt8(clamping: number.count)] + number }
      rest = rest[digits.endIndex...]
    }
    return key
  }
}

extension Shell {
  /// Numbers the notes of a listing. Having looked at every file, this is also the time to mention conflict copies.
  fileprivate func didList(_ notes: [TreePath]) throws {
    state.listing = notes
    pointOut(conflictCopies: try document.conflictCopies())
  }

  func pointOut(conflictCopies: [TreePath]) {
    for copy in conflictCopies { console.warn("\(copy) is a sync tool's conflict copy; \"resolve\" merges it") }
  }
}
