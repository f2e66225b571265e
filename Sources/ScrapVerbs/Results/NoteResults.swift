/// A note without its text. `--json` prints it as it is, so its keys must stay.
package struct NoteRecord: Codable, Sendable {
  private enum CodingKeys: String, CodingKey {
    case id, path, title, tags, created, modified, preview, url
    case isArchived = "archived"
    case isPinned = "pinned"
    case itemCount = "items"
    case doneCount = "done"
  }

  package let id: Note.ID
  package let path: TreePath
  package let title: String
  package let tags: [String]
  package let created: Date
  package let modified: Date
  package let isArchived: Bool
  package let isPinned: Bool
  package let itemCount: Int
  package let doneCount: Int
  package let preview: String
  package let url: String?

  package init(_ note: NoteSummary) {
    id = note.id
    path = note.path
    title = note.title
    tags = note.tags
    created = note.created.wholeSeconds
    modified = note.modified.wholeSeconds
    isArchived = note.isArchived
    isPinned = note.isPinned
    itemCount = note.itemCount
    doneCount = note.doneCount
    preview = note.preview
    url = note.url
  }
}

package struct OpenResult: VerbResult {
  package let path: TreePath
}

package struct NoteResult: VerbResult {
  package let note: NoteRecord
  /// The text below the front matter.
  package let body: String
}

package struct NoteListResult: VerbResult {
  package let notes: [NoteRecord]
  package let order: NoteOrder
  /// How many archived notes match, and were left out.
  package let archivedCount: Int
  /// In a listing of deleted notes, the label of the step that deleted each.
  package var deletions: [String]?
}

package struct MatchListResult: VerbResult {
  package struct Match: Codable, Sendable {
    package let note: NoteRecord
    /// A passage of the note, with the words that were found marked.
    package let snippet: [TextSpan]
  }

  package let matches: [Match]
  /// Whether the search went through all notes.
  package let isComplete: Bool
}

package struct TagListResult: VerbResult {
  package let tags: [TagUsage]
}

package struct LinkListResult: VerbResult {
  package let links: [Link]
}

package struct BacklinkListResult: VerbResult {
  /// A note that links here, with the text of each such link.
  package struct Source: Codable, Sendable {
    package let path: TreePath
    package let texts: [String]
  }

  package let notes: [Source]
}
