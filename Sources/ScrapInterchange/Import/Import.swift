/// Adds other apps' notes, bookmarks and attachments to a notebook.
///
/// ```swift
/// let report = try Import(sources: ["Evernote.enex", "Takeout.zip"], into: "Old").apply(to: notebook)
/// for remark in report.leftOut { print(remark) }
/// ```
///
/// No file is ever replaced, and importing the same source again adds nothing. A note or a source that cannot be read
/// is left out and does not stop the others: the report tells which and why.
public struct Import: Command, Sendable {
  /// The name of the step.
  public let name: String
  private let intake: Intake
  private let folder: TreePath

  /// Reads files, folders and archives now, so that no document is locked meanwhile.
  ///
  /// Attachments are read again when the document is saved, so the sources must stay as they are until then.
  ///
  /// - Parameters:
  ///   - sources: The paths to read.
  ///   - format: The format. Without one, the content tells it.
  ///   - folder: The folder for the notes.
  ///   - textEncoding: The code page, such as "cp1251", of text that is converted, is not Unicode and declares none.
  ///   - options: Limits, progress, and the code page of names in archives.
  /// - Throws: `ScrapError` with the code `notFound` if a source does not exist; `invalid` if no source yields a note,
  ///   the folder cannot hold notes or the encoding is unknown; or `damaged`, `unsupported` or `limitExceeded` if an
  ///   only source cannot be read. What `options.onProgress` throws is passed on.
  public init(
    sources: [String], format: ImportFormat? = nil, into folder: TreePath = .root, textEncoding: String? = nil,
    options: FileOptions = FileOptions()
  ) throws {
    let name: String = sources.count == 1 ? Disk.split(sources[0]).name : "\(sources.count) sources"
    try self.init(name: name, into: folder, textEncoding: textEncoding, options: options) {
      try $0.read(sources: sources, as: format)
    }
  }

  init(
    name: String, into folder: TreePath, textEncoding: String?, options: FileOptions,
    reading read: (inout Intake) throws -> Void
  ) throws {
    // A folder that no document could have is refused before the long work.
    _ = try FileTree().noteFolder(named: folder)
    if let textEncoding, !Charset.isKnown(textEncoding) { throw ScrapError.unknownEncoding(textEncoding) }
    var intake = Intake(options: options, textEncoding: textEncoding)
    try read(&intake)
    self.name = "Import " + name
    self.intake = intake
    self.folder = folder
  }

  /// Adds what the notebook does not have yet, as one step, and tells what that was.
  ///
  /// - Throws: `ScrapError` if a source has changed since it was read, or the step cannot be saved. Nothing is added
  ///   then.
  public func apply(to notebook: Notebook) throws -> ImportReport {
    var report = ImportReport()
    let step: Step? = try notebook.perform(Reporting(base: self) { report = $0 })
    report.step = step
    return report
  }

  /// Adds what the files do not have yet, without a report.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if the folder cannot hold notes, or what `options.onProgress`
  ///   throws.
  public func perform(on files: inout FileTree) throws { try apply(to: &files) }

  @discardableResult
  package func apply(to files: inout FileTree) throws -> ImportReport {
    var placement = Placement(of: intake, in: files, folder: try files.noteFolder(named: folder))
    for file in try placement.plan() { try files.set(file.entry, at: file.path) }
    return placement.report
  }
}

/// Performs an import, and hands on the report of each run.
private struct Reporting: Command {
  let base: Import
  let receive: (ImportReport) -> Void

  var name: String { base.name }

  func perform(on files: inout FileTree) throws { receive(try base.apply(to: &files)) }
}
