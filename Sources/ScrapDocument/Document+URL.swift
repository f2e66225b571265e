extension Document {
  /// Opens the document at a file URL, as the initialiser that takes a path does.
  ///
  /// - Throws: Also `ScrapError` with the code `invalid` for a URL that is not a file's.
  public convenience init(at url: URL, type: String? = nil, options: Options = Options()) throws {
    try self.init(at: url.localPath(), type: type, options: options)
  }

  /// Writes a copy of the document with its history to a file URL, as the method that takes a path does.
  ///
  /// - Throws: Also `ScrapError` with the code `invalid` for a URL that is not a file's.
  public func write(to url: URL, as form: FileTree.Form, replacing: Bool = false) throws {
    try write(to: url.localPath(), as: form, replacing: replacing)
  }
}

extension URL {
  fileprivate func localPath() throws -> String {
    guard isFileURL else { throw ScrapError(.invalid, "\(absoluteString) is not the URL of a file") }
    let path: String = path(percentEncoded: false)
    return path.count > 1 && path.hasSuffix("/") ? String(path.dropLast()) : path
  }
}
