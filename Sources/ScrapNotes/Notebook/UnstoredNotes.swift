/// What is known of the notes that a transaction has written, or has read from the past. The index has neither.
///
/// Every line of a script may ask, so each text is parsed only once.
final class UnstoredNotes {
  private var known: [TreePath: (file: FileEntry, note: KeyedAnalysis)] = [:]

  func note(at path: TreePath, in files: FileTree) throws -> KeyedAnalysis? {
    guard let file = try files.entry(at: path), file.content != nil else { return nil }
    if let last = known[path], Self.isSurelySame(last.file, file) { return last.note }
    let analysis = NoteAnalysis(
      path: path, reading: Result { try files.bytes(at: path) }, modified: file.modified ?? Date(), limits: files.limits
    )
    known[path] = (file, KeyedAnalysis(analysis))
    return known[path]?.note
  }

  /// Tells without reading.
  private static func isSurelySame(_ one: FileEntry, _ other: FileEntry) -> Bool {
    guard let first = one.content, let second = other.content, one.modified == other.modified else { return false }
    if let digest = first.knownDigest { return digest == second.knownDigest }
    return (first.source as? Bytes).map { $0 == second.source as? Bytes } ?? false
  }
}
