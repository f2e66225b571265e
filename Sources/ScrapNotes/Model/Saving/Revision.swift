/// The text that a value was read from, against which saving works out what was changed.
///
/// Only the digest is encoded. That is enough for a decoded value to be saved while its file is still the same.
struct Revision: Codable, Hashable, Sendable {
  private let digest: Digest
  private var text: Bytes?
  var trail: SaveTrail = SaveTrail()

  init(of note: NoteText) {
    digest = Digest(of: note.bytes)
    text = note.bytes
  }
  init(from decoder: any Decoder) throws { digest = try Digest(from: decoder) }

  /// The same revision, for a value that is changed and saved apart from this one's.
  var withOwnTrail: Revision {
    var revision: Revision = self
    revision.trail = SaveTrail()
    return revision
  }

  func encode(to encoder: any Encoder) throws { try digest.encode(to: encoder) }
  func hash(into hasher: inout Hasher) { hasher.combine(digest) }
  static func == (left: Revision, right: Revision) -> Bool { left.digest == right.digest }

  /// The note as it was, given the note as it is.
  func base(of current: NoteText) throws -> NoteText {
    if text.map({ $0 == current.bytes }) ?? (Digest(of: current.bytes) == digest) { return current }
    guard let text else { throw ScrapError.changedSinceRead("text", of: current.path) }
    var base: NoteText = current
    base.apply([Splice(current.bytes.indices, with: text)])
    // Another note has taken the path.
    if let id = base.ownID, id != current.ownID { throw ScrapError.changedSinceRead("id", of: current.path) }
    return base
  }
}
