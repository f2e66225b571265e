/// Notes on their way out of a document, in a format that other programs read.
///
/// ```swift
/// let report = try Export(notebook, matching: Query("tag:trip")).write(to: "Trip site", as: .html)
/// for remark in report.leftOut { print(remark) }
/// ```
///
/// The manifest, the history and version control never go out.
public struct Export: Sendable {
  private struct Contents {
    var files: FileTree
    var title: String
    var notes: [TreePath]?
    /// Where the document lies on disk.
    var location: String?
  }

  /// Passes on what goes out, and keeps it as it is meanwhile.
  private let read: @Sendable ((Contents) throws -> ExportReport) throws -> ExportReport

  /// An export of a whole notebook, or of the notes that meet a query and the attachments that they link to.
  ///
  /// The notebook is read when the export is written, and no Scrap writer can change it during that.
  public init(_ notebook: Notebook, matching query: Query? = nil) {
    self.init(notebook) { try query.map { try notebook.notes(matching: $0).map(\.path) } }
  }

  /// An export of some notes and the attachments that they link to.
  public init(_ notebook: Notebook, notes: [TreePath]) { self.init(notebook) { notes } }

  package init(_ files: FileTree, title: String, notes: [TreePath]? = nil) {
    read = { try $0(Contents(files: files, title: title, notes: notes)) }
  }

  private init(_ notebook: Notebook, selecting notes: @escaping @Sendable () throws -> [TreePath]?) {
    read = { body in
      try notebook.read { files in
        let document: Document = notebook.document
        return try body(
          Contents(files: files, title: document.manifest.title, notes: notes(), location: document.location))
      }
    }
  }

  /// Writes the export, whole or not at all. What is at `path` stays, unless `replacing`.
  ///
  /// A document or version control is never replaced, since its history would go with it. A note that cannot be read
  /// does not stop the others, and is named in the report.
  ///
  /// - Throws: `ScrapError` with the code `alreadyExists` if something is at the path, `invalid` if that must not be
  ///   replaced, `notFound` if a chosen note does not exist, or `system` if writing fails. What `options.onProgress`
  ///   throws is passed on.
  @discardableResult
  public func write(
    to path: String, as format: ExportFormat, replacing: Bool = false, options: FileOptions = FileOptions()
  ) throws -> ExportReport {
    try read { contents in
      let job = try ExportJob(
        contents.files, title: contents.title, notes: contents.notes, name: Disk.split(path).name, options: options)
      try ExportDestination.checkPlace(path)
      if replacing { try ExportDestination.checkReplaceable(path, by: job, ofDocumentAt: contents.location) }
      let product: ExportProduct = try format.make(job)
      let report: ExportReport = try job.report(for: product)
      switch product {
      case .folder(let tree): try tree.write(to: path, as: .directory, replacing: replacing, options: options)
      case .archive(let tree): try tree.write(to: path, as: .archive, replacing: replacing, options: options)
      case .file(let bytes): try Disk.publish(FileContent(bytes), to: path, replacing: replacing)
      }
      return report
    }
  }

  /// Runs `body` on what goes out, for a destination with this name.
  func withJob(named name: String, options: FileOptions, _ body: (ExportJob) throws -> ExportReport) throws
    -> ExportReport
  {
    try read { try body(ExportJob($0.files, title: $0.title, notes: $0.notes, name: name, options: options)) }
  }
}

/// What a format makes, before it is written.
enum ExportProduct {
  case folder(FileTree)
  case archive(FileTree)
  case file(Bytes)
}
