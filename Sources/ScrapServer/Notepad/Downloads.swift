/// Hands out the document's files, and the whole of it as a zip.
struct Downloads: Sendable {
  /// An answer is held in memory.
  private static let mostBytes: Int = 512 << 20
  private static let mostBytesOfRange: Int = 8 << 20

  let document: Document
  let title: String
  let options: FileOptions

  /// The path is "archive" or "files", the key, and then a file's own.
  func response(to request: HTTPRequest) -> HTTPResponse {
    do {
      if request.path.first == "archive" { return try archive(withHistory: request.query["history"] != nil) }
      return try file(at: TreePath(request.path.dropFirst(2).joined(separator: "/")), for: request)
    } catch {
      return HTTPResponse(status: (error as? ScrapError)?.code == .notFound ? 404 : 400, text: "\(error)")
    }
  }

  private func file(at path: TreePath, for request: HTTPRequest) throws -> HTTPResponse {
    try path.validate(options.limits)
    guard Note.isNote(path) || Note.isAttachment(path) else { return .notFound }
    return try Notebook(document).read { files in
      guard let content = try files.entry(at: path)?.content else { return .notFound }
      guard let part = request.range(within: content.size)?.prefix(Self.mostBytesOfRange) else {
        return try whole(content, named: path.name)
      }
      var response = HTTPResponse(try content.read(part.count, at: part.lowerBound), named: path.name)
      response.status = 206
      response.headers["Content-Range"] = "bytes \(part.lowerBound)-\(part.upperBound - 1)/\(content.size)"
      return response
    }
  }

  private func archive(withHistory: Bool) throws -> HTTPResponse {
    guard let source = document.location else { return .notFound }
    let folder = try PrivateFolder()
    defer { folder.remove() }
    let archive: String = folder.path + "/document.zip"
    _ = try Document.pack(at: source, to: archive, includingHistory: withHistory, options: options)
    return try whole(FileContent(contentsOf: archive), named: "\(title).scrap.zip")
  }

  private func whole(_ content: FileContent, named name: String) throws -> HTTPResponse {
    guard content.size <= Self.mostBytes else {
      throw ScrapError(
        .limitExceeded, "\(name) is over 512 MB; use \"extract\" or \"scrap-pkg pack\" at the command line")
    }
    return HTTPResponse(try content.bytes(), named: name)
  }
}
