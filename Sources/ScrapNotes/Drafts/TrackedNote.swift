/// A note as it was at one point of history, from which it can be found again under any later name.
struct TrackedNote: Sendable {
  private let checkout: Document.Checkout
  private let ownID: Note.ID?
  let editorText: String

  var path: TreePath { checkout.path }

  init(at path: TreePath, in notebook: Notebook) throws {
    guard Note.isNote(path) else { throw ScrapError.notANote(path) }
    checkout = try notebook.document.checkOut(path)
    let text = NoteText(file: checkout.bytes, path: path, limits: try notebook.read(\.limits))
    ownID = text.ownID
    editorText = text.editorText
  }

  /// Whether the file is where it was, and as it was.
  func isUnchanged(in notebook: Notebook) throws -> Bool {
    try notebook.read { try $0.entry(at: path)?.content?.isEqual(to: FileContent(checkout.bytes)) == true }
  }

  /// The same note as it is now.
  func current(in notebook: Notebook) throws -> TrackedNote {
    if try isUnchanged(in: notebook) { return try TrackedNote(at: path, in: notebook) }
    try notebook.document.refresh()
    if let found = try pathByHistory(in: notebook.document), Note.isNote(found) {
      let note = try TrackedNote(at: found, in: notebook)
      // History takes a file that is made at a deleted one's path for the same file. A new id and a new text say no.
      if note.ownID == nil || note.ownID == ownID || note.editorText.isIdentical(to: editorText) { return note }
    }
    guard let found = try pathByID(in: notebook) else { throw ScrapError.draftLostItsNote(path) }
    return try TrackedNote(at: found, in: notebook)
  }

  /// Asks which file a check-in would change. One that would have to make a new file has lost its own.
  private func pathByHistory(in document: Document) throws -> TreePath? {
    let probe: Bytes = checkout.bytes + "\n\n\(UUID())\n".utf8
    var conflicts: [Conflict] = []
    let changes: [FileDifference] = try document.preview {
      conflicts = try document.checkIn(checkout, edited: probe, name: "Find \(path.stem)").conflicts
    }
    return changes.lazy.compactMap(\.oldPath).first ?? conflicts.first { $0.otherPath != nil }?.path
  }

  /// Finds a note that another program renamed and changed so much that history took it for a new one.
  private func pathByID(in notebook: Notebook) throws -> TreePath? {
    guard let ownID else { return nil }
    return try notebook.notes().first { $0.id == ownID }?.path
  }
}
