/// The start of the listing of notes that are not archived: pinned ones first, and then the latest to be changed.
package struct RecentNotes: Sendable {
  package let notes: [NoteSummary]
  /// How long the whole listing is.
  package let total: Int
  /// The folders that its notes are in.
  package let folders: [TreePath]
}

extension Notebook {
  /// Reads only the notes that it returns, so it suits a list that is shown after every save. Open groups are not seen.
  package func recentNotes(limit: Int) throws -> RecentNotes {
    try document.withTransaction { transaction in
      try transaction.scanner.noticeAll()
      let index = try NoteIndex(transaction)
      let listed: String = "FROM notes n CROSS JOIN files f ON f.id = n.row WHERE NOT n.is_archived"
      let rows: [Int] = try index.database.all(
        "SELECT n.row \(listed) ORDER BY n.is_pinned DESC, f.modified DESC, n.path LIMIT ?", limit
      ) { $0.int() }
      let folders: [(path: TreePath, count: Int)] = try index.database.all(
        "SELECT f.folder AS folder, count(*) AS count \(listed) GROUP BY f.folder"
      ) { ($0.path("folder"), $0.int("count")) }
      return RecentNotes(
        notes: try rows.compactMap(index.entry(inRow:)).map(\.summary), total: folders.map(\.count).reduce(0, +),
        folders: folders.map(\.path))
    }
  }
}
