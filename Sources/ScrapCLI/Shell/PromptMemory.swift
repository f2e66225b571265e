/// What the prompt remembers between runs. It lives in the document's cache, so it is private, is swept with it, and
/// goes whenever a note is forgotten.
struct PromptMemory {
  private static let mostLines: Int = 1000
  let document: Document

  func lines() throws -> [String] {
    try withTable { try $0.all("SELECT line FROM prompt_lines ORDER BY id") { $0.text() } }
  }

  func add(_ line: String) throws {
    try withTable { database in
      let id: Int = try database.run("INSERT OR REPLACE INTO prompt_lines (line) VALUES (?)", line)
      try database.run("DELETE FROM prompt_lines WHERE id <= ?", id - Self.mostLines)
    }
  }

  func openNote() throws -> TreePath? {
    try document.withTransaction { try $0.database.setting("open note") }.map { TreePath($0) }.flatMap {
      Note.isNote($0) ? $0 : nil
    }
  }

  func setOpenNote(_ note: TreePath?) throws {
    try document.withTransaction { try $0.database.set("open note", to: note?.description ?? "") }
  }

  private func withTable<Value>(_ body: (Database) throws -> Value) throws -> Value {
    try document.withTransaction { transaction in
      try transaction.database.execute(
        "CREATE TABLE IF NOT EXISTS prompt_lines (id INTEGER PRIMARY KEY AUTOINCREMENT, line TEXT UNIQUE)")
      return try body(transaction.database)
    }
  }

  /// The document at which the prompt was last used, if it is still there.
  static func lastDocument(cacheFolder: String?) -> String? {
    guard let cacheFolder, let bytes = try? FileContent(contentsOf: cacheFolder + "/last-document").bytes() else {
      return nil
    }
    return try? Disk.resolve(String(utf8: bytes))
  }

  static func setLastDocument(_ path: String, cacheFolder: String?) {
    guard let cacheFolder, let resolved = try? Disk.resolve(path), resolved != lastDocument(cacheFolder: cacheFolder)
    else { return }
    try? Disk.makeFolders(cacheFolder, permissions: 0o700)
    try? Disk.publish(FileContent(resolved.utf8), to: cacheFolder + "/last-document", replacing: true)
  }
}
