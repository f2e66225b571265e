/// Saves what was changed in a ``Note`` since it was read, and keeps what has changed in its file meanwhile.
///
/// Where both changed the same words, the title or the url, it throws an error with the code `conflict`. So it does for
/// a decoded note whose file has changed at all. A new title renames the file, as ``RenameNote`` does.
///
/// A value that is changed and saved again writes only what is new since its last save.
public struct SaveNote: LinkAwareCommand, ReportingCommand, Sendable {
  private let note: Note
  package var linkIndex: LinkIndex?

  /// Saves a note.
  public init(_ note: Note) { self.note = note }

  /// Saves a bookmark.
  public init(_ bookmark: Bookmark) { note = bookmark.note }

  /// What history shows for the step.
  public var name: String { "Edit \(note.path.stem)" }

  /// Makes the change.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }

  /// Makes the change, and returns the note's path, which a new title changes.
  ///
  /// - Throws: `ScrapError` with the code `conflict` if another writer changed the same words, title or url, or a later
  ///   version of this value has been saved; `notFound` if the note is no longer at its path; or `invalid` if a tag, an
  ///   item or the title is not valid.
  public func run(on files: inout FileTree) throws -> TreePath {
    let before: NoteText = try files.noteText(at: note.path)
    let base: NoteText = try note.revision?.base(of: before) ?? before
    let read = Note(base, modified: note.modified)
    var edited: NoteText = base
    if note.checklist.items.map(\.asRead) != read.checklist.items { try edited.setItems(note.checklist.items) }
    if !note.body.isIdentical(to: read.body) {
      try edited.merge(body: base.respelling(note.body), from: Bytes(read.body.utf8))
    }
    let old: SavedParts = try note.revision?.trail.savedParts(in: before) ?? SavedParts(of: read, body: base.body)
    let new = SavedParts(of: note, body: edited.body)
    let isRenamed: Bool = try isChanged("title", from: old.title, to: note.title, now: before.title(before.outline()))
    var text: NoteText = before
    try text.merge(body: new.body, from: old.body)
    try saveMetadata(changedFrom: old, in: &text)
    if text.bytes != before.bytes { try files.save(text) }
    var path: TreePath = note.path
    if isRenamed {
      var rename = RenameNote(note.path, to: note.title)
      rename.linkIndex = linkIndex
      path = try rename.run(on: &files)
      text = try files.noteText(at: path)
    }
    note.revision?.trail.recordSave(from: old, to: new, before: before, after: text)
    return path
  }

  private func saveMetadata(changedFrom old: SavedParts, in text: inout NoteText) throws {
    let tags: [String] = try note.tags.map { old.tags.contains($0) ? $0 : try Tag.requireNewName($0) }
    if tags != old.tags {
      let spellings: [String: String] = Dictionary(tags.map { (Folding.key($0), $0) }) { first, _ in first }
      let dropped: Set<String> = Set(Set(old.tags).subtracting(tags).map(Folding.key))
      try text.mapTags { dropped.contains(Folding.key($0)) ? spellings[Folding.key($0)] : $0 }
      try text.addTags(tags.filter { !old.tags.contains($0) })
    }
    if try isChanged("url", from: old.url ?? "", to: note.url ?? "", now: text.frontMatter.string("url") ?? "") {
      try text.setText(note.url, for: "url")
    }
    if note.isArchived != old.isArchived { try text.setFlag(note.isArchived, for: "archived") }
    if note.isPinned != old.isPinned { try text.setFlag(note.isPinned, for: "pinned") }
  }

  /// Whether a value is still to be written.
  private func isChanged(_ part: String, from old: String, to new: String, now: @autoclosure () -> String) throws
    -> Bool
  {
    guard !new.isIdentical(to: old), case let current = now(), !new.isIdentical(to: current) else { return false }
    guard current.isIdentical(to: old) else { throw ScrapError.changedSinceRead(part, of: note.path) }
    return true
  }
}

/// Saves a ``Checklist`` whose items were ticked, reworded, added, removed or reordered, as ``SaveNote`` saves a note.
///
/// A nested item stays with its parent and is ordered among its siblings. If the parent is removed, it takes its place.
public struct SaveChecklist: Command, Sendable {
  private let checklist: Checklist

  /// Saves a checklist.
  public init(_ checklist: Checklist) { self.checklist = checklist }

  /// What history shows for the step.
  public var name: String { "Edit the checklist of \(checklist.path.stem)" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `conflict` if another writer changed the same words, or a later version of
  ///   this value has been saved; `notFound` if the note is no longer at its path; or `invalid` if a title is empty or
  ///   the list cannot be edited as it is written.
  public func perform(on files: inout FileTree) throws {
    try files.editNote(checklist.path) { text in
      let base: NoteText = try checklist.revision?.base(of: text) ?? text
      var edited: NoteText = base
      try edited.setItems(checklist.items)
      let before: NoteText = text
      let old: SavedParts = try checklist.revision?.trail.savedParts(in: text) ?? SavedParts(body: Bytes(base.body))
      let new = SavedParts(body: Bytes(edited.body))
      try text.merge(body: new.body, from: old.body)
      checklist.revision?.trail.recordSave(from: old, to: new, before: before, after: text)
    }
  }
}
