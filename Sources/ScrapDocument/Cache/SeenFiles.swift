/// The visible files as this machine last saw them: the "before" of any outside edit.
struct SeenFiles {
  /// A row gets a new, higher id whenever its content changes, so an index built on this table knows what it lacks.
  static let schema: String = """
    CREATE TABLE files (
      id INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT, stamp INTEGER, is_conflict_copy,
      path TEXT UNIQUE, value BLOB, size, permissions, modified);
    CREATE INDEX files_by_folder ON files (folder);
    CREATE INDEX conflict_copies ON files (path) WHERE is_conflict_copy;
    CREATE TABLE texts (id INTEGER PRIMARY KEY, bytes BLOB);
    CREATE TABLE folders (path TEXT PRIMARY KEY, fingerprint INTEGER) WITHOUT ROWID;
    """

  struct File: Sendable {
    let id: Int
    let stamp: Int?
    let version: FileVersion

    func isCurrent(for entry: FileEntry?) -> Bool { stamp != nil && stamp == SeenFiles.number(entry?.stamp) }
  }

  private static let select: String = "SELECT id, stamp, path, value, size, permissions, modified FROM files"
  let database: Database

  /// Whether every file has been seen once, so that one without a row is new.
  var isComplete: Bool { get throws { try database.setting("complete") != nil } }

  func markComplete() throws { try database.set("complete", to: "yes") }

  func file(at path: TreePath) throws -> File? {
    try database.first(Self.select + " WHERE path = ?", path, read: Self.file)
  }

  func files(in folder: TreePath) throws -> [File] {
    try database.all(Self.select + " WHERE folder = ?", folder, read: Self.file)
  }

  func text(of file: File) throws -> Bytes? {
    let text: Bytes? = try database.first("SELECT bytes FROM texts WHERE id = ?", file.id) { $0.bytes(0) }
    return text.flatMap { Digest(of: $0) == file.version.digest ? $0 : nil }
  }

  func conflictCopies() throws -> [TreePath] {
    try database.all("SELECT path FROM files WHERE is_conflict_copy ORDER BY path") { $0.path(0) }
  }

  /// Every known folder, with the fingerprint for which its rows are up to date.
  func fingerprints() throws -> [TreePath: UInt64?] {
    let rows: [(TreePath, UInt64?)] = try database.all("SELECT path, fingerprint FROM folders") {
      ($0.path(0), $0.isNull(1) ? nil : UInt64(truncatingIfNeeded: $0.int(1)))
    }
    return Dictionary(rows) { first, _ in first }
  }

  func setFingerprint(_ fingerprint: UInt64?, of folder: TreePath) throws {
    try database.run(
      "INSERT OR REPLACE INTO folders VALUES (?, ?)", folder, fingerprint.map(Int.init(truncatingIfNeeded:)))
  }

  func removeFolder(_ folder: TreePath) throws { try database.run("DELETE FROM folders WHERE path = ?", folder) }

  /// Remembers a file that has no row.
  func add(_ version: FileVersion, text: Bytes?, stamp: Stamp?) throws {
    let path: TreePath = version.path
    let id: Int = try database.run(
      "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", path.parent, Self.number(stamp),
      ConflictCopy.original(of: path) != nil, path, version.value, version.size, version.permissions.map(Int.init),
      version.modified ?? Date())
    if let text { try database.run("INSERT INTO texts VALUES (?, ?)", id, text) }
    try setFingerprint(nil, of: path.parent)
  }

  /// Notes that a file has the same content under a new stamp.
  func restamp(_ file: File, as version: FileVersion, stamp: Stamp?) throws {
    guard file.stamp != Self.number(stamp) || file.version != version else { return }
    try database.run(
      "UPDATE files SET stamp = ?, permissions = ?, modified = ? WHERE id = ?", Self.number(stamp),
      version.permissions.map(Int.init), version.modified, file.id)
  }

  func remove(_ path: TreePath) throws {
    try database.run("DELETE FROM texts WHERE id = (SELECT id FROM files WHERE path = ?)", path)
    try database.run("DELETE FROM files WHERE path = ?", path)
    try database.run("UPDATE folders SET fingerprint = NULL WHERE path = ?", path.parent)
  }

  private static func number(_ stamp: Stamp?) -> Int? {
    stamp.flatMap { $0.isSettled ? Int(truncatingIfNeeded: $0.value) : nil }
  }

  private static func file(_ row: Database.Row) throws -> File {
    File(id: row.int(0), stamp: row.isNull(1) ? nil : row.int(1), version: try row.version(2))
  }
}
