extension Export {
  /// An export in memory.
  public struct Output: Sendable {
    /// The one file of the export, or a zip of its folder.
    public let data: Data
    /// What it holds, and what it does not.
    public let report: ExportReport
  }

  /// Writes the export to a file URL, whole or not at all. What is there stays, unless `replacing`.
  ///
  /// - Throws: What writing to a path throws, or `ScrapError` with the code `invalid` for a URL that is not a file's.
  @discardableResult
  public func write(
    to url: URL, as format: ExportFormat, replacing: Bool = false, options: FileOptions = FileOptions()
  ) throws -> ExportReport {
    try write(to: Disk.path(of: url), as: format, replacing: replacing, options: options)
  }

  /// Makes the export in memory, to share or upload. A format that is a folder comes as a zip of it.
  ///
  /// ```swift
  /// let pack = try Export(notebook, notes: ["Packing.md"]).output(as: .textPack, named: "Packing.textpack")
  /// print(pack.data.count, pack.report.leftOut)
  /// ```
  ///
  /// `name` is what the receiver will call the file. It names the bundle inside a TextPack.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a chosen note does not exist, or `system` if a zip cannot be
  ///   put together in the temporary folder.
  public func output(as format: ExportFormat, named name: String, options: FileOptions = FileOptions()) throws -> Output
  {
    var bytes: Bytes = []
    let report: ExportReport = try withJob(named: PortableName.fileName(name), options: options) { job in
      let product: ExportProduct = try format.make(job)
      switch product {
      case .file(let file): bytes = file
      case .folder(let tree), .archive(let tree): bytes = try Self.zip(tree, options: options)
      }
      return try job.report(for: product)
    }
    return Output(data: Data(bytes), report: report)
  }

  /// The zip writer seeks, and so needs a file. It lies in a folder that only this user can read.
  private static func zip(_ tree: FileTree, options: FileOptions) throws -> Bytes {
    let folder: String = FileManager.default.temporaryDirectory.path + "/scrap-export-" + .random(byteCount: 8)
    try Disk.makeFolder(folder, permissions: 0o700)
    defer { try? Disk.removeAll(folder) }
    try tree.write(to: folder + "/export.zip", as: .archive, options: options)
    return try FileContent(contentsOf: folder + "/export.zip").bytes()
  }
}
