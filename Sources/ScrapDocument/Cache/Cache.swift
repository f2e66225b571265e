/// What this machine remembers of one document: the files as last seen, and an index that can be built again at will.
///
/// Both are written in one transaction per transaction, which ends after the document is saved. Neither is flushed: one
/// that lags behind costs only time.
final class Cache {
  /// Raise this when a table of any module's index changes, and old indexes are replaced.
  private static let indexVersion: Int = 8

  let programRuns: ProgramRuns
  private let documentPath: String
  private let files: CacheFiles?
  /// Whether the files cannot be used, so that the cache is in memory.
  private var hasGivenUp: Bool = false
  private var memory: Database?
  private var takesOverOthers: Bool = true
  private var usable: CacheFiles? { hasGivenUp ? nil : files }

  init(folder: String?, documentPath: String) {
    self.documentPath = documentPath
    files = folder.map { CacheFiles(in: $0, documentPath: documentPath) }
    programRuns = ProgramRuns(folder: files?.runs)
  }

  var attachmentCopies: AttachmentCopies? { usable.map { AttachmentCopies(folder: $0.copies) } }

  /// Whether the cache should be on disk, and is in memory because its files failed.
  var isFallback: Bool { files != nil && hasGivenUp }

  /// Goes back to the files, which may work again, as when a full disk has been cleared.
  func leaveFallback() {
    hasGivenUp = false
    memory = nil
  }

  /// The database, inside a transaction. Files are opened anew each time, since another process may replace them.
  func begin(for documentID: String) throws -> Database {
    for _ in 0..<3 {
      if let database = try open(for: documentID) { return database }
    }
    throw CacheError.nonsense
  }

  /// Ends the transaction. The two databases get a number in common, by which a crash between them shows.
  ///
  /// With `dropsIndex` they get different ones, so that the index goes even if the process is killed before ``purge``.
  func commit(_ database: Database, hasSeenChanged: Bool, dropsIndex: Bool) throws {
    if hasSeenChanged || dropsIndex {
      let token: Int32 = .random(in: 1 ... .max)
      try database.execute(
        "PRAGMA main.application_id = \(dropsIndex ? 0 : token); PRAGMA seen.application_id = \(token)")
      try noteLocation(in: database)
    }
    try database.execute("COMMIT")
  }

  /// Removes whatever may hold forgotten text, and returns the files that could not be removed.
  func purge(documentID: String) -> [String] {
    if usable == nil { memory = try? memory.map(Self.keepingOnlySeen) }
    guard let files else { return [] }
    let stale: [String] =
      [files.index] + (hasGivenUp ? [files.seen, files.copies] : []) + files.leftBehind(by: documentID)
    return stale.filter { (try? CacheFiles.remove($0)) == nil && (try? Disk.status(of: $0)) != nil }
  }

  /// Drops all that is remembered, for a document that has just taken its path.
  func startAfresh() {
    memory = nil
    takesOverOthers = false
    try? files?.removeAll()
  }

  /// Makes sure that the next attempt does not fail in the same way. The files as last seen are suspected last.
  func recover(from error: CacheError, failures: Int) {
    memory = nil
    guard let files = usable, error.isDamage, failures <= 2, (try? CacheFiles.remove(files.index)) != nil,
      failures == 1 || (try? files.setSeenAside()) != nil
    else {
      hasGivenUp = true
      return
    }
  }

  /// Returns `nil` if it had to remove what was there.
  private func open(for documentID: String) throws -> Database? {
    if let files = usable, (try? files.prepare(for: documentID, takingOverOthers: takesOverOthers)) == nil {
      hasGivenUp = true
    }
    let database: Database = try memory ?? Self.connect(to: usable)
    if usable == nil { memory = database }
    try database.execute("BEGIN IMMEDIATE")
    if try database.number("PRAGMA seen.user_version") == 0 { try makeSeen(in: database, for: documentID) }
    guard try database.lastingSetting("document") == documentID else {
      memory = nil
      try usable?.removeAll()
      return nil
    }
    let token: Int = try database.number("PRAGMA seen.application_id")
    let version: Int = try database.number("PRAGMA main.user_version")
    if version == 0 {
      try makeIndex(in: database, token: token)
    } else if try version != Self.indexVersion || database.number("PRAGMA main.application_id") != token {
      memory = nil
      try usable.map { try CacheFiles.remove($0.index) }
      return nil
    }
    if try database.lastingSetting("path") != documentPath {
      // The files have their new names already, and are found again only by this, even if the transaction fails.
      try noteLocation(in: database)
      try database.execute("COMMIT; BEGIN IMMEDIATE")
    }
    return database
  }

  private static func connect(to files: CacheFiles?) throws -> Database {
    let database = try Database(path: files?.index)
    try database.attach(files?.seen, as: "seen")
    try database.execute(
      """
      PRAGMA seen.page_size = 16384; PRAGMA main.synchronous = OFF; PRAGMA seen.synchronous = OFF; PRAGMA secure_delete = ON;
      PRAGMA temp_store = MEMORY; PRAGMA main.cache_size = -28000; PRAGMA seen.cache_size = -4000
      """)
    return database
  }

  private func makeSeen(in database: Database, for documentID: String) throws {
    try database.execute(
      """
      PRAGMA seen.user_version = 1; PRAGMA seen.application_id = \(Int32.random(in: 1 ... .max));
      \(SeenFiles.lastingSchema)
      """)
    try database.setLasting("document", to: documentID)
    try noteLocation(in: database)
    guard let aside = usable?.aside, try Disk.status(of: aside) != nil else { return }
    if let old = try? Database(path: aside), (try? old.setting("document")) ?? documentID == documentID {
      try SeenFiles(database: database).carryOver(from: old)
    }
    try database.execute("COMMIT; BEGIN IMMEDIATE")
    try CacheFiles.remove(aside)
  }

  private func makeIndex(in database: Database, token: Int) throws {
    try database.execute(
      """
      PRAGMA main.user_version = \(Self.indexVersion); PRAGMA main.application_id = \(token);
      CREATE TABLE main.settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
      \(StepIndex.schema) \(StoredHistory.schema) \(SeenFiles.schema)
      """)
    try database.set("generation", to: .random(byteCount: 8))
    try SeenFiles(database: database).fillIndex()
  }

  /// Notes what the document can be recognised by after a move.
  private func noteLocation(in database: Database) throws {
    guard usable != nil else { return try database.setLasting("path", to: documentPath) }
    let inode: String = (try? Disk.status(of: documentPath)).map { String($0.inode) } ?? ""
    for (name, value) in ["path": documentPath, "inode": inode, "gone": ""]
    where try database.lastingSetting(name) != value {
      try database.setLasting(name, to: value)
    }
  }

  /// A new database in memory with the files as last seen, and no index.
  private static func keepingOnlySeen(_ old: Database) throws -> Database {
    let database: Database = try connect(to: nil)
    try database.execute("PRAGMA seen.user_version = 1; \(SeenFiles.lastingSchema)")
    try database.setLasting("document", to: old.lastingSetting("document") ?? "")
    try SeenFiles(database: database).carryOver(from: old)
    if try SeenFiles(database: old).isComplete { try SeenFiles(database: database).markComplete() }
    return database
  }
}

extension Database {
  package func setting(_ name: String) throws -> String? {
    try first("SELECT value FROM settings WHERE name = ?", name) { $0.text() }
  }

  package func set(_ name: String, to value: String) throws {
    try run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
  }

  /// A setting that is kept with the files as last seen.
  func lastingSetting(_ name: String) throws -> String? {
    try first("SELECT value FROM seen.settings WHERE name = ?", name) { $0.text() }
  }

  func setLasting(_ name: String, to value: String) throws {
    try run("INSERT OR REPLACE INTO seen.settings VALUES (?, ?)", name, value)
  }

  fileprivate func number(_ query: String) throws -> Int { try first(query) { $0.int() } ?? 0 }
}
