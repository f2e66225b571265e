/// A change, with the step that made it. It is a class only because it is large, and is passed around often.
package final class RecordedChange: Sendable {
  /// The step. Its own list of changes may have been left out.
  package let step: Step
  /// The change's position in the step.
  package let index: Int
  package let change: FileChange

  package init(step: Step, index: Int, change: FileChange) {
    self.step = step
    self.index = index
    self.change = change
  }

  package var id: FileChange.ID { FileChange.ID(step: step.id, change: index) }
}

extension Step {
  package var recordedChanges: [RecordedChange] {
    changes.enumerated().map { RecordedChange(step: self, index: $0, change: $1) }
  }
}

/// One node of a ``VersionGraph``: a file as one change left it, or as it was found where no step tells.
package struct Version: Sendable {
  /// The place in its graph. A version's ancestors come before it, except by way of an echo.
  package typealias ID = Int

  /// How a version came about, which says how far its parents can be trusted.
  package enum Origin: Sendable {
    /// Scrap made it from its parent.
    case command
    /// Scrap merged it, or undid or redid that merge. It writes and removes nothing of its own.
    case merge
    /// It was seen in its parent's place.
    case outside
    /// It was found by a machine that had never seen the file, where history's last word was its parent.
    case presumed
    /// No step tells: it is older than history, or its steps are lost.
    case unrecorded
  }

  /// The change that made it, unless it is ``Origin/unrecorded``.
  package let record: RecordedChange?
  /// The file, or `nil` if this is its deletion.
  package let state: FileVersion?
  /// Where the file is, or where it was deleted.
  package let path: TreePath
  package internal(set) var origin: Origin
  /// The versions whose place it took on disk.
  package internal(set) var predecessors: [ID] = []
  /// Those that it is known to have begun from. They differ from its predecessors only where steps are missing.
  var sources: [ID] = []
  /// The versions whose content it includes: its sources, and for a merge the other side too.
  package internal(set) var parents: [ID] = []
  /// For an echo, the version that it only saw arrive by sync.
  package internal(set) var cause: ID?

  package var isDeletion: Bool { state == nil }
  package var position: Position { record?.step.position ?? .start }
}
