extension Document {
  /// A file that could not be brought back if another program overwrote or deleted it.
  public struct UncoveredFile: Hashable, Sendable {
    /// Why a file is not covered. Later releases may add reasons.
    public struct Reason: Hashable, Sendable, CustomStringConvertible {
      /// The reason's name.
      public let description: String

      /// A `.scrapignore` names it, or it is an editor's litter.
      public static let ignored: Reason = Reason(description: "ignored")
      /// It is an attachment over the manifest's `copyFileLimit`.
      public static let tooLarge: Reason = Reason(description: "tooLarge")
      /// Smaller attachments use up the manifest's `copyTotalLimit`.
      public static let noRoom: Reason = Reason(description: "noRoom")
      /// It is an attachment, and there is no cache folder, or the copy could not be written there.
      public static let notCopied: Reason = Reason(description: "notCopied")
    }

    /// Where the file is.
    public let path: TreePath
    /// Its length in bytes.
    public let size: Int
    /// Why it is not covered.
    public let reason: Reason
  }

  /// The visible files that could not be brought back if another program destroyed them, by path.
  public func uncoveredFiles() throws -> [UncoveredFile] {
    // Copies are made when a transaction ends.
    try refresh()
    return try withTransaction { transaction in
      let rules: IgnoreRules = transaction.scanner.ignoreRules
      let limits: AttachmentCopies.Limits = transaction.manifest.copyLimits
      let attachments: [FileVersion] = try transaction.scanner.seen.attachments().map(\.version)
      let chosen = Set(AttachmentCopies.chosen(of: attachments, limits: limits, ignoring: rules).map(\.digest))
      let copies: [String: Int] = cache.attachmentCopies?.listing() ?? [:]
      let uncopied = Set(attachments.filter { copies[$0.digest?.description ?? ""] != $0.size }.map(\.path))
      return try transaction.scanner.seen.all().map(\.version).compactMap { file in
        if rules.ignores(file.path) { return UncoveredFile(path: file.path, size: file.size, reason: .ignored) }
        guard uncopied.contains(file.path) else { return nil }
        let reason: UncoveredFile.Reason =
          file.size > limits.file ? .tooLarge : chosen.contains(file.digest) ? .notCopied : .noRoom
        return UncoveredFile(path: file.path, size: file.size, reason: reason)
      }
      .sorted { $0.path < $1.path }
    }
  }

  /// Names the author of all that other programs change while `body` runs, which holds no lock.
  ///
  /// ```swift
  /// let steps = try deck.recordOutsideEdits(by: "formatter") { print("run the formatter here") }
  /// ```
  ///
  /// What is pending is recorded first, without the name. A watcher, or any other process with the same
  /// ``Options/cacheFolder``, gives the name too if it notices an edit first.
  ///
  /// - Returns: The steps that were made under that name meanwhile, oldest first.
  /// - Throws: What `body` throws, after its edits have been recorded.
  @discardableResult
  public func recordOutsideEdits(by author: String, while body: () throws -> Void) throws -> [Step] {
    var run: ProgramRuns.Run?
    defer { lock.withLock { run.map(cache.programRuns.end) } }
    let start: StepIndex.Extent = try withTransaction { transaction in
      // An attempt that is made again must not give the name to what was pending.
      exchange(&run, with: nil).map(cache.programRuns.end)
      try transaction.recordOutsideEdits()
      run = cache.programRuns.begin(by: author, warn: transaction.warn)
      return try transaction.index.extent()
    }
    let outcome = Result { try body() }
    let steps: [Step] = try withTransaction { transaction in
      try transaction.recordOutsideEdits()
      return try transaction.index.steps(since: start, in: transaction.index.extent())
    }
    try outcome.get()
    return steps.filter { $0.by == author && !$0.isFromElsewhere }
  }
}

extension Transaction {
  /// Records what other programs did. Unlike a mere look, it makes the transaction fail if that cannot be saved.
  func recordOutsideEdits(trustsEvents: Bool = false) throws {
    let last: Position? = try index.last()
    try scanner.noticeAll(trustsEvents: trustsEvents)
    if try index.last() != last { recorder.mustSave = true }
  }
}
