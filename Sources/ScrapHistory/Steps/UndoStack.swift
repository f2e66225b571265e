/// The undo manager. It keeps no stack: where undo and redo stand follows from the steps, read newest first.
///
/// So there is nothing to store in the document, or to merge between copies.
package struct UndoStack {
  /// What a step is to undo and redo.
  package enum Standing: Sendable {
    /// The latest application of a command that is in effect. Undo takes these back in the order they are read.
    case undoable
    /// The undoing of a command, with no new command since. Redo takes these back in the order they are read.
    case redoable
    /// A command that has been undone.
    case undone
    /// Anything else.
    case neither
  }

  /// For each command that a newer step is about, whether the newest of those undid it.
  private var isUndone: [Step.ID: Bool] = [:]
  /// Whether older steps can still be redoable.
  private var allowsRedo: Bool = true

  package init() {}

  /// Reads the next older step. Leave out those that a merge brought in.
  package mutating func read(_ id: Step.ID, kind: Step.Kind, target: Step.ID?) -> Standing {
    if kind == .command {
      allowsRedo = false
      return isUndone[id].map { $0 ? .undone : .neither } ?? .undoable
    }
    guard kind == .undo || kind == .redo, let target, isUndone[target] == nil else { return .neither }
    isUndone[target] = kind == .undo
    return kind == .redo ? .undoable : allowsRedo ? .redoable : .neither
  }
}
