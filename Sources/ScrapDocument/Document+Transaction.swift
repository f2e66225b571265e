import CSystem

extension Document {
  /// Work is done again this often when another program or a bad cache gets in its way.
  private static let mostAttempts: Int = 6

  /// Runs `body` with the document locked, and saves the steps that it recorded, even if it then throws.
  ///
  /// Code inside Scrap passes the transaction on. The public calls that run a closure, such as ``batch(_:)``, cannot,
  /// so a call from within one joins the transaction that is open. The outermost `body` may run more than once.
  ///
  /// With `isReadOnly`, not even what was noticed is saved.
  package func withTransaction<Value>(isReadOnly: Bool = false, _ body: (Transaction) throws -> Value) throws -> Value {
    var isOutermost: Bool = false
    defer { if isOutermost { observers.deliver() } }
    // Another document of the same path, further up on this thread, may be waiting for this one's lock to be free.
    if let location, StoreLock.isHeldByThisThread(location), !lock.isHeldByThisThread {
      throw ScrapError.lockedByThisThread(name)
    }
    return try lock.withLock {
      if let transaction { return try body(transaction) }
      isOutermost = true
      var cacheFailures: Int = 0
      var attempt: Int = 1
      while true {
        try Worker.checkCancellation()
        do {
          return try store.withLock { try run(body, in: $0, isReadOnly: isReadOnly) }.get()
        } catch let error as CacheError {
          guard attempt < Self.mostAttempts else { throw ScrapError.cacheFailed(error) }
          cacheFailures += 1
          tracker?.reset()
          cache.recover(from: error, failures: cacheFailures)
        } catch let error as ScrapError where error.code == .changedMeanwhile && attempt < Self.mostAttempts {
          usleep(UInt32(attempt) * 10_000)
        }
        attempt += 1
      }
    }
  }

  private func run<Value>(_ body: (Transaction) throws -> Value, in store: any LockedStore, isReadOnly: Bool) throws
    -> Result<Value, any Error>
  {
    let transaction = try Transaction(store: store, name: name, cache: cache, tracker: tracker, options: options)
    var isCached: Bool = false
    defer {
      self.transaction = nil
      if !isCached { try? transaction.database.execute("ROLLBACK") }
      if isCached { tracker?.commit() } else { tracker?.rollBack() }
    }
    self.transaction = transaction
    try transaction.catchUp()
    if !groups.isEmpty { try transaction.resume(groups[.current] ?? []) }
    let result = Result { try body(transaction) }
    if case .failure(let error) = result, Transaction.isWorthRetrying(error) { throw error }
    guard !isReadOnly else { return result }

    let open: [SuspendedGroup] = try transaction.workspace.suspendGroups(at: transaction.index.last() ?? .start)
    let news: Observers.News? = try observers.news(in: transaction)
    isCached = try transaction.commit()
    if !open.isEmpty || !groups.isEmpty { groups[.current] = open.isEmpty ? nil : open }
    guard isCached || transaction.recorder.mustSave else { return result }
    if let news { observers.enqueue(news) }
    for file in transaction.recorder.hasForgotten ? cache.purge(documentID: transaction.manifest.id) : [] {
      transaction.warn("\(file) may still hold what was forgotten, and cannot be removed; delete it yourself")
    }
    return result
  }
}
