/// The steps of a document or of one file, and where undo stands.
public struct History: Sendable {
  /// The steps, newest first.
  public let steps: [Step]
  /// The step that undo would take back: a command, or the redo of one.
  public let nextUndo: Step?
  /// The undo that redo would take back.
  public let nextRedo: Step?
  let undone: Set<Step.ID>
  let marks: [Step.ID: [String]]

  /// Whether a command has been undone and not redone.
  public func isUndone(_ step: Step) -> Bool { undone.contains(step.id) && !isMerged(step) }

  /// Whether a step was made in another copy and brought in by a merge. Undo takes back that merge as a whole.
  public func isMerged(_ step: Step) -> Bool { step.mergedBy != nil }

  /// The names of the marks that were set just after a step.
  public func marks(at step: Step) -> [String] { marks[step.id] ?? [] }
}
