/// What is known of the notes that a transaction has written, or has read from the past. The index has neither.
///
/// Every line of a script may ask, so each text is parsed only once.
final class UnstoredNotes {
  final class Note {
    let analysis: NoteAnalysis
    let keys: Set<String>
    fileprivate let file: FileEntry

    fileprivate init(_ analysis: NoteAnalysis, of file: FileEntry) {
      self.analysis = analysis
      self.file = file
      keys = analysis.keys
    }

    var entry: NoteIndex.Entry {
      NoteIndex.Entry(
        row: nil, summary: analysis.summary, bodyLength: analysis.bodyLength, properties: analysis.properties)
    }
  }

  private var known: [TreePath: Note] = [:]

  static func of(_ transaction: Transaction) -> UnstoredNotes {
    let notes: UnstoredNotes = transaction.memo as? UnstoredNotes ?? UnstoredNotes()
    transaction.memo = notes
    return notes
  }

  func note(at path: TreePath, in files: FileTree) throws -> Note? {
    guard let file = try files.entry(at: path), file.content != nil else { return nil }
    if let note = known[path], Self.isSurelySame(note.file, file) { return note }
    let analysis = NoteAnalysis(
      path: path, reading: Result { try files.bytes(at: path) }, modified: file.modified ?? Date(), limits: files.limits
    )
    known[path] = Note(analysis, of: file)
    return known[path]
  }

  /// Tells without reading.
  private static func isSurelySame(_ one: FileEntry, _ other: FileEntry) -> Bool {
    guard let first = one.content, let second = other.content, one.modified == other.modified else { return false }
    if let digest = first.knownDigest { return digest == second.knownDigest }
    return (first.source as? Bytes).map { $0 == second.source as? Bytes } ?? false
  }
}
