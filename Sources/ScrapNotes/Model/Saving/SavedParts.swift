/// What a value says of its note. Saving writes the differences between two of these.
struct SavedParts {
  /// The text that the value was read from, with the value's own changes to the body and the items.
  let body: Bytes
  var title: String = ""
  var tags: [String] = []
  var url: String?
  var isArchived: Bool = false
  var isPinned: Bool = false
}

extension SavedParts {
  init(of note: Note, body: ArraySlice<UInt8>) {
    self.init(
      body: Bytes(body), title: note.title, tags: note.tags, url: note.url, isArchived: note.isArchived,
      isPinned: note.isPinned)
  }
}
