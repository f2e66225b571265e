/// The files under `.scrap-history`, and the index that the cache keeps of them.
struct StoredHistory {
  static let schema: String = """
    CREATE TABLE pieces (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, size, record_count);
    CREATE TABLE holdings (step INTEGER, piece INTEGER, PRIMARY KEY (step, piece)) WITHOUT ROWID;
    CREATE INDEX holdings_by_piece ON holdings (piece);
    CREATE TABLE large_texts (piece INTEGER, path TEXT, size, PRIMARY KEY (path, piece)) WITHOUT ROWID;
    CREATE INDEX large_texts_by_piece ON large_texts (piece, size);
    CREATE TABLE marks (piece INTEGER, name TEXT, time, number, step TEXT, parents TEXT);
    CREATE TABLE tombstones (piece INTEGER, line BLOB);
    CREATE TABLE forgotten (piece INTEGER, id TEXT, number INTEGER, parents TEXT);
    """

  /// A piece as the index has it.
  struct Listed {
    let id: Int
    let path: TreePath
    let size: Int
    let recordCount: Int
  }

  /// Pieces are write-once, so one that has been opened stays good.
  private final class Shelf { var pieces: [TreePath: Piece] = [:] }

  /// The whole store, of which only the history folder is touched.
  var files: FileTree
  let index: StepIndex
  let options: FileOptions
  private let shelf: Shelf = Shelf()
  private var database: Database { index.database }

  init(source: any FileSource, index: StepIndex, options: FileOptions) {
    files = FileTree(over: source, limits: options.limits)
    self.index = index
    self.options = options
  }

  /// The pieces that are there, with their sizes.
  static func listing(in files: FileTree) throws -> [TreePath: Int] {
    var sizes: [TreePath: Int] = [:]
    for file in try files.children(of: Layout.history) where file.path.extension == Layout.pieceExtension {
      sizes[file.path] = file.entry.content?.size
    }
    return sizes
  }

  /// A piece whose records and rows can be trusted.
  func piece(at path: TreePath) throws -> Piece {
    let piece: Piece = try unverifiedPiece(at: path)
    try piece.verify()
    return piece
  }

  private func unverifiedPiece(at path: TreePath) throws -> Piece {
    let piece: Piece = try shelf.pieces[path] ?? Piece(at: path, in: files)
    shelf.pieces[path] = piece
    return piece
  }

  /// The indexed pieces, oldest first.
  func pieces() throws -> [Listed] {
    try database.all("SELECT id, path, size, record_count FROM pieces ORDER BY id") {
      Listed(id: $0.int("id"), path: $0.path("path"), size: $0.int("size"), recordCount: $0.int("record_count"))
    }
  }

  /// The paths of the pieces that hold a step.
  func holders(of step: Step.ID) throws -> [TreePath] {
    try database.all(
      """
      SELECT p.path FROM steps s JOIN holdings h ON h.step = s.row JOIN pieces p ON p.id = h.piece WHERE s.id = ?
      """, step
    ) { $0.path() }
  }

  /// Where the content of a version can be read: the step's own piece, the stored attachments, or any other piece.
  ///
  /// A row with the digest and the expected `size` saves verifying its piece, since the text is checked as it is read.
  func source(of digest: Digest, size: Int? = nil, at path: TreePath, for step: Step.ID?) throws -> any ContentSource {
    func text(in step: Step.ID) throws -> PieceText? {
      for holder in try holders(of: step) {
        guard let piece = try? unverifiedPiece(at: holder), let text = PieceText(digest, in: piece) else { continue }
        if text.size == size || (try? piece.verify()) != nil { return text }
      }
      return nil
    }
    if let step, let text = try text(in: step) { return text }
    if let content = try files.entry(at: Layout.storedContent(digest))?.content {
      return StoredAttachment(content: content, digest: digest)
    }
    for other in try index.steps(mentioning: .file(digest)) { if let text = try text(in: other) { return text } }
    return MissingContent(path: path)
  }

  /// A version that a step tells of, with content that is read when it is needed.
  ///
  /// It is looked for first in the piece of `neighbour`, which saves asking the index when reading many versions.
  func entry(for version: FileVersion, in step: Step.ID?, near neighbour: PlacedEntry? = nil) throws -> PlacedEntry {
    try version.entry { digest in
      if let piece = (neighbour?.entry.content?.source as? PieceText)?.piece, let near = PieceText(digest, in: piece),
        near.size == version.size
      {
        return near
      }
      let source: any ContentSource = try source(of: digest, size: version.size, at: version.path, for: step)
      // An archive's header is written from the size, so a false one must not get that far.
      let size: Int? = (source as? PieceText)?.size ?? (source as? StoredAttachment)?.content.size
      return size ?? version.size == version.size ? source : MissizedContent(path: version.path)
    }
  }

  /// Keeps an attachment that is about to be replaced or removed, unless a sound copy is there already.
  mutating func keep(_ content: FileContent, digest: Digest, permissions: UInt16?) throws {
    let path: TreePath = Layout.storedContent(digest)
    if let stored = try files.entry(at: path)?.content, (try? stored.digest()) == digest { return }
    try files.set(FileEntry(.file(content), permissions: permissions.map { $0 & 0o666 | 0o600 }), at: path)
  }

  /// Adds a piece to the folder and the index, and returns its id. Its steps must be in the index already.
  @discardableResult
  mutating func write(_ builder: PieceBuilder, records: [Record]) throws -> Int {
    let path: TreePath = Layout.newPiece()
    let entry: FileEntry = try builder.entry(options: options)
    try files.set(entry, at: path)
    return try register(path, size: entry.content?.size ?? 0, recordCount: builder.recordCount, records: records)
  }

  @discardableResult
  func register(_ path: TreePath, size: Int, recordCount: Int, records: [Record]) throws -> Int {
    let piece: Int = try database.run("INSERT INTO pieces VALUES (NULL, ?, ?, ?)", path, size, recordCount)
    try registerLargeTexts(of: records, in: piece)
    for record in records {
      if let step = record.step {
        try database.run("INSERT OR IGNORE INTO holdings SELECT row, ? FROM steps WHERE id = ?", piece, step.id)
      } else if let mark = record.mark {
        let position: Position = mark.position
        try database.run(
          "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)", piece, mark.name, mark.time, position.number, position.id,
          StepIndex.joined(mark.parents ?? []))
      } else if let tombstone = record.tombstone {
        try database.run("INSERT INTO tombstones VALUES (?, ?)", piece, JSON.encode(record))
        for part in tombstone.parts {
          try database.run(
            "INSERT INTO forgotten VALUES (?, ?, ?, ?)", piece, part.step, part.node?.position.number,
            StepIndex.joined(part.node?.parents ?? []))
        }
        try index.reserveNumbers(through: tombstone.number)
      }
    }
    return piece
  }

  /// Takes a piece out of the index. What it held passes to `heir`, if there is one.
  func unregister(_ piece: Int, heir: Int? = nil) throws {
    for table in ["holdings", "large_texts", "marks", "tombstones", "forgotten"] {
      if let heir { try database.run("UPDATE OR IGNORE \(table) SET piece = ? WHERE piece = ?", heir, piece) }
      try database.run("DELETE FROM \(table) WHERE piece = ?", piece)
    }
    try database.run("DELETE FROM pieces WHERE id = ?", piece)
  }

  func tombstones() throws -> [Tombstone] {
    try database.all("SELECT DISTINCT line FROM tombstones") { row in
      guard let tombstone = try? JSON.decode(Record.self, from: row.bytes(), file: "").tombstone else {
        throw CacheError.nonsense
      }
      return tombstone
    }
  }

  /// The marks, oldest first. Of several with one name, the last in the order of steps counts.
  func marks() throws -> [Mark] {
    let all: [Mark] = try database.all(
      "SELECT DISTINCT name, time, number, step AS id, parents FROM marks ORDER BY number, step, time"
    ) {
      Mark(
        name: $0.text("name"), time: $0.date("time") ?? .distantPast, position: $0.position, parents: $0.ids("parents"))
    }
    let newest: [String: Mark] = Dictionary(zip(all.map(\.name), all)) { _, later in later }
    return all.filter { newest[$0.name] == $0 }
  }
}
