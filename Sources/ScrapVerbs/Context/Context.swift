/// What one client's verbs run in: its document, its open note, its last listing, and the way to reach it.
///
/// ```swift
/// let context = Context(client: client)
/// try context.share(document)
/// let result: any VerbResult = try context.run(verb, Input(json: request, for: verb))
/// ```
///
/// A context serves one thread at a time. Several may share a document.
package final class Context {
  /// What one verb leaves for the next.
  package struct State {
    package var openNote: TreePath?
    /// The notes of the last listing, by their numbers less one.
    var listing: [TreePath] = []
    /// The steps that the two above have followed already, and that the inbox has yet to deliver.
    var followed: Set<Step.ID> = []
    /// For each note, the last text that was merged into it. History has only what came of the merge.
    var unmergedFiles: [TreePath: Bytes] = [:]
  }

  package let client: any Client
  /// How documents are opened, and files read and written.
  package var options: Document.Options
  /// Who makes this context's steps, if anybody is named.
  package var author: String?
  /// Whether a listing of history also says what its steps changed, which costs reading their texts.
  package var wantsSummaries: Bool = true
  /// A search may stop once it has this many matches, for a client that searches at every key.
  package var enoughMatches: Int = .max
  package var state = State()
  private(set) var opened: Notebook?
  /// The moment that the running verb reads at.
  var moment: Moment?
  private var inbox: StepInbox?
  /// Who this context is to a document that it shares.
  private(set) var groupOwner: GroupOwner?

  package init(client: any Client, options: Document.Options = Document.Options(), author: String? = nil) {
    self.client = client
    self.options = options
    self.author = author
  }

  /// The open notebook, as it is or as `--at` asks for it.
  package var notebook: Notebook {
    get throws {
      guard let opened else { throw UsageError("no document is open") }
      return moment.map(opened.at) ?? opened
    }
  }

  package var document: Document { get throws { try notebook.document } }

  package func open(_ document: Document) {
    opened = Notebook(document)
    inbox = nil
    groupOwner = nil
  }

  package func open(_ path: String) throws { open(try document(at: path)) }

  /// Opens a document that other contexts use too. The open note and the listing follow the notes that they move.
  package func share(_ document: Document) throws {
    open(document)
    inbox = try StepInbox(observing: document)
    groupOwner = .named(.random(byteCount: 8))
  }

  func document(at path: String) throws -> Document {
    try Document(unopenedAt: documentPath(for: path), options: options)
  }

  /// From this look at a new document on, edits by other programs are recorded with the text that they replaced.
  func takeFirstLook(at path: String, copyingAttachments: Bool = true, knowing written: [TreePath: FileContent] = [:])
    throws
  {
    var options: Document.Options = options
    options.copiesAttachments = copyingAttachments
    options.justWritten = written
    if options.cacheFolder != nil { try Document(unopenedAt: path, options: options).takeFirstLook() }
  }

  package func pointOutConflictCopies() throws {
    for copy in try document.conflictCopies() {
      client.warnOnce("\(copy) is a sync tool's conflict copy; \"resolve\" merges it")
    }
  }

  /// Keeps the open note and the listing with their notes, wherever a step moved those.
  package func follow(_ step: Step) {
    didFollow(step)
    follow(step.changes.map { ($0.before?.path, $0.after?.path) })
  }

  /// Follows a command's edits, which have no step while a group is open.
  func follow(_ edits: [FileEdit], of step: Step?) {
    step.map(didFollow)
    follow(edits.map { ($0.before?.path, $0.after?.path) })
  }

  /// Follows the steps that others have made in a shared document.
  func catchUp() {
    for step in inbox?.take() ?? [] {
      if !state.followed.contains(step.id) { follow(step) }
      state.followed.remove(step.id)
    }
  }

  private func didFollow(_ step: Step) { if inbox != nil { state.followed.insert(step.id) } }

  private func follow(_ moves: [(from: TreePath?, to: TreePath?)]) {
    var destinations: [TreePath: TreePath] = [:]
    for case (let from?, let to?) in moves where from != to { destinations[from] = to }
    guard !destinations.isEmpty else { return }
    state.openNote = state.openNote.map { destinations[$0] ?? $0 }
    state.listing = state.listing.map { destinations[$0] ?? $0 }
  }
}
