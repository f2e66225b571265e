/// Replaces a note's whole text by an edit of one of its versions, and keeps what has changed since that version.
package struct MergeText: Command {
  private let note: TreePath
  private let base: NoteText
  private let edited: Bytes

  /// `base` is the file that `text` was made from. Its line ends stay, as do bytes that no string can hold.
  package init(_ text: String, editing base: Bytes, of note: TreePath, limits: Limits) {
    self.note = note
    let old = NoteText(file: base, path: note, limits: limits)
    self.base = old
    let seen = String(utf8: old.bytes)
    let hasOwnLineEnds: Bool = old.newline != [10] && old.adopting(seen).elementsEqual(seen.utf8)
    let given: Bytes = hasOwnLineEnds ? old.adopting(text) : Bytes(text.utf8)
    edited =
      old.bytes.elementsEqual(seen.utf8)
      ? given : TextMerge(base: Bytes(seen.utf8), ours: old.bytes, theirs: given).text(.theirs)
  }

  package var name: String { "Write \(Wording.notes([note]))" }

  /// The file that comes of it if nothing else has changed.
  package var unmergedFile: Bytes { base.encoding.file(holding: edited) }

  /// - Throws: `ScrapError` with the code `conflict` if both changed the same words.
  package func perform(on files: inout FileTree) throws {
    try files.editNote(note) { present in
      let merged: Bytes = try merged(with: present.bytes)
      present.apply([Splice(present.bytes.indices, with: merged)])
    }
  }

  private func merged(with present: Bytes) throws -> Bytes {
    guard present != base.bytes else { return edited }
    let merge = TextMerge(base: base.bytes, ours: present, theirs: edited)
    guard merge.isClean else {
      throw ScrapError(.conflict, "\(Conflict(note, .lines(merge.conflicts))) since it was read")
    }
    return merge.text(.theirs)
  }
}
