/// What a note can be looked up by. A letter keeps the kinds apart in one table.
enum NoteKey {
  static func name(_ text: String) -> String { "n" + Folding.key(text) }
  static func alias(_ text: String) -> String { "s" + Folding.key(text) }
  static func other(_ name: NoteName) -> String { (name.isAlias ? "s" : "t") + name.key }
  static func id(_ text: String) -> String { "i" + text.lowercased() }
  static func link(_ key: String) -> String { "l" + key }
  static func address(_ url: String) -> String { "a" + Bookmark.key(for: url) }
}

/// What an index keeps of a note, with what it can be looked up by.
final class KeyedAnalysis: Sendable {
  let analysis: NoteAnalysis
  let keys: Set<String>

  init(_ analysis: NoteAnalysis) {
    self.analysis = analysis
    keys = analysis.keys
  }

  var entry: NoteIndex.Entry {
    NoteIndex.Entry(
      row: nil, summary: analysis.summary, bodyLength: analysis.bodyLength, properties: analysis.properties)
  }
}

extension NoteAnalysis {
  /// A note that cannot be read is still listed, by its file name.
  init(path: TreePath, reading: Result<Bytes, any Error>, modified: Date, limits: Limits) {
    self.init(path: path, bytes: (try? reading.get()) ?? [], modified: modified, limits: limits)
    if case .failure(let error) = reading { problem = "\(error)" }
  }

  var names: [NoteName] { NoteName.all(of: summary.path, title: summary.title, aliases: aliases) }

  fileprivate var keys: Set<String> {
    let ids: [Note.ID] = hasOwnID ? [summary.id, Note.ID(derivedFrom: summary.path)] : [summary.id]
    return Set(
      [summary.title, summary.path.stem].map(NoteKey.name) + ids.map { NoteKey.id($0.description) }
        + linkKeys.map(NoteKey.link) + urls.map(NoteKey.address) + names.map(NoteKey.other))
  }
}
