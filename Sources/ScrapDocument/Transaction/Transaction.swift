/// A document while it is locked. Steps gather here, and all reach the disk together when it ends.
///
/// It has three parts, each of which uses only those before it: the ``Workspace`` holds the user's files, the
/// ``Recorder`` writes history, and the ``Scanner`` finds what other programs did. All else is an ``Operation``.
package final class Transaction {
  package let database: Database
  package let manifest: Manifest
  package let options: Document.Options
  let name: String
  let store: any LockedStore
  let workspace: Workspace
  package let recorder: Recorder
  package let scanner: Scanner
  let cache: Cache
  private var memos: [ObjectIdentifier: AnyObject] = [:]

  init(store: any LockedStore, name: String, cache: Cache, tracker: ChangeTracker?, options: Document.Options) throws {
    let saved = FileTree(over: UserFiles(source: store.source), limits: options.files.limits)
    manifest = try Manifest(in: saved, name: name)
    database = try cache.begin(for: manifest.id)
    self.store = store
    self.name = name
    self.cache = cache
    self.options = options
    workspace = Workspace(saved: saved)
    let history = StoredHistory(source: store.source, index: StepIndex(database: database), options: options.files)
    recorder = Recorder(history: history, workspace: workspace)
    scanner = Scanner(
      source: store.source, recorder: recorder, workspace: workspace, tracker: tracker, cache: cache, options: options)
  }

  /// The user's files as they stand, open groups included.
  package var files: FileTree { workspace.files }
  /// The files as they stand, or as they were at a moment: all of them, or at least the one at a path.
  package func files(at moment: Moment?, only path: TreePath? = nil) throws -> FileTree {
    try moment.map { try restoring.files(at: $0, only: path) } ?? files
  }
  package var limits: Limits { options.files.limits }
  var index: StepIndex { recorder.index }

  /// The one object of a type in which a module above keeps what it has worked out, until the transaction ends.
  package func memo<Memo: AnyObject>(_ make: () -> Memo) -> Memo {
    let memo: Memo = memos[ObjectIdentifier(Memo.self)] as? Memo ?? make()
    memos[ObjectIdentifier(Memo.self)] = memo
    return memo
  }

  package func warn(_ message: String) { options.onWarning?(message) }

  /// Whether a transaction that ends in this error is run again from its start, so that its body must let it through.
  package static func isWorthRetrying(_ error: any Error) -> Bool {
    error is CacheError || (error as? ScrapError)?.code == .changedMeanwhile
  }

  /// Takes in what other copies have sent since the last transaction.
  func catchUp() throws {
    let news: StoredHistory.News = try recorder.history.refresh()
    for problem in news.problems { warn("\(problem); its steps are left out") }
    if news.needsPurge { try purge() }
    for hasty in try index.hastyMerges(involving: news.steps) {
      guard let merge = try index.step(hasty.merge), let missed = try index.step(hasty.missed) else { continue }
      warn(
        "\(merge.title) was made before \(missed.title) had arrived, so check that \(hasty.path) merged as you meant")
    }
  }

  /// Runs `body`, and takes back all that it did if it throws.
  func atomically<Result>(_ body: () throws -> Result) throws -> Result {
    let files: Workspace.State = workspace.state
    do { return try scanner.atomically(body) } catch {
      workspace.state = files
      throw error
    }
  }

  /// Saves the files and their steps as one, and only then the cache. Returns whether the cache took them in.
  func commit() throws -> Bool {
    try recorder.finish()
    let edits: [FileEdit] = try workspace.saved.edits()
    try scanner.remember(edits)
    let staleCopies: [String] = try copyAttachments()
    do {
      if case let all = edits + (try recorder.history.files.edits()), !all.isEmpty { try store.save(all) }
    } catch let error as ScrapError where !recorder.mustSave && error.code == .system {
      // A document that cannot be written can still be read. What was noticed will be noticed again.
      return false
    }
    for copy in staleCopies where (try? Disk.removeAll(copy)) == nil && recorder.hasForgotten {
      warn("\(copy) may still hold what was forgotten, and cannot be removed; delete it yourself")
    }
    let hasSeenChanged: Bool = scanner.seen.hasChanged
    return (try? cache.commit(database, hasSeenChanged: hasSeenChanged, dropsIndex: recorder.hasForgotten)) != nil
  }

  /// Brings the cache's copies in line with the attachments, and returns the files that may go once this is saved.
  private func copyAttachments() throws -> [String] {
    guard let copies = cache.attachmentCopies, options.copiesAttachments,
      scanner.seen.hasAttachmentChanged || scanner.hasSurveyedAll || recorder.hasForgotten
    else { return [] }
    return try copies.update(
      for: scanner.seen.attachments(), in: workspace.saved, limits: manifest.copyLimits, ignoring: scanner.ignoreRules,
      options: options)
  }

  /// Applies every tombstone. Outside edits are recorded first, so that the files as last seen hold no deleted text.
  func purge() throws {
    try scanner.noticeAll()
    try recorder.seal()
    let censor = Censor(try recorder.history.tombstones())
    if case let parts = censor.parts(forUnnamed: try index.allSteps()), !parts.isEmpty {
      try recorder.append(Record(Tombstone(number: index.last()?.number ?? 0, parts: parts, versions: [])))
      try recorder.seal()
    }
    try recorder.history.rewrite(censor.apply(to:))
    recorder.hasForgotten = true
  }
}
