/// What is known of each stored note, in the document's cache. It follows the cache's table of files: a row there gets
/// a higher id whenever its content changes, so all that is new lies above the last id seen here.
struct NoteIndex {
  /// A note as the index knows it.
  struct Entry: Sendable {
    /// The id of its file's row, or `nil` for a note that is not stored yet.
    let row: Int?
    var summary: NoteSummary
    /// The length of the text below the front matter, in UTF-8.
    let bodyLength: Int
    let properties: String
  }

  static let batchSize: Int = 512

  private static let schema: String = """
    CREATE TABLE notes (
      row INTEGER PRIMARY KEY, path TEXT, own_id TEXT, derived_id TEXT, title TEXT, tags TEXT, created TEXT, is_archived,
      is_pinned, url TEXT, item_count, done_count, preview TEXT, body_length, properties TEXT, problem TEXT);
    CREATE INDEX notes_by_id ON notes (own_id) WHERE own_id IS NOT NULL;
    CREATE INDEX notes_with_problems ON notes (path) WHERE problem IS NOT NULL;
    CREATE TABLE note_keys (key TEXT, row INTEGER, PRIMARY KEY (key, row)) WITHOUT ROWID;
    CREATE INDEX note_keys_by_row ON note_keys (row);
    CREATE TRIGGER forget_note AFTER DELETE ON files BEGIN
      DELETE FROM notes WHERE row = old.id; DELETE FROM note_keys WHERE row = old.id;
    END
    """

  /// Of notes that claim one id, the one with the shortest path keeps it: copies get longer names.
  private static let select: String = """
    SELECT n.row, n.path, iif(n.own_id IS NULL OR EXISTS (
        SELECT 1 FROM notes o WHERE o.own_id = n.own_id AND (length(o.path), o.path) < (length(n.path), n.path)),
      n.derived_id, n.own_id) AS id, n.title, n.tags, n.created, f.modified, n.is_archived, n.is_pinned, n.url, n.item_count,
      n.done_count, n.preview, n.body_length, n.properties
    FROM notes n CROSS JOIN files f ON f.id = n.row
    """

  let transaction: Transaction
  var database: Database { transaction.database }

  /// The index, after it has caught up with the files that the transaction has seen.
  init(_ transaction: Transaction) throws {
    self.transaction = transaction
    if try database.setting("notes") == nil {
      try database.execute(Self.schema)
      try database.set("notes", to: "0")
    }
    try catchUp("notes", activity: "Indexing", query: "SELECT id AS row, path FROM files WHERE id > ? ORDER BY id") {
      files in
      let limits: Limits = transaction.limits
      try transaction.options.files.pipeline(
        files.filter { Note.isNote($0.path) }, load: { (path: $0.path, text: try text(ofRow: $0.row, at: $0.path)) },
        transform: { note in
          note.text.map {
            KeyedAnalysis(NoteAnalysis(path: note.path, reading: $0, modified: .distantPast, limits: limits))
          }
        }, consume: { file, note in try note.map { try add($0.analysis, keys: $0.keys, row: file.row) } })
    }
  }

  /// Passes on, in batches, the rows above the one that the setting `name` holds, and raises that setting.
  func catchUp(
    _ name: String, activity: String, query: String, _ add: (ArraySlice<(row: Int, path: TreePath)>) throws -> Void
  ) throws {
    let files: [(row: Int, path: TreePath)] = try database.all(query, database.setting(name).flatMap { Int($0) } ?? 0) {
      ($0.int("row"), $0.path("path"))
    }
    for start in stride(from: 0, to: files.count, by: Self.batchSize) {
      try transaction.options.files.report(activity, start, of: files.count)
      let batch: ArraySlice<(row: Int, path: TreePath)> = files[start...].prefix(Self.batchSize)
      try add(batch)
      try database.set(name, to: String(batch.last?.row ?? 0))
    }
  }

  /// The notes that meet a condition.
  func summaries(where isIncluded: (NoteSummary) -> Bool) throws -> [NoteSummary] {
    var notes: [NoteSummary] = []
    notes.reserveCapacity(try database.first("SELECT count(*) FROM files") { $0.int() } ?? 0)
    try database.scan(Self.select) { row in
      if case let note = Self.summary(row), isIncluded(note) { notes.append(note) }
      return true
    }
    return notes
  }

  /// The rows of all notes, in order.
  func rows() throws -> [Int] { try database.all("SELECT DISTINCT row FROM note_keys ORDER BY row") { $0.int() } }

  /// The rows of the files that changed last, latest first.
  func latestRows(limit: Int) throws -> [Int] {
    try database.all("SELECT id FROM files ORDER BY modified DESC, id DESC LIMIT ?", limit) { $0.int() }
  }

  /// The rows of some notes that have a key which begins with a text, the closest first.
  func rows(withKeyPrefix key: String, limit: Int) throws -> [Int] {
    try database.all(
      "SELECT row FROM note_keys WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?", key, key + "\u{10FFFF}", limit
    ) { $0.int() }
  }

  func entry(inRow row: Int) throws -> Entry? {
    try database.first(Self.select + " WHERE n.row = ?", row, read: Self.entry)
  }

  /// What could not be read of each note that has such a part.
  func problems() throws -> [(path: TreePath, problem: String)] {
    try database.all("SELECT path, problem FROM notes WHERE problem IS NOT NULL ORDER BY path") {
      ($0.path("path"), $0.text("problem"))
    }
  }

  /// The notes that have a key, or one that begins with it.
  func entries(withKey key: String, isPrefix: Bool = false) throws -> [Entry] {
    try database.all(
      Self.select + " WHERE n.row IN (SELECT row FROM note_keys WHERE key BETWEEN ? AND ?)", key,
      isPrefix ? key + "\u{10FFFF}" : key, read: Self.entry)
  }

  func names() throws -> [NoteName] {
    try database.all(
      "SELECT k.key, n.path FROM note_keys k CROSS JOIN notes n ON n.row = k.row WHERE k.key >= 's' AND k.key < 'u'"
    ) { row in
      let key: Bytes = row.bytes("key")
      return NoteName(key: String(utf8: key.dropFirst()), isAlias: key.first == "s", note: row.path("path"))
    }
  }

  /// A note's bytes as they were last seen, or why they cannot be had, or `nil` if it is a link.
  func text(ofRow row: Int, at path: TreePath) throws -> Result<Bytes, any Error>? {
    if let bytes = try database.first("SELECT bytes FROM texts WHERE id = ?", row, read: { $0.bytes() }) {
      return .success(bytes)
    }
    return try transaction.files.entry(at: path)?.content == nil
      ? nil : Result { try transaction.files.bytes(at: path) }
  }

  private func add(_ analysis: NoteAnalysis, keys: Set<String>, row: Int) throws {
    let note: NoteSummary = analysis.summary
    try database.run(
      "INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row, note.path,
      analysis.hasOwnID ? note.id.description : nil,
      (analysis.hasOwnID ? Note.ID(derivedFrom: note.path) : note.id).description,
      note.title, note.tags.joined(separator: "\0"), analysis.declaredCreated, note.isArchived, note.isPinned, note.url,
      note.itemCount, note.doneCount, note.preview, analysis.bodyLength, analysis.properties, analysis.problem)
    for key in keys { try database.run("INSERT OR IGNORE INTO note_keys VALUES (?, ?)", key, row) }
  }

  private static func entry(_ row: Database.Row) -> Entry {
    Entry(
      row: row.int("row"), summary: summary(row), bodyLength: max(0, row.int("body_length")),
      properties: row.text("properties"))
  }

  private static func summary(_ row: Database.Row) -> NoteSummary {
    let modified: Date = row.date("modified") ?? .distantPast
    return NoteSummary(
      id: Note.ID(row.text("id")), path: row.path("path"), title: row.text("title"),
      tags: row.texts("tags", separator: 0),
      created: row.isNull("created") ? modified : Date(iso8601: row.text("created"), isLocal: true) ?? modified,
      modified: modified, isArchived: row.bool("is_archived"), isPinned: row.bool("is_pinned"),
      url: row.isNull("url") ? nil : row.text("url"), itemCount: row.int("item_count"),
      doneCount: row.int("done_count"), preview: row.text("preview"))
  }
}
