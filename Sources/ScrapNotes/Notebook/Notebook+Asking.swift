/// A line of a note, and who wrote it.
public struct BlamedLine: Sendable {
  /// Words in a row that one step wrote.
  public struct Passage: Sendable {
    /// The words, with the space around them.
    public let text: String
    /// `nil` for words that are older than history.
    public let step: Step?
  }

  /// The step that last changed the line, or `nil` if the line is older than history.
  public let step: Step?
  /// The parts of the line, in order. An empty line has none.
  public let passages: [Passage]

  /// The line, without its end.
  public var text: String { passages.map(\.text).joined() }
}

/// A note that is gone, and whose text history holds.
public struct DeletedNote: Sendable {
  /// The note as it was last. Its time is that of the deletion.
  public let note: NoteSummary
  /// The step that deleted it. Reverting that brings it back.
  public let step: Step
}

extension Notebook {
  /// The steps that added or removed a phrase, newest first. It is matched as a search matches one.
  ///
  /// ```swift
  /// let last = try notebook.history(finding: "closes at nine", limit: 1).steps.first
  /// ```
  ///
  /// - Throws: `ScrapError` with the code `invalid` for an empty phrase, and as `Document.history(matching:)` does.
  public func history(finding phrase: String, matching filter: StepFilter = StepFilter(), limit: Int? = nil) throws
    -> History
  {
    try document.withTransaction { transaction in
      var search = try PhraseSearch(for: phrase, in: transaction)
      return try transaction.listing.history(matching: filter, limit: limit) { try search.steps(among: $0) }
    }
  }

  /// Each line of a note's file, with the steps that wrote it and its words.
  ///
  /// Text keeps its step through renames, when its line moves, and when an undo brings it back.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no file is there, and `invalid` in an open group.
  public func blame(_ note: TreePath) throws -> [BlamedLine] {
    try document.withTransaction { transaction in
      try transaction.fileHistories.blame(note, at: moment) { TextEncoding(detecting: $0).decode($0) }.map { line in
        BlamedLine(step: line.step, passages: line.passages.map { .init(text: String(utf8: $0.text), step: $0.step) })
      }
    }
  }

  /// The notes that are gone now and met a query when they went, the last one to go first.
  public func deletedNotes(matching query: Query = Query()) throws -> [DeletedNote] {
    try document.withTransaction { transaction in
      try transaction.fileHistories.deletions { Note.isNote($0) && transaction.admits($0) }.compactMap { deletion in
        guard let last = deletion.change.before,
          case let file = try transaction.recorder.entry(for: last, in: deletion.step.id),
          let bytes = try? file.text()
        else { return nil }
        let note = NoteAnalysis(path: last.path, bytes: bytes, modified: deletion.step.time, limits: transaction.limits)
        let entry: NoteIndex.Entry = KeyedAnalysis(note).entry
        guard query.admits(note.summary),
          !query.readsText || query.admits(folded: SearchText(entry, file: bytes).folded)
        else { return nil }
        return DeletedNote(note: note.summary, step: deletion.step)
      }
    }
  }

  /// Removes the versions that hold a phrase from history and the cache, here and in every copy that syncs with this one.
  ///
  /// The files and their other versions stay. Take the phrase out of the files first: `Document.Options.onWarning` is
  /// told of each that still holds it. This cannot be undone.
  ///
  /// - Parameter phrase: Matched as a search matches one, in texts, paths and the names of steps.
  /// - Returns: The steps that were removed, or that lost a part and their name.
  /// - Throws: `ScrapError` with the code `invalid` for an empty phrase, and in an open group.
  @discardableResult
  public func forget(text phrase: String) throws -> [Step] {
    try document.withTransaction { transaction in
      let search = try Phrase(phrase, limits: transaction.limits)
      let excision: Forgetting.Excision = try transaction.forgetting.forget(names: search.isIn, contents: search.isIn)
      for path in excision.holders {
        let rest: String = path.isHidden ? "" : ", and so does the cache's copy of it; take it out and forget it again"
        transaction.warn("\(path) still holds that text\(rest)")
      }
      return excision.steps
    }
  }
}
