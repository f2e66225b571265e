/// Makes a note, in a file named after its title.
public struct NewNote: ReportingCommand, Sendable {
  /// The id that the note gets.
  public let id: Note.ID = Note.ID()
  private let created: Date = Date(unixSeconds: Date().unixSeconds)
  private let title: String
  private let body: String
  private let tags: [String]
  private let folder: TreePath

  /// Without a title, the note is named by the heading that its body starts with, or else "New Note" and a number.
  public init(title: String? = nil, body: String = "", tags: [String] = [], in folder: TreePath = .root) {
    self.title = title.flatMap { $0.singleLine.isEmpty ? nil : $0 } ?? NoteDraft.heading(of: body) ?? ""
    self.body = body
    self.tags = tags
    self.folder = folder
  }

  /// What history shows for the step.
  public var name: String { title.isEmpty ? "New note" : "New note \(Wording.quoted(title))" }

  /// Makes the change.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }

  /// Makes the change, and returns the new note's path.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if a tag is not valid or the folder cannot hold notes.
  public func run(on files: inout FileTree) throws -> TreePath {
    let path: TreePath = try files.newNotePath(title: title.isEmpty ? "New Note" : title, in: folder)
    let draft = NoteDraft(
      id: id, title: title, body: body, created: created, tags: try tags.map(Tag.requireNewName))
    try files.write(FileContent(draft.bytes(fileStem: path.stem)), to: path)
    return path
  }
}

/// Gives a note another title and file name. Every link in the document goes on leading where it did.
public struct RenameNote: LinkAwareCommand, ReportingCommand, Sendable {
  private let note: TreePath
  private let title: String
  package var linkIndex: LinkIndex?

  /// Rewrites the `title` key, leading heading or first line, and adds a key only if nothing else can carry the title.
  ///
  /// Tags that stood in the old title move to the front matter.
  public init(_ note: TreePath, to title: String) {
    self.note = note
    self.title = title
  }

  /// What history shows for the step.
  public var name: String { "Rename \(note.stem) to \(Wording.quoted(title))" }

  /// Makes the change.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }

  /// Makes the change, and returns the note's new path.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if the note does not exist, or `invalid` if the title is empty or
  ///   a link cannot spell the new name.
  public func run(on files: inout FileTree) throws -> TreePath {
    guard !title.singleLine.isEmpty else { throw ScrapError.empty("a title") }
    var text: NoteText = try files.noteText(at: note)
    let path: TreePath = try newPath(in: files)
    let old: String? = text.heading
    text.path = path
    try text.setTitle(title)
    let headings: [TreePath: HeadingChange] = HeadingChange(from: old, in: text).map { [note: $0] } ?? [:]
    try Relocation(moves: [note: path], headings: headings, titles: [note: title]).perform(on: &files, index: linkIndex)
    try files.editNote(path) { try $0.setTitle(title) }
    return path
  }

  private func newPath(in files: FileTree) throws -> TreePath {
    let wanted: TreePath = note.parent.appending(PortableName.stem(for: title) + "." + note.extension)
    guard wanted != note else { return note }
    var names = UniqueNames(in: files)
    names.release(note)
    return try names.claim(wanted)
  }
}

/// Moves notes into a folder. Their titles stay, and every link in the document goes on leading where it did.
public struct MoveNotes: LinkAwareCommand, ReportingCommand, Sendable {
  private let notes: [TreePath]
  private let folder: TreePath
  package var linkIndex: LinkIndex?

  /// Makes the folder if it is missing, and numbers a file whose name is taken there.
  public init(_ notes: [TreePath], to folder: TreePath) {
    self.notes = notes
    self.folder = folder
  }

  /// What history shows for the step.
  public var name: String {
    "Move \(Wording.notes(notes)) to \(folder.components.allSatisfy { $0 == "." } ? "the top folder" : folder.description)"
  }

  /// Makes the change.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }

  /// Makes the change, and returns the path that each note has now, by the one that it had.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if the folder cannot hold
  ///   notes or a link cannot spell a new path.
  public func run(on files: inout FileTree) throws -> [TreePath: TreePath] {
    let destination: TreePath = try files.noteFolder(named: folder)
    var names = UniqueNames(in: files)
    var moves: [TreePath: TreePath] = [:]
    var titles: [TreePath: String] = [:]
    for note in Set(notes).sorted() where note.parent != destination {
      let text: NoteText = try files.noteText(at: note)
      let path: TreePath = try names.claim(destination.appending(note.name))
      moves[note] = path
      if path.name != note.name { titles[path] = text.title(text.outline()) }
    }
    try Relocation(moves: moves).perform(on: &files, index: linkIndex)
    for (path, title) in titles { try files.editNote(path) { try $0.keepTitle(title) } }
    return moves.merging(notes.map { ($0, $0) }) { moved, _ in moved }
  }
}

/// Deletes notes, and the files under `attachments/` that only they link to.
///
/// A file stays if its name occurs anywhere in another note, or in an Obsidian `.canvas` or `.base` file.
public struct DeleteNotes: LinkAwareCommand, Command, Sendable {
  private let notes: [TreePath]
  package var linkIndex: LinkIndex?

  /// Deletes the notes at these paths.
  public init(_ notes: [TreePath]) { self.notes = notes }

  /// What history shows for the step.
  public var name: String { "Delete \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if a file is not a note.
  public func perform(on files: inout FileTree) throws {
    let addresses: [(note: TreePath, address: LinkAddress)] = try Set(notes).flatMap { note in
      // A note that is too large to read can still go, and its attachments stay.
      try files.isOverTextLimit(note) ? [] : files.noteText(at: note).linkAddresses.map { (note, $0) }
    }
    // Listing the tree is the costly part, and is spared where there is no link to look at.
    let resolver: LinkResolver? = addresses.isEmpty ? nil : try LinkResolver(in: files)
    for note in Set(notes) { try files.remove(note) }
    guard let resolver else { return }
    let linked: [TreePath] = addresses.compactMap { resolver.resolve($0.address, from: $0.note) }
    try files.removeUnused(Set(linked.filter { $0.isInside(.attachments) }), resolver: resolver, index: linkIndex)
  }
}
