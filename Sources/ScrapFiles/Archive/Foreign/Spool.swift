/// Content that is set aside in a temporary file without a name, which goes away with the last of that content.
package struct Spool: Sendable {
  private var file: OpenFile?
  private var room: Int = .max
  private var range: Range<Int> = 0..<0
  private var digest: Digest.Builder = Digest.Builder()

  package init() {}

  /// Calls `body` with the path of a file that holds some content. What `body` opens stays readable.
  package static func withFile<Result>(holding content: FileContent, _ body: (String) throws -> Result) throws -> Result
  {
    if let stored = content.source as? DiskContent { return try body(stored.path) }
    let file: OpenFile = try create()
    defer { try? Disk.removeFile(file.path) }
    try file.write(content)
    return try body(file.path)
  }

  /// An empty file without a name, which messages call `name`.
  package static func makeFile(named name: String) throws -> OpenFile {
    let file: OpenFile = try create()
    try Disk.removeFile(file.path)
    return try OpenFile(file, named: name)
  }

  /// Adds bytes. `source` is what an error calls the file that they come from.
  package mutating func append(_ bytes: UnsafeRawBufferPointer, from source: String) throws {
    let file: OpenFile = try file ?? open()
    let end: Int = range.upperBound + bytes.count
    guard end <= room else { throw ScrapError.noRoom(source, needed: end, free: room) }
    try file.write(bytes, at: range.upperBound)
    digest.add(bytes)
    range = range.lowerBound..<end
  }

  /// What was appended since the last call.
  package mutating func take() -> FileContent {
    defer {
      range = range.upperBound..<range.upperBound
      digest = Digest.Builder()
    }
    guard let file else { return FileContent([]) }
    return FileContent(size: range.count, source: FileRange(file: file, range: range), digest: digest.finish())
  }

  /// A file with all that was ever appended, which messages call `name`.
  package func whole(named name: String) throws -> OpenFile {
    try file.map { try OpenFile($0, named: name) } ?? Self.makeFile(named: name)
  }

  private mutating func open() throws -> OpenFile {
    let created: OpenFile = try Self.create()
    // What is set aside is about to be copied somewhere, so it may take only half of the space.
    room = Disk.freeSpace(at: created.path).map { $0 / 2 } ?? .max
    try Disk.removeFile(created.path)
    file = created
    return created
  }

  /// The first folder is on disk even where the second is in memory.
  private static func create() throws -> OpenFile {
    let name: String = "scrap-" + .random(byteCount: 8)
    return try (try? OpenFile(creating: "/var/tmp/" + name, permissions: 0o600))
      ?? OpenFile(creating: "/tmp/" + name, permissions: 0o600)
  }
}
