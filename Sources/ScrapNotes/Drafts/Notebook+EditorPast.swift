/// Words of a note, and what some steps did to them.
package struct MarkedPassage: Codable, Equatable, Sendable {
  package enum Kind: String, Codable, Sendable { case kept, added, removed }

  package let kind: Kind
  package let text: String
}

/// The taking back of stored typing, as changes that an editor makes to its own text.
package struct EditorUndo: Sendable {
  package let splices: [Notebook.Draft.Splice]
  /// The name of the step that is taken back.
  package let name: String
  /// The number of the newest step that the next undo may take back.
  package let next: Int
}

// A note's past, in the text that an editor shows.
extension Notebook {
  /// The text as a step left it, with the words that came and went since just before an earlier step.
  package func passages(of note: TreePath, from first: Step, through last: Step) throws -> [MarkedPassage] {
    try document.withTransaction { transaction in
      let records: [RecordedChange] = try changes(to: note, in: transaction).filter {
        $0.step.position >= first.position && $0.step.position <= last.position
      }
      guard let newest = records.first, let oldest = records.last else {
        throw ScrapError(.notFound, "step \(last.label) did not change \(note)")
      }
      let old = Bytes(try editorText(of: oldest.change.before, in: oldest.step, transaction).utf8)
      let new = Bytes(try editorText(of: newest.change.after, in: newest.step, transaction).utf8)
      var passages: [MarkedPassage] = []
      func add(_ bytes: ArraySlice<UInt8>, as kind: MarkedPassage.Kind) {
        if !bytes.isEmpty { passages.append(MarkedPassage(kind: kind, text: String(utf8: bytes))) }
      }
      var reached: Int = 0
      for change in ByteChange.words(from: old, to: new).joiningNeighbours(in: old, new) {
        add(new[reached..<change.new.startIndex], as: .kept)
        add(change.old, as: .removed)
        add(change.new, as: .added)
        reached = change.new.endIndex
      }
      add(new[reached...], as: .kept)
      return passages
    }
  }

  /// How to take the latest run of commands, up to a step's number, out of an editor's text. Nothing is saved.
  ///
  /// Like `undo`, it passes over other programs' edits. It also passes over what does not show in the text, and stops
  /// at the making of the note.
  ///
  /// - Returns: `nil` if history holds no more.
  /// - Throws: `ScrapError` with the code `conflict` if a later edit changed the same words.
  package func undoing(in note: TreePath, text: String, upTo number: Int) throws -> EditorUndo? {
    try document.withTransaction { transaction in
      let all: [RecordedChange] = try changes(to: note, in: transaction).filter { $0.step.number <= number }
      let undone: Set<Step.ID> = try transaction.listing.undoneCommands(from: all.last?.step.number ?? .max)
      var rest: ArraySlice<RecordedChange> = all.filter {
        $0.step.kind == .command && !undone.contains($0.step.id) && $0.change.before != nil && $0.change.after != nil
      }[...]
      while let newest = rest.first {
        let length: Int = newest.step.run == nil ? 1 : rest.prefix { $0.step.run == newest.step.run }.count
        let run: ArraySlice<RecordedChange> = rest.prefix(length)
        rest = rest.dropFirst(length)
        var earlier = Bytes(text.utf8)
        for record in run {
          let merge = TextMerge(
            base: Bytes(try editorText(of: record.change.after, in: record.step, transaction).utf8), ours: earlier,
            theirs: Bytes(try editorText(of: record.change.before, in: record.step, transaction).utf8))
          guard merge.isClean else { throw ScrapError.undoIsBlocked(record.step, in: note) }
          earlier = merge.text(.ours)
        }
        guard !earlier.elementsEqual(text.utf8) else { continue }
        return EditorUndo(
          splices: Draft.Splice.all(from: text, to: String(utf8: earlier)), name: newest.step.name,
          next: rest.first?.step.number ?? 0)
      }
      return nil
    }
  }

  /// Newest first.
  private func changes(to note: TreePath, in transaction: Transaction) throws -> [RecordedChange] {
    var records: [RecordedChange] = []
    _ = try transaction.listing.steps(matching: StepFilter(path: note)) { batch in
      records += batch
      return []
    }
    return records
  }

  private func editorText(of version: FileVersion?, in step: Step, _ transaction: Transaction) throws -> String {
    guard let version, version.digest != nil else { return "" }
    guard let bytes = try? transaction.recorder.entry(for: version, in: step.id).text() else {
      throw ScrapError(.notFound, "history does not hold the text of \(version.path) at step \(step.label)")
    }
    return NoteText(file: bytes, path: version.path, limits: transaction.limits).editorText
  }
}

extension [ByteChange] {
  /// Joins the changes that only a space keeps apart, since a reader takes them for one.
  fileprivate func joiningNeighbours(in old: Bytes, _ new: Bytes) -> [ByteChange] {
    reduce(into: []) { joined, change in
      guard let last = joined.last, new[last.new.endIndex..<change.new.startIndex] == [32] else {
        return joined.append(change)
      }
      joined[joined.count - 1] = ByteChange(
        old: old[last.old.startIndex..<change.old.endIndex], new: new[last.new.startIndex..<change.new.endIndex])
    }
  }
}
