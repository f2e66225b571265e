/// A step, as results tell of it.
package struct StepRecord: Codable, Sendable {
  /// The step's label.
  package let step: String
  package let id: String
  /// The name of a `Step.Kind`.
  package let kind: String
  package let name: String
  package let time: Date
  package let by: String?
  package let paths: [TreePath]
  package let isFromElsewhere: Bool

  package init(_ step: Step) {
    self.step = step.label
    id = step.id.description
    kind = step.kind.description
    name = step.name
    time = step.time.wholeSeconds
    by = step.by
    paths = step.paths
    isFromElsewhere = step.isFromElsewhere
  }
}

/// Steps, newest first.
package struct HistoryResult: VerbResult {
  package struct Entry: Codable, Sendable {
    package let step: StepRecord
    package let isUndone: Bool
    /// Whether the step came in with a merge.
    package let isMerged: Bool
    package let marks: [String]
    /// Whether the step's name says no more than that another program changed its files.
    package let hasPlainName: Bool
  }

  package let entries: [Entry]
  /// The id of the step that `undo` would take back.
  package let nextUndo: String?
  /// The id of the step that `redo` would repeat.
  package let nextRedo: String?
  /// Whether there may be steps that were not asked for.
  package let isFiltered: Bool
  /// The lines that a person is shown, which together cover the entries in order.
  package var summaries: [StepSummary]?

  init(_ history: History, isFiltered: Bool) {
    self.isFiltered = isFiltered
    entries = history.steps.map {
      Entry(
        step: StepRecord($0), isUndone: history.isUndone($0), isMerged: history.isMerged($0),
        marks: history.marks(at: $0), hasPlainName: $0.hasPlainOutsideName)
    }
    nextUndo = history.nextUndo?.id.description
    nextRedo = history.nextRedo?.id.description
  }
}

/// The steps that an undo or a redo made.
package struct UndoResult: PreviewableResult {
  package struct Turn: Codable, Sendable {
    package let step: StepRecord
    /// The command that was undone or redone, if history still has it.
    package let command: StepRecord?
    package let changedNothing: Bool
  }

  package let isRedo: Bool
  package let turns: [Turn]
  /// Whether there were fewer commands than were asked for.
  package let ranOut: Bool
  /// The label of the newest outside step that came after what was undone.
  package let passedOver: String?
  package var preview: [FileDiff]?

  package static func advice(onOutsideStep label: String) -> String {
    "undo passes over other programs' edits, such as step \(label); \"revert \(label)\" takes that back"
  }
}

package struct MarkResult: PreviewableResult {
  package let name: String
  package var preview: [FileDiff]?
}

/// A group that was begun or dropped.
package struct GroupResult: VerbResult {
  package let name: String
  package let isOpen: Bool
}

/// The steps that `forget` or `trim` removes.
package struct ErasureResult: VerbResult {
  /// The note that is forgotten, or `nil` for a phrase or a trim.
  package let note: TreePath?
  /// Whether a phrase is forgotten. No result repeats it.
  package var isOfText: Bool = false
  package var steps: [StepRecord] = []
  /// Whether the steps are gone, as opposed to being shown first.
  package var isDone: Bool = false
  /// Whether the forgotten note's own file is still there.
  package var keepsFile: Bool = false
  /// Whether the cache was not in use, so that one from earlier runs may still hold the note.
  package var missesCache: Bool = false

  /// What goes, as the object of a sentence.
  package var loss: String {
    (isOfText ? "the versions with that text" : note?.description).map {
      "\($0) from \(steps.count.counting("step")) of history"
    } ?? "the oldest \(steps.count.counting("step"))"
  }

  /// What a client is asked to agree to.
  package var warning: String { "this removes \(loss), and cannot be undone" }
}
