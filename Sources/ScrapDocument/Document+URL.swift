extension Document {
  /// Opens the document at a file URL, as the initialiser that takes a path does.
  ///
  /// - Throws: Also `ScrapError` with the code `invalid` for a URL that is not a file's.
  public convenience init(at url: URL, type: String? = nil, options: Options = Options()) throws {
    try self.init(at: Disk.path(of: url), type: type, options: options)
  }

  /// Writes a copy of the document with its history to a file URL, as the method that takes a path does.
  ///
  /// - Throws: Also `ScrapError` with the code `invalid` for a URL that is not a file's.
  public func write(to url: URL, as form: FileTree.Form, replacing: Bool = false) throws {
    try write(to: Disk.path(of: url), as: form, replacing: replacing)
  }
}
