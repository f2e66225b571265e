import CSQLite

/// A failure of the cache. It never reaches users: the cache is replaced and the work is done again.
package struct CacheError: Error {
  let code: Int32
  let message: String

  /// Whether the file is beyond use, as opposed to out of reach for now.
  var isDamage: Bool {
    ![SQLITE_FULL, SQLITE_IOERR, SQLITE_BUSY, SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_NOMEM].contains(code)
  }

  package static let nonsense: CacheError = CacheError(code: SQLITE_CORRUPT, message: "a value makes no sense")
}

/// A value that can stand for a `?` in a statement.
package protocol SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32
}

/// One connection to SQLite. Values only ever reach it as bound parameters.
package final class Database {
  /// The current row of a query.
  package struct Row {
    fileprivate let statement: OpaquePointer

    package func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }
    package func int(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
    package func bool(_ column: Int32) -> Bool { int(column) != 0 }
    package func double(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
    package func bytes(_ column: Int32) -> Bytes { Bytes(buffer(column)) }
    package func text(_ column: Int32) -> String { String(decoding: buffer(column), as: UTF8.self) }
    package func path(_ column: Int32) -> TreePath { TreePath(text(column)) }
    package func date(_ column: Int32) -> Date? { isNull(column) ? nil : Date(timeIntervalSince1970: double(column)) }

    private func buffer(_ column: Int32) -> UnsafeRawBufferPointer {
      guard let start = sqlite3_column_blob(statement, column) else { return .init(start: nil, count: 0) }
      return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
    }
  }

  private var connection: OpaquePointer?
  /// Prepared statements that are not running, by their text.
  private var idle: [String: OpaquePointer] = [:]

  /// Opens a file, or a private database that is gone once it is closed.
  init(path: String?) throws {
    let flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX
    try check(sqlite3_open_v2(path ?? ":memory:", &connection, flags, PageChecksums.fileSystem))
    PageChecksums.reserveRoom(in: connection)
    sqlite3_busy_timeout(connection, 60_000)
  }

  deinit {
    for statement in idle.values { sqlite3_finalize(statement) }
    sqlite3_close_v2(connection)
  }

  /// Runs statements that take no values.
  package func execute(_ statements: String) throws { try check(sqlite3_exec(connection, statements, nil, nil, nil)) }

  /// Runs one statement, and returns the row id of the latest insertion.
  @discardableResult
  package func run(_ statement: String, _ values: any SQLValue...) throws -> Int {
    try step(statement, values) { _ in true }
    return Int(sqlite3_last_insert_rowid(connection))
  }

  package func all<Value>(_ query: String, _ values: any SQLValue..., read: (Row) throws -> Value) throws -> [Value] {
    var results: [Value] = []
    try step(query, values) {
      results.append(try read($0))
      return true
    }
    return results
  }

  package func first<Value>(_ query: String, _ values: any SQLValue..., read: (Row) throws -> Value) throws -> Value? {
    var result: Value?
    try step(query, values) {
      result = try read($0)
      return false
    }
    return result
  }

  /// Reads rows for as long as `read` returns true.
  package func scan(_ query: String, _ values: any SQLValue..., while read: (Row) throws -> Bool) throws {
    try step(query, values, read)
  }

  /// Runs `body`, and takes back what it wrote if it throws.
  package func atomically<Result>(_ body: () throws -> Result) throws -> Result {
    try run("SAVEPOINT part")
    do {
      let result: Result = try body()
      try run("RELEASE part")
      return result
    } catch {
      try execute("ROLLBACK TO part; RELEASE part")
      throw error
    }
  }

  private func step(_ text: String, _ values: [any SQLValue], _ read: (Row) throws -> Bool) throws {
    var prepared: OpaquePointer? = idle.removeValue(forKey: text)
    if prepared == nil { try check(sqlite3_prepare_v2(connection, text, -1, &prepared, nil)) }
    guard let statement = prepared else { return }
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
      sqlite3_finalize(idle.updateValue(statement, forKey: text))
    }
    for (index, value) in values.enumerated() { try check(value.bind(to: statement, at: Int32(index + 1))) }
    while case let code = sqlite3_step(statement), code != SQLITE_DONE {
      guard code == SQLITE_ROW else { return try check(code) }
      guard try read(Row(statement: statement)) else { return }
    }
  }

  private func check(_ code: Int32) throws {
    if code != SQLITE_OK { throw CacheError(code: code & 0xFF, message: String(cString: sqlite3_errmsg(connection))) }
  }
}
