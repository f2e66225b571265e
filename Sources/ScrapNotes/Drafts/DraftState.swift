/// What a draft knows. Every change of it is quick, since the editor's thread waits for the same lock.
struct DraftState: Sendable {
  /// What the editor and the file last agreed on.
  struct Synced: Sendable {
    /// The note as it was last read or written.
    var note: TrackedNote
    /// The merge base of the editor's text and the note's.
    var base: String
  }

  /// A save or a refresh that is under way.
  struct Pending: Sendable {
    let ticket: UUID
    var synced: Synced
  }

  var text: String
  private(set) var synced: Synced
  private var pending: Pending?

  init(_ note: TrackedNote) {
    text = note.editorText
    synced = Synced(note: note, base: note.editorText)
  }

  mutating func resume(from base: String, typed: String) {
    synced.base = base
    text = typed
  }

  func pending(otherThan ticket: UUID) -> Pending? { pending?.ticket == ticket ? nil : pending }

  /// Holds the merge base still until the ticket is committed or abandoned, and returns the state to work from.
  mutating func begin(_ ticket: UUID) -> DraftState {
    pending = Pending(ticket: ticket, synced: synced)
    return self
  }

  mutating func propose(_ result: Synced, for ticket: UUID) { pending = Pending(ticket: ticket, synced: result) }

  mutating func commit(_ ticket: UUID) {
    if let pending, pending.ticket == ticket { synced = pending.synced }
    abandon(ticket)
  }

  mutating func abandon(_ ticket: UUID) { if pending?.ticket == ticket { pending = nil } }

  mutating func catchUp() -> [Notebook.Draft.Splice] {
    let stored: String = synced.note.editorText
    guard pending == nil, !stored.isIdentical(to: synced.base) else { return [] }
    let old: String = text
    text = DraftMerge(base: synced.base, stored: stored, typed: old).text
    synced.base = stored
    return Notebook.Draft.Splice.all(from: old, to: text)
  }
}
