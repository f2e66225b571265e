/// A document while it is locked. Steps gather here, and all reach the disk together when it ends.
package final class Session {
  /// All that changes during a session, apart from the cache.
  struct State {
    /// The user's files with every recorded step applied.
    var saved: FileTree
    var history: StoredHistory
    /// The records and texts of the piece that this session will write.
    var builder: PieceBuilder = PieceBuilder()
    var records: [Record] = []
    /// Open groups, outermost first, each laid over the one before.
    var groups: [(name: String, files: FileTree)] = []
    /// Whether anything was asked to be saved, as opposed to merely noticed.
    var mustSave: Bool = false
    /// Whether nothing at all is to be written, because the document is only being looked at.
    var isDiscarded: Bool = false
    var hasNoticedAll: Bool = false
    /// The paths that have been looked at. The session's own steps may since have left history ahead of the disk there.
    var noticedPaths: Set<TreePath> = []
    /// Whether the cache holds something that has been forgotten.
    var mustWipeCache: Bool = false
  }

  package let database: Database
  package let manifest: Manifest
  package let options: Document.Options
  let name: String
  let store: any LockedStore
  let cache: Cache
  let index: StepIndex
  let seen: SeenFiles
  let watch: Watch?
  var state: State
  /// What the latest command changed, which in an open group no step tells.
  package internal(set) var latestEdits: [FileEdit] = []

  init(store: any LockedStore, name: String, cache: Cache, watch: Watch?, options: Document.Options) throws {
    let saved: FileTree = FileTree(over: UserFiles(source: store.source), limits: options.files.limits)
    manifest = try Manifest(in: saved, name: name)
    database = try cache.begin(for: manifest.id)
    (self.store, self.name, self.watch, self.options) = (store, name, watch, options)
    self.cache = cache
    (index, seen) = (StepIndex(database: database), SeenFiles(database: database))
    state = State(saved: saved, history: StoredHistory(source: store.source, index: index, options: options.files))
  }

  /// The user's files as they stand, open groups included.
  package var files: FileTree { state.groups.last?.files ?? state.saved }

  package var limits: Limits { options.files.limits }

  package func warn(_ message: String) { options.onWarning?(message) }

  /// Whether a session that ends in this error is run again from its start, so that its body must let it through.
  package static func isWorthRetrying(_ error: any Error) -> Bool {
    error is CacheError || (error as? ScrapError)?.code == .changedMeanwhile
  }

  /// Takes in what other copies have sent since the last session.
  func catchUp() throws {
    let news: StoredHistory.News = try state.history.refresh()
    for problem in news.problems { warn("\(problem); its steps are left out") }
    if news.needsPurge { try purge() }
  }

  /// Runs `body`, and takes back all that it did if it throws.
  func atomically<Result>(_ body: () throws -> Result) throws -> Result {
    let before: State = state
    do {
      return try database.atomically(body)
    } catch {
      state = before
      watch?.reset()
      throw error
    }
  }

  /// Saves the files and their steps as one, and only then the cache. Returns whether the cache took them in.
  func commit() throws -> Bool {
    guard !state.isDiscarded || state.mustSave else { return false }
    let hasNews: Bool = !state.records.isEmpty
    try seal()
    if hasNews { try state.history.bundle() }
    let edits: [FileEdit] = try state.saved.edits()
    try remember(edits)
    do {
      if case let all = edits + (try state.history.files.edits()), !all.isEmpty { try store.save(all) }
    } catch let error as ScrapError where !state.mustSave && error.code == .system {
      // A document that cannot be written can still be read. What was noticed will be noticed again.
      return false
    }
    return (try? cache.commit(database, hasSeenChanged: seen.hasChanged, dropsIndex: state.mustWipeCache)) != nil
  }

  /// Turns the records so far into a piece.
  func seal() throws {
    guard !state.records.isEmpty else { return }
    try state.history.write(state.builder, records: state.records)
    (state.builder, state.records) = (PieceBuilder(), [])
  }

  /// Applies every tombstone. Outside edits are recorded first, so that the files as last seen hold no deleted text.
  func purge() throws {
    try noticeAll()
    try seal()
    try state.history.rewrite(Censor(state.history.tombstones()).apply(to:))
    state.mustWipeCache = true
  }

  /// Notes this session's own edits as seen, so that they are not taken for another program's.
  private func remember(_ edits: [FileEdit]) throws {
    for before in edits.compactMap(\.before) where !before.entry.isFolder { try seen.remove(before.path) }
    for after in edits.compactMap(\.after) where !after.entry.isFolder && !after.path.isHidden {
      try seen.remove(after.path)
      try seen.add(FileVersion(after), text: after.text(), stamp: nil)
    }
  }
}
