/// The taking back of stored typing, as changes that an editor makes to its own text.
package struct EditorUndo: Sendable {
  package let splices: [Notebook.Draft.Splice]
  /// The name of the step that is taken back, unless it is the editor's own.
  package let name: String?
  /// The steps that the next undo must pass over.
  package let passed: [Step.ID]
}

extension Notebook {
  /// How far back the steps that an editor's undo took back are looked for.
  private static let longestUndo: Int = 500

  /// How to take one run of commands out of an editor's text: its `own` latest, or else the note's. Nothing is saved.
  ///
  /// It passes over other programs' edits, the steps of other named authors, and those that file notes, of which the
  /// text shows only a part. It also passes over what does not show in the text, and what an editor has undone before.
  ///
  /// - Returns: `nil` if history holds no more.
  /// - Throws: `ScrapError` with the code `conflict` if a later edit changed the same words.
  package func undoing(
    in note: TreePath, text: String, by author: String?, own: Set<Step.ID>, passing passed: Set<Step.ID>
  ) throws -> EditorUndo? {
    try document.withTransaction { transaction in
      let all: [RecordedChange] = try changes(to: note, in: transaction)
      let undone: Set<Step.ID> = try transaction.listing.undoneCommands(from: all.last?.step.number ?? .max)
      let standing: [RecordedChange] = all.filter {
        $0.step.kind == .command && !undone.contains($0.step.id) && !passed.contains($0.step.id)
          && $0.change.before != nil && $0.change.after != nil
      }
      let others: [RecordedChange] = try standing.filter { record in
        guard !own.contains(record.step.id), record.step.by == nil || record.step.by == author else { return false }
        return try record.step.run != nil || document.step(record.step.id)?.filesNotes == false
      }
      let present = Bytes(text.utf8)
      var rest: [RecordedChange] = standing.filter { own.contains($0.step.id) } + others
      var walked: [Step.ID] = []
      while let newest = rest.first {
        let void: [RecordedChange]? = try undoAndItsTargets(atStartOf: rest, in: present, transaction)
        let run: [RecordedChange] =
          void ?? (newest.step.run == nil ? [newest] : Array(rest.prefix { $0.step.run == newest.step.run }))
        let steps: Set<Step.ID> = Set(run.map(\.step.id))
        rest.removeAll { steps.contains($0.step.id) }
        walked += steps
        guard void == nil else { continue }
        var earlier: Bytes = present
        for record in run {
          guard let next = try takingBack(record, from: earlier, transaction) else {
            throw ScrapError.undoIsBlocked(record.step, in: note)
          }
          earlier = next
        }
        guard earlier != present else { continue }
        return EditorUndo(
          splices: Draft.Splice.all(from: text, to: String(utf8: earlier)),
          name: own.contains(newest.step.id) ? nil : newest.step.name, passed: walked)
      }
      return nil
    }
  }

  /// If the first change is an editor's undo, that and the earlier ones with which it comes to nothing.
  private func undoAndItsTargets(
    atStartOf records: [RecordedChange], in text: Bytes, _ transaction: Transaction
  ) throws -> [RecordedChange]? {
    guard records.first?.step.name.hasPrefix(Draft.undoPrefix) == true else { return nil }
    let near: [RecordedChange] = Array(records.prefix(Self.longestUndo))
    // Typing is undone first, so commands that still stand may lie between.
    for candidates in [near, near.filter { $0.step.run != nil }] {
      var earlier: Bytes = text
      for (index, record) in candidates.enumerated() {
        guard let next = try takingBack(record, from: earlier, transaction) else { break }
        if next == text { return Array(candidates[...index]) }
        earlier = next
      }
    }
    return nil
  }

  /// `nil` if the same words have changed since.
  private func takingBack(_ record: RecordedChange, from text: Bytes, _ transaction: Transaction) throws -> Bytes? {
    let merge = TextMerge(
      base: Bytes(try editorText(of: record.change.after, in: record.step, transaction).utf8), ours: text,
      theirs: Bytes(try editorText(of: record.change.before, in: record.step, transaction).utf8))
    return merge.isClean ? merge.text(.ours) : nil
  }
}

extension Step {
  /// Whether it moves, makes, deletes or retitles a note, for which links are respelled.
  fileprivate var filesNotes: Bool {
    name.hasPrefix("Rename ")
      || changes.contains { change in
        change.isMove || change.versions.count == 1 && change.versions.contains { Note.isNote($0.path) }
      }
  }
}
