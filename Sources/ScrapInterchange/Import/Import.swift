/// Adds other apps' notes, bookmarks and attachments to a notebook.
///
/// ```swift
/// try document.perform(Import(sources: ["Evernote.enex", "Takeout.zip"], into: "Old"))
/// ```
///
/// No file is ever replaced, and importing the same source again adds nothing. A note that cannot be read is left out
/// and does not stop the others: ``apply(to:)`` tells which and why.
public struct Import: Command, Sendable {
  /// The name of the step.
  public let name: String
  private let intake: Intake
  private let folder: TreePath

  /// Reads files, folders and archives now, so that no document is locked meanwhile.
  ///
  /// The format is told from the content unless one is given. Attachments are read again when the document is saved,
  /// so the sources must stay as they are until then. Throws if any source yields nothing at all.
  public init(
    sources: [String], format: ImportFormat? = nil, into folder: TreePath = .root, options: FileOptions = FileOptions()
  ) throws {
    // A folder that no document could have is refused before the long work.
    _ = try FileTree().noteFolder(named: folder)
    var intake: Intake = Intake(options: options)
    for source in sources { try intake.read(source: source, as: format) }
    name = "Import " + (sources.count == 1 ? Disk.split(sources[0]).name : "\(sources.count) sources")
    (self.intake, self.folder) = (intake, folder)
  }

  /// Adds what the document does not have yet.
  public func perform(on files: inout FileTree) throws { try apply(to: &files) }

  /// Adds what the document does not have yet, and tells what that was.
  @discardableResult
  public func apply(to files: inout FileTree) throws -> ImportReport {
    var placement: Placement = Placement(of: intake, in: files, folder: try files.noteFolder(named: folder))
    for file in try placement.plan() { try files.set(file.entry, at: file.path) }
    return placement.report
  }
}
