/// What the notes of a Takeout look for in other sources. Google cuts a large one into archives at any file.
struct Takeout: Sendable {
  /// A note whose attachments have not all been looked for yet.
  struct Entry: Sendable {
    var note: ImportedNote
    /// What messages call it.
    var name: String
    /// Each attachment by the name that the note has for it, with its file if that has been found.
    var files: [(reference: String, file: PlacedEntry?)]
  }

  var waiting: [Entry] = []
  /// The names of files that belong to a note or repeat it, in whichever source they lie.
  var claimedNames: Set<String> = []
}
