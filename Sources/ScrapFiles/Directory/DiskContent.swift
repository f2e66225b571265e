import CSystem

/// The content of a file on disk, as it was when it was found.
package struct DiskContent: ContentSource {
  private static let chunkSize: Int = 1 << 20
  package let path: String
  package let status: FileStatus

  package func stream(to consume: (UnsafeRawBufferPointer) throws -> Void) throws {
    let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: min(status.size, Self.chunkSize), alignment: 16)
    defer { buffer.deallocate() }
    try withFile { file in
      for offset in stride(from: 0, to: status.size, by: Self.chunkSize) {
        let chunk: UnsafeMutableRawBufferPointer = .init(rebasing: buffer.prefix(status.size - offset))
        guard try file.read(into: chunk, at: offset) == chunk.count else { throw ScrapError.changedMeanwhile(path) }
        try consume(UnsafeRawBufferPointer(chunk))
      }
    }
  }

  package func read() throws -> Bytes { try withFile { try $0.read(status.size, at: 0) } }

  package func read(_ part: Range<Int>) throws -> Bytes {
    try withFile { try $0.read(part.count, at: part.lowerBound) }
  }

  /// Opens the file for `body`, and throws afterwards if what it read may not be the version that was found.
  package func withFile<Result>(_ body: (OpenFile) throws -> Result) throws -> Result {
    let file: OpenFile
    do {
      file = try OpenFile(reading: path, followsLink: false)
    } catch let error as ScrapError where error.code == .notFound {
      throw ScrapError.changedMeanwhile(path)
    }
    let result: Result = try body(file)
    guard try file.status().identity == status.identity else { throw ScrapError.changedMeanwhile(path) }
    return result
  }
}

extension FileContent {
  /// The content of a file on disk, which is read when it is needed and must not change until then.
  public init(contentsOf path: String) throws {
    let resolved: String = try Disk.resolve(path)
    guard let status = try Disk.status(of: resolved), status.isFile else {
      throw ScrapError(.invalid, "\(path) is not a regular file")
    }
    self.init(size: status.size, source: DiskContent(path: resolved, status: status))
  }
}
