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
  /// A document is never replaced, since its history would go with it. A note that cannot be read does not stop the
  /// others, and is named in the report.
  @discardableResult
  public func write(
    to path: String, as format: ExportFormat, replacing: Bool = false, options: FileOptions = FileOptions()
  ) throws -> ExportReport {
    let job: ExportJob = try ExportJob(files, title: title, notes: notes, name: Disk.split(path).name, options: options)
    if replacing, let existing = try? Disk.resolve(path), job.hasFiles(in: existing) || Self.holdsDocument(existing) {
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

  /// Whether a path is a document in either form, or a folder with one at any depth.
  private static func holdsDocument(_ path: String) -> Bool {
    guard let tree = try? FileTree(contentsOf: path) else { return false }
    return ((try? tree.walk()) ?? []).contains { item in
      // An archive names its type within its first bytes.
      let start: Bytes = (try? item.entry.content?.prefix(80)) ?? []
      return item.path == "manifest.json" || item.path.name == ".scrap-history"
        || start.starts(with: "PK".utf8) && start.firstOffset(of: Bytes("application/vnd.scrap+zip".utf8)) != nil
    }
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
  public struct Remark: Encodable, Hashable, Sendable, CustomStringConvertible {
    /// The file's path in the document.
    public let path: TreePath
    /// The cause, such as "it is not a bookmark".
    public let cause: String

    /// The path and the cause.
    public var description: String { "\(path): \(cause)" }
  }

  /// How many notes went out.
  public let notes: Int
  /// How many attachments went out.
  public let attachments: Int
  /// What was left out, in order of path.
  public let leftOut: [Remark]
}
