/// A note or a canvas, with the links that it holds.
struct LinkSource {
  let path: TreePath
  /// The text in which the links' ranges lie.
  let bytes: Bytes
  let links: [WrittenLink]
  private let note: NoteText?

  static func canHoldLinks(_ path: TreePath) -> Bool { Note.isNote(path) || Board.isCanvas(path) }

  init(at path: TreePath, in files: FileTree) throws {
    self.path = path
    note = Board.isCanvas(path) ? nil : try files.noteText(at: path)
    bytes = try note?.bytes ?? files.bytes(at: path)
    links = note.map { $0.links($0.outline()) } ?? Board.links(inCanvas: bytes, at: path, limits: files.limits)
  }

  var mentions: [LinkAddress] { note?.mentions ?? [] }

  func save(_ splices: [Splice], to files: inout FileTree) throws {
    guard !splices.isEmpty else { return }
    guard var text = note else { return try files.write(FileContent(bytes.applying(splices)), to: path) }
    text.apply(splices)
    try files.save(text)
  }
}
