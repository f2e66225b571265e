extension Verb {
  static let edit = Verb(
    "edit", .noteName, summary: "Edit a note in $VISUAL or $EDITOR.",
    details:
      "Each save in the editor is a step, and one `undo` takes them all back. What others change meanwhile is merged in. Where the two really clash, both texts are kept.",
    options: [.note], example: "Packing", effect: .writes, waits: true
  ) { input, context in
    let document: Document = try context.document
    let checkout: Document.Checkout = try document.batch { try document.checkOut(context.note(input)) }
    var session = EditingSession(of: checkout, in: document)
    let watcher: Document.Watcher? = input[.dryRun] ? nil : try? document.watch()
    defer { try? watcher?.stop() }
    var isAccepted: Bool = false
    do {
      return try context.client.edit(checkout.bytes, of: checkout.path) { draft in
        if !input[.dryRun] { try session.save(draft) }
      } save: { edited in
        isAccepted = true
        return try context.change(input) {
          var last: EditingSession = session
          try last.save(edited)
          return last.result
        }
      }
    } catch  where !isAccepted {
      // Leaving the editor with an error drops the edit, though history keeps what was saved on the way.
      try session.save(checkout.bytes)
      throw error
    }
  }
}

/// The saves of one visit to an editor, each merged with what happened to the note since the one before.
private struct EditingSession {
  private let document: Document
  private let name: String
  private let key: String = .random(byteCount: 8)
  private var checkout: Document.Checkout
  /// The last step, with the conflicts of all.
  private(set) var result: ChangeResult

  init(of checkout: Document.Checkout, in document: Document) {
    self.document = document
    self.checkout = checkout
    name = "Edit \(checkout.path.stem)"
    result = ChangeResult(step: nil, name: name)
  }

  mutating func save(_ edited: Bytes) throws {
    guard edited != checkout.bytes else { return }
    let merge: MergeResult = try document.checkIn(checkout, edited: edited, name: name, coalescing: key)
    checkout = checkout.continued(with: edited, savedBy: merge)
    let conflicts: [ConflictRecord] = (result.conflicts ?? []) + merge.conflicts.map(ConflictRecord.init)
    if !merge.edits.isEmpty { result = ChangeResult(merge: merge, name: name, edits: merge.edits) }
    result.conflicts = conflicts
  }
}
