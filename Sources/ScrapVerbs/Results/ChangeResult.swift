/// What came of a command. Without a step, it either changed nothing or is part of an open group.
package struct ChangeResult: PreviewableResult {
  /// The step's label.
  package let step: String?
  package let stepID: String?
  package let name: String
  package let paths: [TreePath]
  /// How many files the step changed. A file that moved has two paths, and counts once.
  package let fileCount: Int
  /// Whether there are edits that wait for their group to be committed.
  package let isInGroup: Bool
  package var removedAttachments: [TreePath] = []
  /// Where both sides were kept, or `nil` if nothing was merged.
  package var conflicts: [ConflictRecord]?
  /// The files that a revert left alone, if it was asked to skip conflicts.
  package var skipped: [TreePath]?
  package var preview: [FileDiff]?

  init(step: Step?, name: String, edits: [FileEdit] = []) {
    self.step = step?.label
    self.stepID = step?.id.description
    self.name = step?.name ?? name
    self.paths = step?.paths ?? Set(edits.differences.flatMap(\.edit.paths)).sorted()
    self.fileCount = step?.changes.count(where: \.isAboutFile) ?? 0
    self.isInGroup = step == nil && !edits.isEmpty
  }

  init(merge: MergeResult, name: String, edits: [FileEdit] = []) {
    self.init(step: merge.step, name: name, edits: edits)
    conflicts = merge.conflicts.map(ConflictRecord.init)
  }
}

/// A file in which a merge kept both sides.
package struct ConflictRecord: Codable, Sendable {
  package struct Clash: Codable, Sendable {
    package let ours: String
    package let theirs: String
  }

  package let path: TreePath
  /// Where the other side's file is, if it was put beside this one.
  package let otherPath: TreePath?
  package let clashes: [Clash]

  init(_ conflict: Conflict) {
    path = conflict.path
    otherPath = conflict.otherPath
    clashes = conflict.clashes.map {
      Clash(ours: TextEncoding.text(of: $0.ours), theirs: TextEncoding.text(of: $0.theirs))
    }
  }
}

package struct BookmarkResult: VerbResult {
  package let change: ChangeResult
  /// The bookmarks that were there already.
  package let existing: [TreePath]
  /// What was skipped, found to be there, or saved without its page.
  package let remarks: [String]
}

package struct RetagResult: VerbResult {
  package let change: ChangeResult
  /// The old tag, if all notes were searched and none has it.
  package let unusedTag: String?
}
