/// The visible files as this machine last saw them: the "before" of any outside edit.
///
/// They are the only copy of what such an edit destroys, so they have a database of their own, `seen`, which outlives
/// every index. The index has a row with the same id for each, and the stamps that save reading it again.
final class SeenFiles {
  /// No release may drop these tables. One that changes them must migrate.
  static let lastingSchema: String = """
    CREATE TABLE seen.settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
    CREATE TABLE seen.files (id INTEGER PRIMARY KEY, path TEXT, value BLOB, size, permissions, modified);
    CREATE TABLE seen.texts (id INTEGER PRIMARY KEY, bytes BLOB);
    """

  /// A row gets a new, higher id whenever its content changes, so an index built on this table knows what it lacks.
  static let schema: String = """
    CREATE TABLE main.files (
      id INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT, stamp INTEGER, is_conflict_copy,
      path TEXT UNIQUE, value BLOB, size, permissions, modified, is_attachment);
    CREATE INDEX main.attachments ON files (size) WHERE is_attachment;
    CREATE INDEX main.files_by_folder ON files (folder);
    CREATE INDEX main.conflict_copies ON files (path) WHERE is_conflict_copy;
    CREATE TABLE folders (path TEXT PRIMARY KEY, fingerprint INTEGER) WITHOUT ROWID;
    """

  struct File: Sendable {
    let id: Int
    let stamp: Int?
    let version: FileVersion

    func isCurrent(for entry: FileEntry?) -> Bool { stamp != nil && stamp == SeenFiles.number(entry?.stamp) }
  }

  private static let select: String = "SELECT id, stamp, path, value, size, permissions, modified FROM files"
  private static let selectLasting: String =
    "SELECT id, NULL AS stamp, path, value, size, permissions, modified FROM files WHERE id > ? ORDER BY id LIMIT 1"
  let database: Database
  /// Whether `seen` has been written to.
  private(set) var hasChanged: Bool = false
  /// Whether a file without a text here has come or gone.
  private(set) var hasAttachmentChanged: Bool = false

  init(database: Database) { self.database = database }

  /// Whether every file has been seen once, so that one without a row is new.
  var isComplete: Bool { get throws { try database.lastingSetting("complete") != nil } }

  func markComplete() throws { try database.setLasting("complete", to: "yes") }

  func all() throws -> [File] { try database.all(Self.select, read: Self.file) }

  func file(at path: TreePath) throws -> File? {
    try database.first(Self.select + " WHERE path = ?", path, read: Self.file)
  }

  func files(in folder: TreePath) throws -> [File] {
    try database.all(Self.select + " WHERE folder = ?", folder, read: Self.file)
  }

  func text(of file: File) throws -> Bytes? {
    let text: Bytes? = try database.first("SELECT bytes FROM seen.texts WHERE id = ?", file.id) { $0.bytes() }
    return text.flatMap { Digest(of: $0) == file.version.digest ? $0 : nil }
  }

  /// The files whose content is not held here, smallest first.
  func attachments() throws -> [File] {
    try database.all(Self.select + " WHERE is_attachment ORDER BY size", read: Self.file)
  }

  func conflictCopies() throws -> [TreePath] {
    try database.all("SELECT path FROM files WHERE is_conflict_copy ORDER BY path") { $0.path() }
  }

  func folders() throws -> [TreePath] { try database.all("SELECT path FROM folders") { $0.path() } }

  /// For each folder whose rows are up to date, its fingerprint at the time.
  func fingerprints() throws -> [TreePath: UInt64] {
    var fingerprints: [TreePath: UInt64] = [:]
    try database.scan("SELECT path, fingerprint FROM folders WHERE fingerprint IS NOT NULL") { row in
      fingerprints[row.path("path")] = UInt64(truncatingIfNeeded: row.int("fingerprint"))
      return true
    }
    return fingerprints
  }

  func setFingerprint(_ fingerprint: UInt64?, of folder: TreePath) throws {
    try database.run(
      "INSERT INTO folders VALUES (?1, ?2) ON CONFLICT (path) DO UPDATE SET fingerprint = ?2 WHERE fingerprint IS NOT ?2",
      folder, fingerprint.map(Int.init(truncatingIfNeeded:)))
  }

  func removeFolder(_ folder: TreePath) throws { try database.run("DELETE FROM folders WHERE path = ?", folder) }

  /// Remembers a file that has no row.
  func add(_ version: FileVersion, text: Bytes?, stamp: Stamp?) throws {
    var version: FileVersion = version
    version.modified = version.modified ?? Date()
    let isAttachment: Bool = text == nil && version.digest != nil
    if isAttachment { hasAttachmentChanged = true }
    try keep(version, text: text, id: index(version, stamp: stamp, id: nil, isAttachment: isAttachment))
  }

  /// Notes that a file has the same content under a new stamp.
  func restamp(_ file: File, as version: FileVersion, stamp: Stamp?) throws {
    guard file.stamp != Self.number(stamp) || file.version != version else { return }
    try database.run("UPDATE main.files SET stamp = ? WHERE id = ?", Self.number(stamp), file.id)
    for table in file.version == version ? [] : ["main.files", "seen.files"] {
      try database.run(
        "UPDATE \(table) SET permissions = ?, modified = ? WHERE id = ?", version.permissions.map(Int.init),
        version.modified, file.id)
    }
  }

  func remove(_ path: TreePath) throws {
    let row: (id: Int, isAttachment: Bool)? = try database.first(
      "SELECT id, is_attachment FROM main.files WHERE path = ?", path
    ) { ($0.int("id"), $0.bool("is_attachment")) }
    guard let (id, isAttachment) = row else { return }
    hasChanged = true
    if isAttachment { hasAttachmentChanged = true }
    for table in ["main.files", "seen.files", "seen.texts"] {
      try database.run("DELETE FROM \(table) WHERE id = ?", id)
    }
    try database.run("UPDATE folders SET fingerprint = NULL WHERE path = ?", path.parent)
  }

  /// Gives a new index its rows.
  func fillIndex() throws {
    try database.scan(
      """
      SELECT id, NULL AS stamp, path, value, size, permissions, modified, id IN (SELECT id FROM seen.texts) AS has_text
      FROM seen.files
      """
    ) { row in
      let file: File = try Self.file(row)
      let isAttachment: Bool = !row.bool("has_text") && file.version.digest != nil
      _ = try index(file.version, stamp: nil, id: file.id, isAttachment: isAttachment)
      return true
    }
  }

  /// Takes over all that can be read of a damaged `seen`, or of the first release's cache, which has the same tables.
  func carryOver(from old: Database) throws {
    var isWhole: Bool = true
    var failures: Int = 0
    var last: Int = 0
    while failures < 100_000 {
      guard case .success(let found) = Result(catching: { try old.first(Self.selectLasting, last, read: Self.file) })
      else {
        isWhole = false
        failures += 1
        last += 1
        continue
      }
      guard let file = found, file.id > last else { break }
      last = file.id
      let text: Bytes? = try? old.first("SELECT bytes FROM texts WHERE id = ?", file.id) { $0.bytes() }
      try keep(file.version, text: text, id: file.id)
    }
    if isWhole, (try? old.setting("complete")) != nil { try markComplete() }
  }

  private func keep(_ version: FileVersion, text: Bytes?, id: Int) throws {
    hasChanged = true
    try database.run(
      "INSERT INTO seen.files VALUES (?, ?, ?, ?, ?, ?)", id, version.path, version.value, version.size,
      version.permissions.map(Int.init), version.modified)
    if let text { try database.run("INSERT INTO seen.texts VALUES (?, ?)", id, text) }
  }

  private func index(_ version: FileVersion, stamp: Stamp?, id: Int?, isAttachment: Bool) throws -> Int {
    let path: TreePath = version.path
    try setFingerprint(nil, of: path.parent)
    return try database.run(
      "INSERT INTO main.files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, path.parent, Self.number(stamp),
      ConflictCopy.original(of: path) != nil, path, version.value, version.size, version.permissions.map(Int.init),
      version.modified, isAttachment)
  }

  private static func number(_ stamp: Stamp?) -> Int? {
    stamp.flatMap { $0.isSettled ? Int(truncatingIfNeeded: $0.value) : nil }
  }

  private static func file(_ row: Database.Row) throws -> File {
    File(id: row.int("id"), stamp: row.isNull("stamp") ? nil : row.int("stamp"), version: try row.version())
  }
}
