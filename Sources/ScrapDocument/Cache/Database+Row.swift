import SQLiteBridge

extension Database {
  /// A prepared statement, seen as its current row. Columns go by name, which a query with only one may leave out.
  package final class Row {
    let statement: OpaquePointer
    var isBusy: Bool = false
    /// Each name is looked up once for all rows and runs, and then known by its address.
    private var columns: [(name: UnsafePointer<UInt8>, index: Int32)] = []

    init(statement: OpaquePointer) { self.statement = statement }
    deinit { scrap_sql_finalize(statement) }

    package func isNull(_ name: StaticString? = nil) -> Bool { scrap_sql_column_is_null(statement, column(name)) }
    package func int(_ name: StaticString? = nil) -> Int { Int(scrap_sql_column_int(statement, column(name))) }
    package func bool(_ name: StaticString? = nil) -> Bool { int(name) != 0 }
    package func bytes(_ name: StaticString? = nil) -> Bytes { Bytes(buffer(name)) }
    package func text(_ name: StaticString? = nil) -> String { String(decoding: buffer(name), as: UTF8.self) }
    package func path(_ name: StaticString? = nil) -> TreePath { TreePath(text(name)) }

    package func texts(_ name: StaticString? = nil, separator: UInt8) -> [String] {
      buffer(name).split(separator: separator).map { String(utf8: UnsafeRawBufferPointer(rebasing: $0)) }
    }

    package func date(_ name: StaticString) -> Date? {
      isNull(name) ? nil : Date(timeIntervalSince1970: scrap_sql_column_double(statement, column(name)))
    }

    /// Valid until the next row.
    func buffer(_ name: StaticString?) -> UnsafeRawBufferPointer {
      var count: Int = 0
      let start: UnsafeRawPointer? = scrap_sql_column_bytes(statement, column(name), &count)
      return UnsafeRawBufferPointer(start: start, count: count)
    }

    private func column(_ name: StaticString?) -> Int32 {
      guard let name else { return 0 }
      for known in columns where known.name == name.utf8Start { return known.index }
      let found: Int32 = scrap_sql_column_named(statement, name.description)
      precondition(found >= 0, "the query has no column \(name)")
      columns.append((name.utf8Start, found))
      return found
    }
  }
}
