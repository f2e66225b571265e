/// What this machine remembers of one document. All but the text last seen can be worked out again from the document.
///
/// It is written in one transaction per session, which ends after the document is saved. It is never flushed: a
/// cache that lags behind, or that is damaged, costs only time.
final class Cache {
  /// Raise this when a table of any module changes, and old caches are replaced.
  private static let schemaVersion: Int = 1
  private static let fileExtension: String = "sqlite"

  private let documentPath: String
  /// The file, or `nil` while the cache is in memory.
  private var file: String?
  private var memory: Database?

  init(folder: String?, documentPath: String) {
    self.documentPath = documentPath
    let name: String = String(hex: Digest(of: Bytes(documentPath.utf8)).bytes.prefix(16))
    file = folder.map { "\($0)/\(name).\(Self.fileExtension)" }
  }

  /// The database, inside a transaction. A file is opened anew each time, since another process may replace it.
  func begin(for documentID: String) throws -> Database {
    if let database = try open(for: documentID) { return database }
    try wipe()
    guard let database = try open(for: documentID) else { throw CacheError.nonsense }
    return database
  }

  /// Forgets everything, leaving no free pages behind.
  func wipe() throws {
    memory = nil
    if let file { try Self.remove(file) }
  }

  /// Makes sure that the next attempt does not fail in the same way.
  func recover(from error: CacheError, isFirstTime: Bool) {
    memory = nil
    if !(isFirstTime && error.isDamage && (try? wipe()) != nil) { file = nil }
  }

  /// Returns `nil` if what is there belongs to another document or another release.
  private func open(for documentID: String) throws -> Database? {
    if let file, (try? prepare(file)) == nil { self.file = nil }
    let database: Database = try memory ?? Database(path: file)
    if file == nil { memory = database }
    try database.execute(
      """
      PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;
      BEGIN IMMEDIATE
      """)
    let version: Int? = try database.first("PRAGMA user_version") { $0.int(0) }
    if version == 0 {
      try database.execute(
        """
        PRAGMA user_version = \(Self.schemaVersion);
        CREATE TABLE settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
        \(StepIndex.schema) \(StoredHistory.schema) \(SeenFiles.schema)
        """)
      try database.set("document", to: documentID)
      try database.set("path", to: documentPath)
      try database.set("generation", to: .random(byteCount: 8))
      return database
    }
    return try version == Self.schemaVersion && database.setting("document") == documentID ? database : nil
  }

  /// Makes a missing file, private to the user. That is also the time to sweep.
  private func prepare(_ file: String) throws {
    guard try Disk.status(of: file) == nil else { return }
    let folder: String = Disk.split(file).folder
    try Disk.makeFolders(folder, permissions: 0o700)
    for name in try Disk.names(in: folder) where TreePath(name).extension == Self.fileExtension {
      if (try? Self.isAbandoned("\(folder)/\(name)")) == true { try? Self.remove("\(folder)/\(name)") }
    }
    try Self.remove(file + "-journal")
    _ = try OpenFile(creating: file, permissions: 0o600)
  }

  /// Whether a cache's document is gone. If its folder is gone too, it may be on a volume that will be back.
  private static func isAbandoned(_ file: String) throws -> Bool {
    let database: Database = try Database(path: file)
    try database.execute("PRAGMA busy_timeout = 0")
    guard let path = try database.setting("path"), try Disk.status(of: path) == nil else { return false }
    let age: TimeInterval = -(try Disk.status(of: file)?.modified.timeIntervalSinceNow ?? 0)
    return try age > 30 * 86_400 || Disk.status(of: Disk.split(path).folder) != nil
  }

  private static func remove(_ file: String) throws {
    for path in [file, file + "-journal"] { try Disk.removeFile(path) }
  }
}

extension Database {
  package func setting(_ name: String) throws -> String? {
    try first("SELECT value FROM settings WHERE name = ?", name) { $0.text(0) }
  }

  package func set(_ name: String, to value: String) throws {
    try run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
  }
}
