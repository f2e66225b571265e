/// A note as it was at one point of history, from which it can be found again under any later name.
struct TrackedNote: Sendable {
  private let checkout: Document.Checkout
  private let ownID: Note.ID?
  let head: String
  let editorText: String

  var path: TreePath { checkout.path }
  var position: Position { checkout.position }

  init(at path: TreePath, in notebook: Notebook) throws {
    guard Note.isNote(path) else { throw ScrapError.notANote(path) }
    checkout = try notebook.document.checkOut(path)
    let text = NoteText(file: checkout.bytes, path: path, limits: try notebook.read(\.limits))
    ownID = text.ownID
    head = text.head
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
    if let found = try notebook.document.currentPath(of: checkout), Note.isNote(found) {
      let note = try TrackedNote(at: found, in: notebook)
      // A file that was replaced between two looks is one file to history. A new id and a new text say that it is not.
      if note.ownID == nil || note.ownID == ownID || note.editorText.isIdentical(to: editorText) { return note }
    }
    guard let found = try pathByID(in: notebook) else { throw ScrapError.draftLostItsNote(path) }
    return try TrackedNote(at: found, in: notebook)
  }

  /// Finds a note that another program renamed and changed so much that history took it for a new one.
  private func pathByID(in notebook: Notebook) throws -> TreePath? {
    guard let ownID else { return nil }
    return try notebook.notes().first { $0.id == ownID }?.path
  }
}
