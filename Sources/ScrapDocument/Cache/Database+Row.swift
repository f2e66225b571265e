import SQLiteBridge

extension Database {
  /// The current row of a query. Columns go by name, which a query with only one may leave out.
  package final class Row {
    private let statement: OpaquePointer
    /// Each name is looked up once for all rows, and then known by its address.
    private var columns: [UnsafePointer<UInt8>: Int32] = [:]

    init(statement: OpaquePointer) { self.statement = statement }

    package func isNull(_ name: StaticString? = nil) -> Bool { scrap_sql_column_is_null(statement, column(name)) }
    package func int(_ name: StaticString? = nil) -> Int { Int(scrap_sql_column_int(statement, column(name))) }
    package func bool(_ name: StaticString? = nil) -> Bool { int(name) != 0 }
    package func bytes(_ name: StaticString? = nil) -> Bytes { Bytes(buffer(name)) }
    package func text(_ name: StaticString? = nil) -> String { String(decoding: buffer(name), as: UTF8.self) }
    package func path(_ name: StaticString? = nil) -> TreePath { TreePath(text(name)) }

    package func date(_ name: StaticString) -> Date? {
      isNull(name) ? nil : Date(timeIntervalSince1970: scrap_sql_column_double(statement, column(name)))
    }

    private func buffer(_ name: StaticString?) -> UnsafeRawBufferPointer {
      var count: Int = 0
      let start: UnsafeRawPointer? = scrap_sql_column_bytes(statement, column(name), &count)
      return UnsafeRawBufferPointer(start: start, count: count)
    }

    private func column(_ name: StaticString?) -> Int32 {
      guard let name else { return 0 }
      if let known = columns[name.utf8Start] { return known }
      let found: Int32 = scrap_sql_column_named(statement, name.description)
      precondition(found >= 0, "the query has no column \(name)")
      columns[name.utf8Start] = found
      return found
    }
  }
}
