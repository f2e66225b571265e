import SQLiteBridge

extension Int: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    scrap_sql_bind_int(statement, index, Int64(self))
  }
}

extension Bool: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    (self ? 1 : 0).bind(to: statement, at: index)
  }
}

extension Date: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    scrap_sql_bind_double(statement, index, timeIntervalSince1970)
  }
}

extension String: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    withCString { scrap_sql_bind_text(statement, index, $0, utf8.count) }
  }
}

extension [UInt8]: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    scrap_sql_bind_blob(statement, index, self, count)
  }
}

extension Optional: SQLValue where Wrapped: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    self?.bind(to: statement, at: index) ?? scrap_sql_bind_null(statement, index)
  }
}

extension TreePath: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    description.bind(to: statement, at: index)
  }
}

extension Step.ID: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    description.bind(to: statement, at: index)
  }
}

/// A first byte tells a digest from the target of a link.
extension FileVersion.Value: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    switch self {
    case .file(let digest): ([0] + digest.bytes).bind(to: statement, at: index)
    case .link(let target): ([1] + Bytes(target.utf8)).bind(to: statement, at: index)
    }
  }
}

extension Database.Row {
  /// Reads the columns `number` and `id`.
  var position: Position { Position(number: int("number"), id: id("id")) }

  func id(_ name: StaticString? = nil) -> Step.ID { Step.ID(text(name)) }
  func ids(_ name: StaticString? = nil) -> [Step.ID] {
    texts(name, separator: 32).map { Step.ID($0) }
  }

  /// Reads the column `value`.
  func value() throws -> FileVersion.Value? {
    let bytes: UnsafeRawBufferPointer = buffer("value")
    guard let marker = bytes.first else { return nil }
    if marker == 1 { return .link(String(utf8: bytes.dropFirst())) }
    guard let digest = Digest(buffer: .init(rebasing: bytes.dropFirst())) else { throw CacheError.nonsense }
    return .file(digest)
  }

  /// Reads the columns `path`, `value`, `size`, `permissions` and `modified`.
  func version() throws -> FileVersion {
    FileVersion(
      path: path("path"), value: try value(), size: int("size"),
      permissions: isNull("permissions") ? nil : UInt16(truncatingIfNeeded: int("permissions")),
      modified: date("modified"))
  }
}
