extension Import {
  /// Reads the files, folders and archives at some URLs. The other parameters are those of the initializer for paths.
  ///
  /// - Throws: What ``init(sources:format:into:textEncoding:options:)`` throws, or `ScrapError` with the code `invalid`
  ///   for a URL that is not a file's.
  public init(
    contentsOf urls: [URL], format: ImportFormat? = nil, into folder: TreePath = .root, textEncoding: String? = nil,
    options: FileOptions = FileOptions()
  ) throws {
    try self.init(
      sources: urls.map(Disk.path(of:)), format: format, into: folder, textEncoding: textEncoding, options: options)
  }

  /// Reads one file or archive from memory, such as a download or a drop.
  ///
  /// ```swift
  /// let report = try Import(data: Data("# Ferry\n".utf8), named: "Ferry.md").apply(to: notebook)
  /// print(report.notes)
  /// ```
  ///
  /// The name stands for the file's: its extension helps to tell the format, and a Markdown note is called by it.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if the data yields no note, or `damaged` or `limitExceeded` if it
  ///   cannot be read.
  public init(
    data: Data, named name: String, format: ImportFormat? = nil, into folder: TreePath = .root,
    textEncoding: String? = nil, options: FileOptions = FileOptions()
  ) throws {
    let fileName: String = PortableName.fileName(name)
    try self.init(name: fileName, into: folder, textEncoding: textEncoding, options: options) {
      try $0.read(FileContent(data), named: fileName, as: format)
    }
  }
}
