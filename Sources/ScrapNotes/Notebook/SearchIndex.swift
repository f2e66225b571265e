/// Narrows a search to the notes that hold all its trigrams. It keeps no text and no positions, so it is small, and
/// its answers are only candidates.
struct SearchIndex {
  /// More trigrams than this narrow nothing further.
  private static let mostTrigrams: Int = 24

  private let notes: NoteIndex
  private var database: Database { notes.database }

  init(_ notes: NoteIndex) throws {
    self.notes = notes
    // Rows cannot be deleted from a table without content. They are ignored, until they are most of it.
    let counts: [Int] = try database.setting("search rows")?.split(separator: " ").compactMap { Int($0) } ?? []
    var (added, allowed): (Int, Int) = counts.count == 2 ? (counts[0], counts[1]) : (1, 0)
    if added > allowed {
      try database.execute(
        """
        DROP TABLE IF EXISTS search;
        CREATE VIRTUAL TABLE search USING fts5(
          text, content = '', detail = none, columnsize = 0, tokenize = 'trigram case_sensitive 1');
        INSERT INTO search (search, rank) VALUES ('hashsize', 16000000)
        """)
      try database.set("search", to: "0")
      added = 0
      allowed = 1000 + 2 * (try database.first("SELECT count(*) FROM notes") { $0.int() } ?? 0)
      try database.set("search rows", to: "\(added) \(allowed)")
    }
    try notes.catchUp(
      "search", activity: "Indexing for search", query: "SELECT row, path FROM notes WHERE row > ? ORDER BY row"
    ) { batch in
      let limits: Limits = notes.transaction.limits
      let files: [(row: Int, entry: NoteIndex.Entry, bytes: Bytes)] = try batch.compactMap { file in
        guard let entry = try notes.entry(inRow: file.row),
          let bytes = try? notes.text(ofRow: file.row, at: file.path)?.get()
        else { return nil }
        return (file.row, entry, bytes)
      }
      let texts: [Bytes] = try notes.transaction.options.files.parallelMap(files) {
        let text: Bytes = SearchText($0.entry, file: $0.bytes).indexed(limits: limits)
        return text.firstOffset(of: [0]) == nil ? text : text.map { $0 == 0 ? 10 : $0 }
      }
      for (file, text) in zip(files, texts) {
        try database.run("INSERT INTO search (rowid, text) VALUES (?, ?)", file.row, text)
      }
      added += batch.count
      try database.set("search rows", to: "\(added) \(allowed)")
    }
  }

  /// The expression for notes that may hold all the needles, or `nil` if those are too short to narrow anything.
  static func expression(for needles: [Bytes]) -> String? {
    var trigrams: Set<Bytes> = []
    for scalars in needles.filter({ !$0.contains(0) }).map({ Array(String(utf8: $0).unicodeScalars) })
    where scalars.count >= 3 {
      for start in 0...min(scalars.count - 3, mostTrigrams) {
        // Inside quotes only a quote means anything, and doubling it makes it text.
        trigrams.insert([34] + scalars[start..<start + 3].flatMap { $0 == "\"" ? [34, 34] : Bytes($0.utf8) } + [34])
      }
    }
    return trigrams.isEmpty ? nil : trigrams.prefix(mostTrigrams).map { String(utf8: $0) }.joined(separator: " AND ")
  }

  func candidates(matching expression: String) throws -> [NoteIndex.Entry] {
    try database.all("SELECT rowid FROM search WHERE search MATCH ?", expression) { $0.int() }.compactMap(
      notes.entry(inRow:))
  }
}
