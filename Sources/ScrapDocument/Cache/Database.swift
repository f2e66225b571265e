import SQLiteBridge

/// A failure of the cache. It never reaches users: the cache is replaced and the work is done again.
package struct CacheError: Error {
  let code: Int32
  let message: String

  /// Whether the file is beyond use, as opposed to out of reach for now.
  var isDamage: Bool { !scrap_sql_is_passing(code) }

  package static let nonsense: CacheError = CacheError(code: scrap_sql_corrupt, message: "a value makes no sense")
}

/// A value that can stand for a `?` in a statement.
package protocol SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32
}

/// One connection to SQLite. Values only ever reach it as bound parameters.
package final class Database {
  /// A statement's text. Its length is hash enough, and costs nothing.
  private struct Key: Hashable {
    let text: String
    func hash(into hasher: inout Hasher) { hasher.combine(text.utf8.count) }
  }

  private var connection: OpaquePointer?
  /// The statements that have been prepared.
  private var prepared: [Key: Row] = [:]

  /// Makes SQLite quicker for a program that has it to itself. Call this before any document is opened.
  package static func claimForProcess() { scrap_sql_skip_statistics() }

  /// Opens a file, or a private database that is gone once it is closed.
  init(path: String?) throws {
    try check(scrap_sql_open(path ?? ":memory:", &connection))
    try check(scrap_sql_reserve_checksums(connection, "main"))
    scrap_sql_set_patience(connection, 60_000)
  }

  deinit {
    prepared = [:]
    scrap_sql_close(connection)
  }

  /// Adds a second file under a schema name, or for `nil` a database in memory. Its pages have checksums too.
  ///
  /// Call this outside a transaction. Settings such as `synchronous` are each schema's own.
  func attach(_ path: String?, as name: String) throws {
    try run("ATTACH ? AS ?", path ?? ":memory:", name)
    try check(scrap_sql_reserve_checksums(connection, name))
  }

  /// Runs statements that take no values.
  package func execute(_ statements: String) throws { try check(scrap_sql_execute(connection, statements)) }

  /// Runs one statement, and returns the row id of the latest insertion.
  @discardableResult
  package func run(_ statement: String, _ values: any SQLValue...) throws -> Int {
    try step(statement, values) { _ in true }
    return Int(scrap_sql_last_row(connection))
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
      // On a full disk SQLite rolls back by itself, and the savepoint that it then misses is no sign of damage.
      do { try execute("ROLLBACK TO part; RELEASE part") } catch let failure where !(error is CacheError) {
        throw failure
      } catch _ {}
      throw error
    }
  }

  private func step(_ text: String, _ values: [any SQLValue], _ read: (Row) throws -> Bool) throws {
    let row: Row = try idleRow(for: Key(text: text))
    let statement: OpaquePointer = row.statement
    row.isBusy = true
    defer {
      scrap_sql_reset(statement)
      row.isBusy = false
    }
    for (index, value) in values.enumerated() { try check(value.bind(to: statement, at: Int32(index + 1))) }
    while case let code = scrap_sql_step(statement), code != scrap_sql_done {
      guard code == scrap_sql_row else { return try check(code) }
      guard try read(row) else { return }
    }
  }

  /// A query that is run from within its own loop gets a second statement.
  private func idleRow(for key: Key) throws -> Row {
    if let row = prepared[key], !row.isBusy { return row }
    var statement: OpaquePointer?
    try check(scrap_sql_prepare(connection, key.text, &statement))
    guard let row = statement.map(Row.init) else { throw CacheError.nonsense }
    prepared[key] = row
    return row
  }

  private func check(_ code: Int32) throws {
    if code != scrap_sql_ok {
      throw CacheError(code: code & 0xFF, message: String(cString: scrap_sql_message(connection)))
    }
  }
}
