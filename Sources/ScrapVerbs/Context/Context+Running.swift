// Runs a verb and performs its command. No other file of this module knows how a document locks and saves.
extension Context {
  /// Runs one verb. Its steps are on disk once this returns, or once the batch that it is part of ends.
  ///
  /// - Throws: A ``UsageError``, a `ScrapError`, or what the client throws. ``VerbFailure`` makes a value of each.
  package func run(_ verb: Verb, _ input: Input) throws -> any VerbResult {
    let named: String? = verb.takesAuthor ? input[.author] : nil
    return try Document.withAuthor(named ?? author) { try runHandler(of: verb, input) }
  }

  private func runHandler(of verb: Verb, _ input: Input) throws -> any VerbResult {
    catchUp()
    guard opened != nil, !verb.waits, verb.needs != .nothing else {
      return try asOwner { try verb.handler(input, self) }
    }
    return try batch {
      defer { moment = nil }
      moment = try input[.at].map(moment(named:))
      return try verb.handler(input, self)
    }
  }

  /// Saves all that `body` does together. If that must be tried again, `body` starts from the same state.
  package func batch<Value>(_ body: () throws -> Value) throws -> Value {
    let before: State = state
    return try asOwner {
      try document.batch {
        state = before
        return try body()
      }
    }
  }

  /// In a shared document, a context's groups are its own on whichever thread it runs.
  private func asOwner<Value>(_ body: () throws -> Value) rethrows -> Value {
    guard let groupOwner else { return try body() }
    return try GroupOwner.$acting.withValue(groupOwner, operation: body)
  }

  /// Whether an error must leave a batch, so that the batch can be tried again.
  package static func restartsBatch(_ error: any Error) -> Bool { Transaction.isWorthRetrying(error) }

  /// Makes the change that `body` makes or, in a dry run, adds its diff to the result and takes it back.
  func change<Value: PreviewableResult>(_ input: Input, _ body: () throws -> Value) throws -> Value {
    guard input[.dryRun] else { return try body() }
    let before: State = state
    defer { state = before }
    var tried: Value?
    let differences: [FileDifference] = try document.preview { tried = try body() }
    guard var result = tried else { throw ScrapError(.invalid, "the dry run did not take place") }
    result.preview = try differences.map(FileDiff.init)
    return result
  }

  /// Performs a command, and keeps the open note open wherever it goes. With `opensResult`, a new note takes its place.
  func perform(_ command: some Command, _ input: Input, opensResult: Bool = false) throws -> ChangeResult {
    try change(input) {
      let performed: Performed = try document.withTransaction { try notebook.perform(command, in: $0) }
      let edits: [FileEdit] = performed.edits
      follow(edits, of: performed.step)
      if opensResult {
        state.openNote = edits.first { $0.before == nil && Note.isNote($0.path) }?.path ?? state.openNote
      }
      let removed: [TreePath] = edits.filter { $0.after == nil && $0.before?.entry.content != nil }.map(\.path)
      var result = ChangeResult(step: performed.step, name: command.name, edits: edits)
      result.removedAttachments = removed.filter(Note.isAttachment).sorted()
      return result
    }
  }

  /// Performs a command that the document makes by itself, such as a revert.
  func perform(named name: String, _ input: Input, _ body: (Transaction) throws -> Performed) throws -> ChangeResult {
    try change(input) {
      let performed: Performed = try document.withTransaction(body)
      performed.step.map(follow)
      return ChangeResult(step: performed.step, name: name, edits: performed.edits)
    }
  }
}
