/// What a step records besides its edits.
struct StepDetails {
  var target: Step.ID?
  var merged: [Step.ID] = []
  /// For each file that the step merges, by the path that it ends at, the other versions that it takes in.
  var joins: [TreePath: [FileChange.ID]] = [:]
  /// For each file, by the path that it ends at or had last, the steps that are taken back from it.
  var reverts: [TreePath: [Step.ID]] = [:]
  var isPresumed: Bool = false
  var copy: Digest?
  var run: Step.Run?
  /// Who made the step. For a command, an undo or a redo, `nil` stands for the transaction's author.
  var by: String?
}

/// Writes history during a transaction: the steps into the index, and their records and texts into a new piece.
package final class Recorder {
  struct State {
    var history: StoredHistory
    /// The records and texts of the next piece.
    var builder = PieceBuilder()
    var records: [Record] = []
    var hasWrittenPiece: Bool = false
    var mustSave: Bool = false
    var hasForgotten: Bool = false
  }

  var state: State
  private let workspace: Workspace

  init(history: StoredHistory, workspace: Workspace) {
    state = State(history: history)
    self.workspace = workspace
  }

  var index: StepIndex { history.index }

  var history: StoredHistory {
    get { state.history }
    _modify { yield &state.history }
  }

  /// Whether anything was asked to be saved, as opposed to merely noticed.
  var mustSave: Bool {
    get { state.mustSave }
    set { state.mustSave = newValue }
  }

  /// Whether something has been forgotten that the index may still hold.
  var hasForgotten: Bool {
    get { state.hasForgotten }
    set { state.hasForgotten = newValue }
  }

  /// Adds a step to history, with the content that it needs.
  @discardableResult
  func add(_ kind: Step.Kind, name: String, time: Date, edits: [FileEdit], details: StepDetails) throws -> Step {
    var changes: [FileChange] = try edits.map(FileChange.init)
    for index in changes.indices where changes[index].isAboutFile && !details.reverts.isEmpty {
      changes[index].reverts = details.reverts[edits[index].path] ?? []
    }
    var joins: [TreePath: [FileChange.ID]] = details.joins
    for index in changes.indices where !joins.isEmpty {
      changes[index].joins = changes[index].after.flatMap { joins.removeValue(forKey: $0.path) } ?? []
    }
    for (path, others) in joins.sorted(by: { $0.key < $1.key }) {
      guard let kept = try workspace.saved.entry(at: path).map({ try FileVersion(PlacedEntry(path, $0)) }) else {
        continue
      }
      changes.append(FileChange(before: kept, after: kept))
      changes[changes.count - 1].joins = others
    }
    for place in changes.indices { changes[place].source = try changes[place].before.flatMap(index.latestReturn(to:)) }
    var step: Step = try index.makeStep(kind, name: name, time: time, changes: changes)
    step.target = details.target
    step.merged = details.merged
    step.isPresumed = details.isPresumed
    step.copy = details.copy
    step.run = details.run
    step.by = details.by.flatMap { $0.isEmpty ? nil : $0 }
    try keepContent(of: edits)
    try append(Record(step))
    try index.addOwn(step)
    return step
  }

  func append(_ record: Record) throws {
    try state.builder.add(record)
    state.records.append(record)
  }

  /// Keeps every version of a text, and an attachment only when it is replaced or removed.
  func keepContent(of edits: [FileEdit]) throws {
    func side(_ file: PlacedEntry?) throws -> (digest: Digest, text: Bytes)? {
      guard let file, let content = file.entry.content, !file.entry.isMissingContent, let text = try file.text() else {
        return nil
      }
      return (try content.digest(), text)
    }
    var folders: [TreePath: UInt16] = [:]
    for file in edits.compactMap(\.after) where file.entry.isFolder { folders[file.path] = file.entry.permissions }
    /// A file's permissions, without those of people who may not enter its folders.
    func audience(of file: PlacedEntry) throws -> UInt16? {
      try file.path.ancestors.compactMap { try folders[$0] ?? workspace.saved.entry(at: $0)?.permissions }
        .filter { $0 & 0o011 != 0o011 }
        .reduce(file.entry.permissions) { ($0 ?? 0o644) & (0o700 | ($1 & 0o011) * 0o7) }
    }
    for edit in edits {
      for case let file? in [edit.before, edit.after] where file.entry.content != nil {
        state.builder.restrict(to: try audience(of: file))
      }
      if let before = edit.before, try edit.after?.entry.hasSameContent(as: before.entry) == true {
        // Else a note that was only ever moved could be lost along with the cache.
        if let moved = try side(before),
          try history.source(of: moved.digest, at: before.path, for: nil) is MissingContent
        {
          try state.builder.add(before: nil, after: moved)
        }
        continue
      }
      let before: (digest: Digest, text: Bytes)? = try side(edit.before)
      try state.builder.add(before: before, after: side(edit.after))
      if before == nil, let file = edit.before, let content = file.entry.content, !file.entry.isMissingContent {
        try state.history.keep(content, digest: content.digest(), permissions: audience(of: file))
      }
    }
  }

  /// A step's changes as edits, with content that is read from history when it is needed.
  func edits(of step: Step) throws -> [FileEdit] {
    // Texts can be found only in pieces.
    if try history.holders(of: step.id).isEmpty { try seal() }
    func entry(_ version: FileVersion?) throws -> PlacedEntry? {
      try version.map { try history.entry(for: $0, in: step.id) }
    }
    return try step.changes.filter { !$0.versions.isEmpty && !$0.isKept }.map {
      FileEdit(before: try entry($0.before), after: try entry($0.after))
    }
  }

  /// A version that a step tells of, with its content from history.
  package func entry(for version: FileVersion, in step: Step.ID?, near neighbour: PlacedEntry? = nil) throws
    -> PlacedEntry
  {
    try seal()
    return try history.entry(for: version, in: step, near: neighbour)
  }

  /// Turns the records so far into a piece.
  func seal() throws {
    guard !state.records.isEmpty else { return }
    try state.history.write(state.builder, records: state.records)
    state.builder = PieceBuilder()
    state.records = []
    state.hasWrittenPiece = true
  }

  /// Writes the last piece, and joins those that have piled up.
  func finish() throws {
    try seal()
    if state.hasWrittenPiece { try history.bundle() }
  }
}
