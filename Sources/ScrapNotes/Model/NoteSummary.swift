/// What a listing shows of a note, without its text.
public struct NoteSummary: Codable, Hashable, Identifiable, Sendable {
  /// The note's ``Note/id``.
  public package(set) var id: Note.ID
  /// The note's ``Note/path``.
  public package(set) var path: TreePath
  /// The note's ``Note/title``.
  public let title: String
  /// The note's ``Note/tags``.
  public let tags: [String]
  /// When the note was ``Note/created``.
  public package(set) var created: Date
  /// When the note was last ``Note/modified``.
  public package(set) var modified: Date
  /// Whether the note is left out of listings.
  public let isArchived: Bool
  /// Whether the note comes first in listings.
  public let isPinned: Bool
  /// The address of a bookmark.
  public let url: String?
  /// How many items the note's checklist has.
  public let itemCount: Int
  /// How many of them are ticked or cancelled.
  public let doneCount: Int
  /// The note's ``Note/preview``.
  public let preview: String

  package init(
    id: Note.ID, path: TreePath, title: String, tags: [String], created: Date, modified: Date, isArchived: Bool,
    isPinned: Bool, url: String?, itemCount: Int, doneCount: Int, preview: String
  ) {
    self.id = id
    self.path = path
    self.title = title
    self.tags = tags
    self.created = created
    self.modified = modified
    self.isArchived = isArchived
    self.isPinned = isPinned
    self.url = url
    self.itemCount = itemCount
    self.doneCount = doneCount
    self.preview = preview
  }
}

extension NoteSummary {
  package init(_ note: Note) {
    self.init(
      id: note.id, path: note.path, title: note.title, tags: note.tags, created: note.created, modified: note.modified,
      isArchived: note.isArchived, isPinned: note.isPinned, url: note.url, itemCount: note.checklist.items.count,
      doneCount: note.checklist.items.count { !$0.isOpen }, preview: note.preview)
  }
}
