/// Words of a note, and what some steps did to them.
package struct MarkedPassage: Codable, Equatable, Sendable {
  package enum Kind: String, Codable, Sendable { case kept, added, removed }

  package let kind: Kind
  package let text: String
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

  /// Newest first.
  func changes(to note: TreePath, in transaction: Transaction) throws -> [RecordedChange] {
    var records: [RecordedChange] = []
    _ = try transaction.listing.steps(matching: StepFilter(path: note)) { batch in
      records += batch
      return []
    }
    return records
  }

  func editorText(of version: FileVersion?, in step: Step, _ transaction: Transaction) throws -> String {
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
