/// Where a step added or removed a phrase.
package struct PhraseChange: Codable, Sendable {
  package let path: TreePath
  package let isAdded: Bool
  /// The line in which the phrase starts, from a little before it.
  package let line: String
}

/// Finds the steps that added or removed a phrase.
package struct PhraseSearch {
  /// The two sides of a change, either of which may be no file.
  private struct Edit: Sendable {
    let record: RecordedChange
    let old: PlacedEntry?
    /// Left out where the edit before it in its run starts from the same.
    let new: PlacedEntry?
    let continuesRun: Bool
  }

  private enum Outcome: Sendable {
    case found(PhraseChange?)
    case unreadable
  }

  /// A worker takes this many edits of one file at a time.
  private static let runLength: Int = 64

  private let phrase: Phrase
  private let transaction: Transaction
  /// For each step that ``steps(among:)`` has kept, a change that made it do so.
  package private(set) var found: [Step.ID: PhraseChange] = [:]

  package init(for phrase: String, in transaction: Transaction) throws {
    self.phrase = try Phrase(phrase, limits: transaction.limits)
    self.transaction = transaction
  }

  /// The steps with a change after which a file holds the phrase more or less often. The changes come newest first.
  ///
  /// Each version is read once, and only the lines around what changed are searched.
  package mutating func steps(among changes: [RecordedChange]) throws -> Set<Step.ID> {
    let byPath: [TreePath: [RecordedChange]] = Dictionary(
      grouping: changes.filter { $0.change.before?.value != $0.change.after?.value }, by: \.path)
    let runs: [ArraySlice<RecordedChange>] = byPath.sorted { $0.key < $1.key }.flatMap { _, records in
      stride(from: 0, to: records.count, by: Self.runLength).map { records[$0...].prefix(Self.runLength) }
    }
    var outcomes: [Outcome] = []
    try transaction.options.files.pipeline(
      runs, load: edits(of:), transform: { [phrase] in Self.search($0, for: phrase) }, consume: { outcomes += $1 })
    for (record, outcome) in zip(runs.joined(), outcomes) {
      switch outcome {
      case .found(let change?) where found[record.step.id] == nil: found[record.step.id] = change
      case .unreadable where found[record.step.id] == nil && record.path.isProse:
        transaction.warn(
          "history lacks a version of \(record.path), so step \(record.step.label) is not searched there")
      default: break
      }
    }
    return Set(found.keys)
  }

  private func edits(of run: ArraySlice<RecordedChange>) throws -> [Edit] {
    var edits: [Edit] = []
    for record in run {
      let continuesRun: Bool = edits.last.map { $0.record.change.before?.value == record.change.after?.value } ?? false
      let new: PlacedEntry? = continuesRun ? nil : try transaction.file(for: record.change.after, in: record.step.id)
      let old: PlacedEntry? = try transaction.file(
        for: record.change.before, in: record.step.id, near: new ?? edits.last?.old)
      edits.append(Edit(record: record, old: old, new: new, continuesRun: continuesRun))
    }
    return edits
  }

  private static func search(_ run: [Edit], for phrase: Phrase) -> [Outcome] {
    var old: Bytes?
    return run.map { edit in
      let new: Bytes? = edit.continuesRun ? old : edit.new.decodedText
      old = edit.old.decodedText
      guard let old, let new else { return .unreadable }
      return .found(phrase.change(from: old, to: new, at: edit.record.change.after?.path ?? edit.record.path))
    }
  }
}

extension RecordedChange {
  /// Where the file was, or where it was made.
  fileprivate var path: TreePath { change.before?.path ?? change.after?.path ?? .root }
}

extension Transaction {
  /// One side of a change with its content, if that side is a file.
  func file(for version: FileVersion?, in step: Step.ID, near neighbour: PlacedEntry? = nil) throws -> PlacedEntry? {
    try version.flatMap { $0.digest == nil ? nil : try recorder.entry(for: $0, in: step, near: neighbour) }
  }
}

extension PlacedEntry? {
  /// The text in UTF-8. It is empty if there is no file, and `nil` if that is not text or cannot be read.
  var decodedText: Bytes? {
    guard let file = self else { return [] }
    return (try? file.text()).map { TextEncoding(detecting: $0).decode($0) }
  }
}
