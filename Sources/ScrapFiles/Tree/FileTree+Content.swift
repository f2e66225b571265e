extension FileTree {
  /// A file's content, not yet read.
  public func content(at path: TreePath) throws -> FileContent {
    guard let entry = try entry(at: path) else { throw ScrapError.noSuchFile(path) }
    guard let content = entry.content else { throw ScrapError.notAFile(path) }
    return content
  }

  /// A file's bytes. One larger than ``Limits/textSize`` throws: stream its ``content(at:)`` instead.
  public func bytes(at path: TreePath) throws -> [UInt8] {
    let content: FileContent = try content(at: path)
    guard content.size <= limits.textSize else {
      throw ScrapError.overLimit(path.description, limit: "text-size", value: limits.textSize)
    }
    return try content.bytes()
  }

  /// A file's text, which must be UTF-8.
  public func text(at path: TreePath) throws -> String {
    guard let text = String(validating: try bytes(at: path), as: UTF8.self) else {
      throw ScrapError(.invalid, "\(path) is not UTF-8 text")
    }
    return text
  }

  /// The value that a JSON file holds.
  public func decode<Value: Decodable>(_ type: Value.Type, from path: TreePath) throws -> Value {
    try JSON.decode(type, from: bytes(at: path), file: path.description, limits: limits)
  }

  /// Makes or replaces a file. One that exists keeps its permissions.
  public mutating func write(_ content: FileContent, to path: TreePath) throws {
    let existing: FileEntry? = try entry(at: path)
    guard existing == nil || existing?.content != nil else { throw ScrapError.notAFile(path) }
    try set(FileEntry(.file(content), permissions: existing?.permissions), at: path)
  }

  /// Makes or replaces a file with text in UTF-8.
  public mutating func write(_ text: String, to path: TreePath) throws { try write(FileContent(text.utf8), to: path) }

  /// Makes or replaces a file with a value as JSON, a key to a line so that changes merge well.
  ///
  /// Dates are written in ISO 8601, to the millisecond.
  public mutating func encode(_ value: some Encodable, to path: TreePath) throws {
    try write(FileContent(JSON.encode(value, pretty: true)), to: path)
  }

  /// `path` if it is free, and otherwise the same with " 2", " 3" and so on before its extension.
  ///
  /// A name that differs from another only in case or Unicode composition is not free.
  public func uniquePath(for path: TreePath) throws -> TreePath {
    try path.validate(limits)
    var names = UniqueNames(in: self)
    return try names.claim(path)
  }

  /// Adds a file at ``uniquePath(for:)``, and returns where it went.
  @discardableResult
  public mutating func add(_ content: FileContent, preferring path: TreePath) throws -> TreePath {
    let free: TreePath = try uniquePath(for: path)
    try write(content, to: free)
    return free
  }
}
