/// A file to add to a document.
public struct NewAttachment: Sendable {
  /// The file's name, which is made portable and numbered if it is taken.
  public var name: String
  /// The file's bytes.
  public var content: FileContent

  /// A file with this name and content.
  public init(name: String, content: FileContent) {
    self.name = name
    self.content = content
  }
}

/// Adds files, and a picture or link for each to the end of notes.
///
/// They go where `.obsidian/app.json` says, or else into `attachments/`.
public struct AttachFiles: ReportingCommand, Sendable {
  private let attachments: [NewAttachment]
  private let notes: [TreePath]

  /// A file with the name and bytes of one that is there is linked, but not added again. There need be no note.
  public init(_ attachments: [NewAttachment], to notes: [TreePath] = []) {
    self.attachments = attachments
    self.notes = notes
  }

  /// What history shows for the step.
  public var name: String {
    "Attach \(Wording.list(attachments.map(\.name), "files"))" + (notes.isEmpty ? "" : " to \(Wording.notes(notes))")
  }

  /// Makes the change.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }

  /// Makes the change, and returns the path of each file, in the order given.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if it cannot be edited as
  ///   it is written. Reading a file that has changed or gone throws too.
  public func run(on files: inout FileTree) throws -> [TreePath] {
    var folder = try AttachmentFolder(VaultSettings(in: files).attachmentFolder(for: notes.min()), in: files)
    let paths: [TreePath] = try attachments.map { try folder.add($0.content, named: $0.name, to: &files) }
    try files.editNotes(notes) { try $0.addLinks(to: paths) }
    return paths
  }
}

/// Removes the links to an attachment, and the file too once nothing uses it, as ``DeleteNotes`` judges that.
public struct DetachFile: LinkAwareCommand, Command, Sendable {
  private let attachment: TreePath
  private let note: TreePath?
  package var linkIndex: LinkIndex?

  /// Detaches the file at a path from one note, or without one from all, which always removes the file.
  public init(_ attachment: TreePath, from note: TreePath? = nil) {
    self.attachment = attachment
    self.note = note
  }

  /// What history shows for the step.
  public var name: String { "Detach \(attachment.name)" + (note.map { " from \($0.stem)" } ?? "") }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the file is not an attachment, or the note does not link to it.
  public func perform(on files: inout FileTree) throws {
    let resolver = try LinkResolver(in: files)
    let candidates: Set<TreePath> =
      try note.map { [$0] } ?? files.files(thatMayLinkTo: [attachment], index: linkIndex).filter(Note.isNote)
    let users: [TreePath] = try candidates.filter { user in
      try files.noteText(at: user).linkAddresses.contains { resolver.resolve($0, from: user) == attachment }
    }
    guard Note.isAttachment(attachment), try files.entry(at: attachment)?.content != nil,
      note == nil || !users.isEmpty
    else { throw ScrapError.notAnAttachment(attachment, of: note) }
    try files.editNotes(users) { try $0.removeLinks(to: attachment, resolver: resolver) }
    guard note != nil else { return try files.remove(attachment) }
    try files.removeUnused([attachment], detachedFrom: note, resolver: resolver, index: linkIndex)
  }
}
