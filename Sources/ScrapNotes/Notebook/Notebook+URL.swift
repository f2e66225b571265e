extension Notebook {
  /// Opens the notebook at a file URL. If nothing is there, it makes an empty one.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if the URL is not a file's, `unsupported` for another type of
  ///   document, or `notFound` for a folder that is not a document.
  public init(at url: URL, options: Document.Options = Document.Options()) throws {
    try self.init(at: Disk.path(of: url), options: options)
  }
}
