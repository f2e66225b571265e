/// Content that is set aside in a temporary file without a name, which goes away with the last of that content.
///
/// Its errors end the whole import, since every later note would meet the same full disk.
struct Spool: Sendable {
  private struct Part: ContentSource {
    let file: OpenFile
    let range: Range<Int>

    func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
      let size: Int = 1 << 18
      for offset in stride(from: range.lowerBound, to: range.upperBound, by: size) {
        try file.read(min(size, range.upperBound - offset), at: offset).withUnsafeBytes(consume)
      }
    }
  }

  private var file: OpenFile?
  private var range: Range<Int> = 0..<0
  private var digest: Digest.Builder = Digest.Builder()

  /// Calls `body` with the path of a temporary copy of some content. What `body` opens stays readable.
  static func withFile<Result>(holding content: FileContent, _ body: (String) throws -> Result) throws -> Result {
    if let stored = content.source as? DiskContent { return try body(stored.path) }
    let file: OpenFile = try create()
    defer { try? Disk.removeFile(file.path) }
    try file.write(content)
    return try body(file.path)
  }

  mutating func append(_ bytes: Bytes) throws {
    do {
      if file == nil {
        let created: OpenFile = try Self.create()
        try Disk.removeFile(created.path)
        file = created
      }
      try bytes.withUnsafeBytes { bytes in
        try file?.write(bytes, at: range.upperBound)
        digest.add(bytes)
      }
      range = range.lowerBound..<range.upperBound + bytes.count
    } catch {
      throw Intake.Interruption(cause: error)
    }
  }

  /// What was appended since the last call.
  mutating func take() -> FileContent {
    defer { (range, digest) = (range.upperBound..<range.upperBound, Digest.Builder()) }
    guard let file else { return FileContent([]) }
    return FileContent(size: range.count, source: Part(file: file, range: range), digest: digest.finish())
  }

  /// The first folder is on disk even where the second is in memory.
  private static func create() throws -> OpenFile {
    let name: String = "scrap-" + .random(byteCount: 8)
    return try (try? OpenFile(creating: "/var/tmp/" + name, permissions: 0o600))
      ?? OpenFile(creating: "/tmp/" + name, permissions: 0o600)
  }
}
