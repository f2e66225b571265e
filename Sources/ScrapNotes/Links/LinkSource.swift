/// A note or a canvas, with the links that it holds.
struct LinkSource {
  let path: TreePath
  /// The text in which the links' ranges lie.
  let bytes: Bytes
  let links: [WrittenLink]
  private let note: NoteText?

  static func canHoldLinks(_ path: TreePath) -> Bool { Note.isNote(path) || Board.isCanvas(path) }

  init(at path: TreePath, in files: FileTree) throws {
    let note: NoteText? = Board.isCanvas(path) ? nil : try files.noteText(at: path)
    self.init(path: path, note: note, bytes: try note?.bytes ?? files.bytes(at: path), limits: files.limits)
  }

  private init(path: TreePath, note: NoteText?, bytes: Bytes, limits: Limits) {
    self.path = path
    self.note = note
    self.bytes = bytes
    links = note.map { $0.links($0.outline()) } ?? Board.links(inCanvas: bytes, at: path, limits: limits)
  }

  var mentions: [LinkAddress] { note?.mentions ?? [] }

  func save(_ splices: [Splice], to files: inout FileTree) throws {
    guard !splices.isEmpty else { return }
    var text: NoteText? = note
    text?.apply(splices)
    let edited = LinkSource(path: path, note: text, bytes: text?.bytes ?? bytes.applying(splices), limits: files.limits)
    // A wiki link has no escapes, so a mark in a name may pair with another one anywhere in the text.
    let offsets = OffsetMap(splices)
    let starts: Set<Int> = Set(edited.links.map { offsets.original($0.range.lowerBound) })
    guard links.allSatisfy({ starts.contains($0.range.lowerBound) }) else {
      throw ScrapError.nameWouldEndLink(in: path)
    }
    if let text { try files.save(text) } else { try files.write(FileContent(edited.bytes), to: path) }
  }
}
