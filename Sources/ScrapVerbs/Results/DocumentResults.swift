package struct CreationResult: VerbResult {
  package let path: String
  package let id: String
  /// How many steps were made of git's commits, if that was asked for.
  package var stepCount: Int?
}

package struct PackResult: VerbResult {
  package let path: String
  package let fileCount: Int
  package let size: Int
  package let archiveSize: Int
  package let includesHistory: Bool
  package let stepCount: Int
  package let leftOut: [String]
  /// What went in though it may not be meant for others.
  package let sensitive: [RemarkRecord]
}

package struct UnpackResult: VerbResult {
  package let path: String
  package let fileCount: Int
  package let size: Int
}

/// What a document holds. Sizes are in bytes.
package struct InfoResult: VerbResult {
  package struct Uncovered: Codable, Sendable {
    package let path: TreePath
    package let size: Int
    /// The name of a `Document.UncoveredFile.Reason`.
    package let reason: String
  }

  package let title: String
  package let type: String
  /// "archive" or "directory".
  package let form: String
  package let id: String
  package let created: Date
  package let noteCount: Int
  package let noteSize: Int
  package let bookmarkCount: Int
  package let itemCount: Int
  package let doneCount: Int
  package let attachmentCount: Int
  package let attachmentSize: Int
  package let stepCount: Int
  package let historySize: Int
  /// The files that could not be brought back if another program destroyed them.
  package let uncovered: [Uncovered]
}

/// The document is sound if there are no problems.
package struct VerificationResult: VerbResult {
  package let path: String
  package let problems: [String]
  package let warnings: [String]
  package let fileCount: Int
  package let stepCount: Int
}

package struct RepairResult: VerbResult {
  package let path: String
  package let fileCount: Int
  package let losses: [String]
}

package struct GitSetupResult: VerbResult {
  package let path: String
}

package struct GitMergeResult: VerbResult {
  package let path: String
  /// The lines of our version within which both sides' edits were joined.
  package let joinedLines: [Int]
}
