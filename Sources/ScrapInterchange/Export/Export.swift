/// Notes on their way out of a document, in a format that other programs read.
///
/// ```swift
/// let export = Export(try FileTree(contentsOf: "Trip.scrap"), title: "Trip")
/// let report = try export.write(to: "Trip site", as: .html)
/// ```
///
/// The manifest, the history and version control never go out.
public struct Export: Sendable {
  private let files: FileTree
  private let title: String
  private let notes: [TreePath]?

  /// An export of all the notes and attachments in a tree, or only of `notes` and the attachments that they link to.
  public init(_ files: FileTree, title: String, notes: [TreePath]? = nil) {
    self.files = files
    self.title = title
    self.notes = notes
  }

  /// Writes the export, whole or not at all. What is at `path` stays, unless `replacing`.
  ///
  /// A document is never replaced, since its history would go with it.
  /// A note that cannot be read does not stop the others, and is named in the report.
  @discardableResult
  public func write(
    to path: String, as format: ExportFormat, replacing: Bool = false, options: FileOptions = FileOptions()
  ) throws -> ExportReport {
    let job: ExportJob = try ExportJob(files, title: title, notes: notes, name: Disk.split(path).name, options: options)
    if replacing, let existing = try? Disk.resolve(path), job.hasFiles(in: existing) || Self.isDocument(existing) {
      throw ScrapError.exportOverDocument(path)
    }
    let product: ExportProduct = try format.make(job)
    let report: ExportReport = try job.report(for: product)
    switch product {
    case .folder(let tree): try tree.write(to: path, as: .directory, replacing: replacing, options: options)
    case .archive(let tree): try tree.write(to: path, as: .archive, replacing: replacing, options: options)
    case .file(let bytes): try Disk.publish(FileContent(bytes), to: path, replacing: replacing)
    }
    return report
  }

  private static func isDocument(_ path: String) -> Bool {
    (try? FileTree(contentsOf: path).entry(at: "manifest.json")) != nil
  }
}

/// What a format makes, before it is written.
enum ExportProduct {
  case folder(FileTree)
  case archive(FileTree)
  case file(Bytes)
}

/// What an export holds, and what it does not.
public struct ExportReport: Encodable, Hashable, Sendable {
  /// A file that did not go out, or not all of it.
  public struct Omission: Encodable, Hashable, Sendable, CustomStringConvertible {
    /// The file's path in the document.
    public let path: TreePath
    /// The cause, such as "no note links to it".
    public let cause: String

    /// The path and the cause.
    public var description: String { "\(path): \(cause)" }
  }

  /// How many notes went out.
  public let notes: Int
  /// How many attachments went out.
  public let attachments: Int
  /// What was left out, in order of path.
  public let leftOut: [Omission]
}
