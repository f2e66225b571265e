/// Saves what was changed in a ``Note`` since it was read, and keeps what has changed in its file meanwhile.
///
/// Where both changed the same words, the title or the url, it throws an error with the code `conflict`. So it does for
/// a decoded note whose file has changed at all. A new title renames the file, as ``RenameNote`` does.
public struct SaveNote: LinkAwareCommand, Command, Sendable {
  private let note: Note
  package var linkIndex: LinkIndex?

  /// Saves a note.
  public init(_ note: Note) { self.note = note }

  /// Saves a bookmark.
  public init(_ bookmark: Bookmark) { note = bookmark.note }

  /// What history shows for the step.
  public var name: String { "Edit \(note.path.stem)" }

  /// Makes the change.
  public func perform(on files: inout FileTree) throws {
    var isRenamed: Bool = false
    try files.editNote(note.path) { text in
      let base: NoteText = try note.revision?.base(of: text) ?? text
      let old: Note = Note(base, modified: note.modified)
      isRenamed = try isChanged("title", from: old.title, to: note.title, now: text.title(text.outline()))
      var edited: NoteText = base
      if note.checklist.items != old.checklist.items { try edited.setItems(note.checklist.items) }
      if !note.body.isIdentical(to: old.body) {
        try edited.merge(body: base.respelling(note.body), from: Bytes(old.body.utf8))
      }
      try text.merge(body: Bytes(edited.body), from: Bytes(base.body))
      try saveMetadata(changedFrom: old, in: &text)
    }
    guard isRenamed else { return }
    var rename: RenameNote = RenameNote(note.path, to: note.title)
    rename.linkIndex = linkIndex
    try rename.perform(on: &files)
  }

  private func saveMetadata(changedFrom old: Note, in text: inout NoteText) throws {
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
  public func perform(on files: inout FileTree) throws {
    try files.editNote(checklist.path) { text in
      let base: NoteText = try checklist.revision?.base(of: text) ?? text
      var edited: NoteText = base
      try edited.setItems(checklist.items)
      try text.merge(body: Bytes(edited.body), from: Bytes(base.body))
    }
  }
}
