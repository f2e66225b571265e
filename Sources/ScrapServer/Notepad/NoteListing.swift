/// The start of what `list` or `search` found, with an outline of the rest.
struct NoteListing: Encodable {
  struct Row: Encodable {
    let note: NoteRecord
    var snippet: [TextSpan]?
    /// The step that deleted the note.
    var deletion: String?
  }

  private static let mostFolders: Int = 2000

  let rows: [Row]
  let total: Int
  /// Whether there may be more than `total`.
  var isPartial: Bool = false
  /// The folders that hold any of the notes, at any depth.
  let folders: [TreePath]

  /// `nil` for the result of another verb.
  init?(_ result: any VerbResult, limit: Int) {
    let paths: [TreePath]
    switch result {
    case let list as NoteListResult:
      rows = list.notes.prefix(limit).enumerated().map { Row(note: $1, deletion: list.deletions?[$0]) }
      paths = list.notes.map(\.path)
    case let search as MatchListResult:
      rows = search.matches.prefix(limit).map { Row(note: $0.note, snippet: $0.snippet) }
      paths = search.matches.map(\.note.path)
      isPartial = !search.isComplete
    default: return nil
    }
    total = paths.count
    folders = Self.withAncestors(Set(paths.map(\.parent)))
  }

  init(_ recent: RecentNotes) {
    rows = recent.notes.map { Row(note: NoteRecord($0)) }
    total = recent.total
    folders = Self.withAncestors(Set(recent.folders))
  }

  private static func withAncestors(_ folders: Set<TreePath>) -> [TreePath] {
    Array(Set(folders.flatMap { $0.ancestors + [$0] }).filter { !$0.isRoot }.sorted().prefix(mostFolders))
  }
}
