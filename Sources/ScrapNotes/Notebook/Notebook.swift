/// A document seen as notes, checklists and bookmarks.
///
/// ```swift
/// let notebook = try Notebook(at: "Trip.scrap")
/// var note = try notebook.note(named: "Packing")
/// note.checklist.items[0].isChecked = true
/// try notebook.perform(SaveNote(note))
/// try notebook.document.undo()
/// ```
///
/// Listings and searches first look for what other programs have changed, so they are never stale.
public struct Notebook: Sendable {
  /// The document, for undo, history and groups.
  public let document: Document
  private(set) var moment: Moment?

  /// The notes of a document that is open.
  public init(_ document: Document) { self.document = document }

  /// Opens the notebook at a path. If nothing is there, it makes an empty one.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if what is there is no document, and `unsupported` for another
  ///   type of document.
  public init(at path: String, options: Document.Options = Document.Options()) throws {
    self.init(try Document(at: path, type: Manifest.notebookType, options: options))
  }

  /// The same notebook, reading as it was at a moment. Commands still act on the present.
  public func at(_ moment: Moment) -> Notebook {
    var past: Notebook = self
    past.moment = moment
    return past
  }

  /// Performs a command as one step. One that follows links is faster here than on the document, which has no index.
  ///
  /// If a file that it makes would take over links to another, the step also respells those links, with a warning.
  ///
  /// - Throws: What the command throws.
  @discardableResult
  public func perform(_ command: some Command) throws -> Step? { try perform(command, coalescing: nil) }

  /// Performs a command as one step of a run, all of which one undo takes back. `Document` says when a run ends.
  ///
  /// - Throws: What the command throws.
  @discardableResult
  public func perform(_ command: some Command, coalescing key: String?) throws -> Step? {
    try document.withTransaction { try perform(command, coalescing: key, in: $0).step }
  }

  package func perform(_ command: some Command, coalescing key: String? = nil, in transaction: Transaction) throws
    -> Performed
  {
    try LinkKeeper(transaction: transaction).perform(command, coalescing: key)
  }

  /// The notes that meet a query, archived ones included, in order of path.
  public func notes(matching query: Query = Query()) throws -> [NoteSummary] {
    try withCatalog { try $0.notes(matching: query) }.sorted(byKey: \.path)
  }

  /// The notes that meet a query, best first, each with a snippet.
  public func search(_ query: Query) throws -> [SearchResult] { try search(query, enough: .max).results }

  /// The same among some of the matches, if there are more than `enough`: likely titles, and the latest notes.
  package func search(_ query: Query, enough: Int) throws -> (results: [SearchResult], isComplete: Bool) {
    try withCatalog { try $0.search(query, enough: enough) }
  }

  /// The note with a path, a file name, a title, an alias, or an id of which eight characters are enough.
  ///
  /// Case and Unicode composition are ignored if nothing matches exactly. At an earlier moment, a note is also found
  /// by the name that it has now.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no note has the name, and `ambiguous` if several do.
  public func note(named name: String) throws -> Note { try find { try $0.note(at: $0.path(named: name)) } }

  /// The note at exactly this path, as a listing, a link or a step gives it.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if none is there.
  public func note(at path: TreePath) throws -> Note { try find { try $0.note(at: path) } }

  /// The path of the note that a name means, by the rules of ``note(named:)``.
  ///
  /// - Throws: As ``note(named:)`` does.
  public func path(ofNoteNamed name: String) throws -> TreePath { try find { try $0.path(named: name) } }

  /// The note with an id. An id that was derived from a path still works after a rename that history knows.
  public func note(_ id: Note.ID) throws -> Note { try note(named: id.description) }

  /// Every tag in use, in order, with the number of notes that have it. Spellings that differ only in case are one tag.
  public func tags() throws -> [TagUsage] {
    Dictionary(grouping: try notes().flatMap(\.tags), by: Folding.key).sorted { $0.key < $1.key }.map {
      TagUsage(name: $0.value[0], count: $0.value.count)
    }
  }

  /// The links in a note, in order.
  public func links(in note: TreePath) throws -> [Link] {
    try withCatalog { catalog in
      let resolver = try LinkResolver(in: catalog.files, names: catalog.names())
      return try Link.all(in: note, of: catalog.files, resolver: resolver).map { link in
        link.target.map(catalog.admits) == false ? link.dangling : link
      }
    }
  }

  /// Each link that leads to a note or an attachment, with the note or canvas that holds it.
  public func backlinks(to file: TreePath) throws -> [Backlink] { try backlinks(toAny: [file]) }

  package func backlinks(toAny files: Set<TreePath>) throws -> [Backlink] {
    try withCatalog { catalog in
      let names: [NoteName] = try catalog.names()
      let targets: [TreePath] = files + names.filter { files.contains($0.note) }.map { TreePath($0.key) }
      let canvases: [TreePath] = try catalog.boards().filter {
        try Board.isCanvas($0) && catalog.files.entry(at: $0) != nil
      }
      let sources: [TreePath] = try catalog.notes(linkingTo: targets.map(Link.key(for:))) + canvases.sorted()
      guard !sources.isEmpty else { return [] }
      let resolver = try LinkResolver(in: catalog.files, names: names)
      return try sources.flatMap { note -> [Backlink] in
        do {
          let links: [Link] = try Link.all(in: note, of: catalog.files, resolver: resolver)
          return links.filter { $0.target.map(files.contains) == true }.map { Backlink(note: note, link: $0) }
        } catch let error as ScrapError where error.mayBeOneNotesFault {
          catalog.transaction.warn(error.description)
          return []
        }
      }
    }
  }

  /// For each address, the bookmark that has it or else one that was redirected to it.
  package func bookmarks(of urls: [String]) throws -> [NoteSummary?] {
    try withCatalog { catalog in
      try urls.map { url in
        let found: [NoteSummary] = try catalog.notes(withKey: NoteKey.address(url)).sorted { $0.path < $1.path }
        return found.first { $0.url.map(Bookmark.key) == Bookmark.key(for: url) } ?? found.first
      }
    }
  }

  /// Runs `body` on the files, as they are or as they were.
  package func read<Value>(_ body: (FileTree) throws -> Value) throws -> Value { try find { try body($0.files()) } }

  /// A file's bytes, as they are or as they were.
  package func bytes(at path: TreePath) throws -> Bytes { try find { try $0.files(only: path).bytes(at: path) } }

  /// Runs `body` with the document locked, at the moment that this reads at.
  package func find<Value>(_ body: (NoteFinder) throws -> Value) throws -> Value {
    try document.withTransaction { try body(NoteFinder(in: $0, at: moment)) }
  }

  private func withCatalog<Value>(_ body: (Catalog) throws -> Value) throws -> Value {
    try find { try body($0.catalog()) }
  }
}
