/// What a line of a listing tells: one step, or a run of saves to one file.
package struct StepSummary: Codable, Sendable {
  /// Saves further apart than this are not one sitting.
  private static let longestPause: TimeInterval = 30 * 60
  /// Words are counted for this many lines, so that a listing of all history need not read all of it.
  private static let mostTallies: Int = 500

  /// How many steps of the listing it stands for.
  package let count: Int
  /// The files that the steps changed, by the paths that they left them at.
  package let files: [TreePath]
  /// The net change, for steps whose names do not tell it.
  package var words: WordTally?
  package var found: PhraseChange?

  /// The lines for a listing, newest first. Those of a search are not folded, and show what was found instead.
  package static func all(
    of history: History, folding: Bool, found: [Step.ID: PhraseChange]?, in transaction: Transaction
  ) throws -> [StepSummary] {
    var runs: [[Step]] = []
    for step in history.steps {
      if folding, found == nil, let newer = runs.last?.last, continues(step, with: newer, in: history),
        try transaction.listing.follows(newer, directlyOn: step)
      {
        runs[runs.count - 1].append(step)
      } else {
        runs.append([step])
      }
    }
    var talliesLeft: Int = found == nil ? mostTallies : 0
    return try runs.map { run in
      let newest: Step = run[0]
      let oldest: Step = run[run.count - 1]
      let changes: [FileChange] = newest.changes.filter(\.isAboutFile)
      var summary = StepSummary(
        count: run.count, files: changes.compactMap(\.versions.last?.path).sorted(), found: found?[newest.id])
      guard newest.kind == .outside || run.count > 1, talliesLeft > 0 else { return summary }
      talliesLeft -= 1
      var words = WordTally()
      for change in changes {
        let before: FileVersion? = run.count > 1 ? save(in: oldest)?.before : change.before
        guard before?.value != change.after?.value,
          let new = try transaction.file(for: change.after, in: newest.id).decodedText,
          let old = try transaction.file(for: before, in: oldest.id).decodedText
        else { continue }
        words.add(from: old, to: new)
      }
      summary.words = words
      return summary
    }
  }

  private static func continues(_ older: Step, with newer: Step, in history: History) -> Bool {
    guard let first = save(in: older), let second = save(in: newer), first.after?.outcome == second.before?.outcome
    else {
      return false
    }
    let areSaves: Bool = older.hasPlainOutsideName && newer.hasPlainOutsideName
    let areOneRun: Bool =
      older.kind == .command && newer.kind == .command && older.run != nil && older.run == newer.run
      && history.isUndone(older) == history.isUndone(newer)
    return (areSaves || areOneRun) && older.by == newer.by && older.isFromElsewhere == newer.isFromElsewhere
      && older.mergedBy == newer.mergedBy && history.marks(at: older).isEmpty
      && abs(newer.time.timeIntervalSince(older.time)) <= longestPause
  }

  /// A step's only change, if that wrote a file where it is.
  private static func save(in step: Step) -> FileChange? {
    let changes: [FileChange] = step.changes.filter(\.isAboutFile)
    return changes.count == 1 && changes[0].after != nil && !changes[0].isMove ? changes[0] : nil
  }
}

extension Step {
  /// Whether this is an outside step whose name says no more than its changes do, unlike the subject of a commit.
  package var hasPlainOutsideName: Bool {
    kind == .outside && ["edit", "creation", "deletion", "rename"].contains { name.hasPrefix("Outside \($0) of ") }
  }
}
