/// The notes of a document, and those about to join it, by all that an import may know them by.
struct KnownNotes {
  struct Entry {
    var path: TreePath
    var modified: Date
  }

  private var byID: [Note.ID: Entry] = [:]
  private var byURL: [String: Entry] = [:]
  private var byOriginal: [String: Entry] = [:]
  /// The notes with each title, both in their folder and, under `nil`, anywhere.
  private var byTitle: [TreePath?: [String: [TreePath]]] = [:]
  private var byOrigin: [TreePath: TreePath] = [:]
  private var arrivals: [Note.ID: TreePath] = [:]

  init() {}

  /// Reads every note once. One that cannot be read matches nothing.
  init(in files: FileTree, withOriginals: Bool, options: FileOptions) throws {
    let all: [PlacedEntry] = try files.walk { !$0.path.isHidden && $0.path != .attachments }
    for (index, file) in all.enumerated() {
      try options.report("Comparing", index, of: all.count)
      guard let text = try? files.noteText(at: file.path) else { continue }
      let note = Note(text, modified: file.entry.modified ?? Date())
      let entry = Entry(path: note.path, modified: note.modified)
      if let id = text.uniqueID { byID[id] = entry }
      if let url = note.url { byURL[Bookmark.key(for: url)] = Entry(path: note.path, modified: .distantFuture) }
      if withOriginals { byOriginal[text.original.description] = Entry(path: note.path, modified: .distantFuture) }
      add(title: note.title, at: note.path)
    }
  }

  /// The note with an id that was in the document before the import.
  func match(id: Note.ID?) -> Entry? { id.flatMap { byID[$0] } }

  /// The note that was in the document before the import: the one exported, or one with the id or else the address.
  func match(_ note: ImportedNote) -> Entry? {
    note.original.flatMap { byOriginal[$0] } ?? match(id: note.draft.id)
      ?? note.draft.url.flatMap { note.isBookmark ? byURL[Bookmark.key(for: $0)] : nil }
  }

  mutating func add(title: String, at path: TreePath) {
    for scope in [path.parent, nil] { byTitle[scope, default: [:]][title, default: []].append(path) }
  }

  /// Lets the links of other imported notes find one.
  mutating func add(_ note: ImportedNote, at path: TreePath) {
    if let origin = note.origin { byOrigin[origin] = path }
    if let id = note.draft.id { arrivals[id] = path }
  }

  func path(of id: Note.ID) -> TreePath? { arrivals[id] ?? byID[id]?.path }

  func path(ofOrigin origin: TreePath) -> TreePath? { byOrigin[origin] }

  /// The only note with a title in the folder of `neighbour`, or else the only one anywhere.
  func path(ofTitle title: String, near neighbour: TreePath) -> TreePath? {
    [neighbour.parent, nil].lazy.compactMap { byTitle[$0]?[title] }.first { $0.count == 1 }?.first
  }
}
