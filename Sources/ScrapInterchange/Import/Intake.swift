/// All that has been read from the sources of one import.
struct Intake: Sendable {
  /// A file that is taken as it is.
  struct Copy: Sendable {
    var file: PlacedEntry
    /// The id of a note that has a unique one.
    var id: Note.ID?
  }

  /// An error that ends the whole import, where others cost only one note.
  struct Interruption: Error {
    var cause: any Error
  }

  let options: FileOptions
  private let textEncoding: String?
  private(set) var notes: [ImportedNote] = []
  private(set) var copies: [Copy] = []
  private(set) var leftOut: [Remark] = []
  private(set) var guessed: [Remark] = []
  /// The way out of the first failure that has one.
  private(set) var remedy: Remedy?
  /// How many notes have been read, repeated ones included.
  private(set) var noteCount: Int = 0
  /// Files of the current tree that belong to a note which has been read.
  var claimed: Set<TreePath> = []
  /// For each source, the files that no note in it claimed.
  var leftovers: [Leftovers] = []
  var takeout: Takeout = Takeout()
  var spool: Spool = Spool()
  /// The index in `notes` of each id.
  private var indices: [Note.ID: Int] = [:]
  /// The titles and descriptions that each bookmark has already, as plain text.
  private(set) var bookmarkTexts: [Note.ID: Set<String>] = [:]
  /// The id of each bookmark, by the key of its address.
  private var bookmarkIDs: [String: Note.ID] = [:]
  private var dropped: Set<Remark> = []
  private var occurrences: [Note.ID: Int] = [:]

  init(options: FileOptions, textEncoding: String?) {
    self.options = options
    self.textEncoding = textEncoding
  }

  var limits: Limits { options.limits }

  /// Grows with each note that is read and each remark, and so tells whether something gave neither.
  var yield: Int { noteCount + takeout.waiting.count + leftOut.count }

  mutating func startSource() { occurrences = [:] }

  /// An id for a note that has none, which is the same whenever the source is read. Identical notes get different ones.
  mutating func id(from parts: String...) -> Note.ID {
    let first = Note.ID(hashing: parts.joined(separator: "\0"))
    let earlier: Int = occurrences[first, default: 0]
    occurrences[first] = earlier + 1
    return earlier == 0 ? first : Note.ID(hashing: "\(first) \(earlier)")
  }

  /// Adds a note. One that has the id of another is dropped if it is the same, and else gets a new id.
  mutating func add(_ note: ImportedNote) {
    var note: ImportedNote = note
    noteCount += 1
    while let id = note.draft.id, let twin = indices[id].map({ notes[$0].draft }) {
      if twin.title == note.draft.title && twin.body == note.draft.body { return }
      note.draft.id = Note.ID(hashing: "\(id)\0\(note.draft.title)\0\(note.draft.body)")
    }
    if let id = note.draft.id { indices[id] = notes.count }
    notes.append(note)
  }

  /// Adds a bookmark, or joins it with an earlier one of the same address. The draft's body is plain text.
  mutating func add(bookmark draft: NoteDraft, url: String, folders: [String]) {
    var draft: NoteDraft = draft
    let key: String = Bookmark.key(for: url)
    let id: Note.ID = bookmarkIDs[key] ?? Note.ID(bookmark: url)
    bookmarkIDs[key] = id
    let title: String = draft.title.singleSpaced
    let standIn: String = NewBookmark.title(for: url)
    let texts: [String] = [title == url ? "" : title, draft.body].filter {
      !$0.isEmpty && bookmarkTexts[id, default: []].insert($0).inserted
    }
    draft.id = id
    draft.url = url
    draft.title = title.nonEmpty ?? standIn
    draft.body = PlainText.markdown(draft.body, tags: draft.tags)
    guard let index = indices[id] else { return add(ImportedNote(draft, folders: folders)) }
    noteCount += 1
    notes[index].draft.tags += draft.tags
    notes[index].draft.flags += draft.flags
    for (key, value) in draft.extra {
      guard let first = notes[index].draft.extra.first(where: { $0.key == key }) else {
        notes[index].draft.extra.append((key, value))
        continue
      }
      if first.value != value { drop(["the second \(key), \"\(value)\","], of: notes[index].name) }
    }
    if !folders.isEmpty && folders != notes[index].folders {
      leaveOut(notes[index].name, because: Cause.otherFolder(folders))
    }
    notes[index].draft.created = [notes[index].draft.created, draft.created].compactMap(\.self).min()
    if draft.isPinned { notes[index].draft.isPinned = true }
    if !draft.isArchived { notes[index].draft.isArchived = false }
    for text in texts {
      if text == title && [notes[index].draft.url, standIn].contains(notes[index].draft.title) {
        notes[index].draft.title = title
        notes[index].fileName = PortableName.stem(for: title) + ".md"
      } else {
        notes[index].draft.body +=
          (notes[index].draft.body.isEmpty ? "" : "\n\n") + PlainText.markdown(text, tags: draft.tags)
      }
    }
  }

  /// Takes a file or link as it is.
  mutating func copy(_ entry: FileEntry, to path: TreePath) throws {
    var copy = Copy(file: PlacedEntry(path, FileEntry(entry.kind, modified: entry.modified)))
    if let content = try entry.content?.verified() {
      copy.file.entry.kind = .file(content)
      if Note.isNote(path) {
        noteCount += 1
        if content.size <= limits.textSize {
          copy.id = NoteText(file: try content.bytes(), path: path, limits: limits).uniqueID
        }
      }
    }
    copies.append(copy)
  }

  mutating func leaveOut(_ name: String, because cause: String) { leftOut.append(.init(name: name, cause: cause)) }

  /// Reports parts of a note or a file that have no place in the document, each once.
  mutating func drop(_ parts: some Sequence<String>, of name: String) {
    leftOut += parts.sorted().map { Remark(name: name, cause: Cause.dropped($0)) }.filter {
      dropped.insert($0).inserted
    }
  }

  /// Runs the reading of one note or file. If that fails, it is left out and the import goes on.
  mutating func attempt(_ name: String, _ body: (inout Intake) throws -> Void) throws {
    do { try body(&self) } catch let error as ScrapError {
      leaveOut(name, because: error.description)
      remedy = remedy ?? error.remedy
    }
  }

  /// Text from a file, with one remark for the file if its encoding had to be guessed.
  mutating func decode(_ bytes: Bytes, declared: String? = nil, from name: String) -> String {
    let (text, isGuess): (String, Bool) = Charset.decode(bytes, declared: declared, fallback: textEncoding)
    if isGuess && guessed.last?.name != name { guessed.append(Remark(name: name, cause: Cause.guessedEncoding)) }
    return text
  }

  /// A date, with a remark if there is text that is none. Exports write 0 for a date that they do not know.
  mutating func date(_ text: String?, of name: String, reader: DateReader = DateReader()) -> Date? {
    guard let text, Double(text) ?? 1 > 0 else { return nil }
    let date: Date? = reader.date(text)
    if date == nil { leaveOut(name, because: Cause.unreadableDate(text)) }
    return date
  }

  /// The files of an archive, or `nil` if the path is none.
  func archive(at path: String) throws -> FileTree? {
    var reading: FileOptions = options
    reading.onProgress = { [options] progress in
      do { try options.onProgress?(progress) } catch { throw Interruption(cause: error) }
    }
    return try ForeignArchive.open(path, options: reading)
  }

  func report(_ completed: Int, of total: Int) throws {
    do { try options.report("Reading", completed, of: total) } catch { throw Interruption(cause: error) }
  }
}

extension FileContent {
  /// The same content, read once, so that damage shows now and not when the whole step is saved.
  func verified() throws -> FileContent {
    var content: FileContent = self
    content.knownDigest = try digest()
    return content
  }
}
