/// What a revert of several steps does with a file in which a later edit is in the way.
public enum RevertPolicy: Sendable {
  /// Throw, and change no file.
  case refuse
  /// Leave that file as it is, and take back the rest.
  case skip
  /// Override the later edit, which stays in history.
  case force
}

/// What came of a revert of several steps.
public struct RevertResult: Sendable {
  /// The new step, or `nil` if no file changed or a group is open.
  public let step: Step?
  /// The files that were left as they are. ``Document/Options/onWarning`` is told why.
  public let skipped: [TreePath]
}

extension Document {
  /// The steps that a filter keeps, newest first. `before` and `limit` give a page, as in ``history(of:before:limit:)``.
  ///
  /// - Throws: `ScrapError` with the code `notFound` for a step or a mark that history lacks, and `invalid` for a
  ///   negative limit.
  public func history(matching filter: StepFilter, before step: Step.ID? = nil, limit: Int? = nil) throws -> History {
    try withTransaction { try $0.listing.history(matching: filter, before: step, limit: limit) }
  }

  /// The net change between two moments. A file that was renamed meanwhile is one difference.
  ///
  /// - Parameters:
  ///   - start: The moment of the old files.
  ///   - end: The moment of the new ones, or `nil` for the present.
  ///   - path: The one file to compare, by the path that it has or had last, or `nil` for all.
  /// - Returns: The files that differ, in order of path.
  /// - Throws: `ScrapError` with the code `notFound` for a step or a mark that history lacks, and `invalid` for a step
  ///   that came by merge.
  public func differences(from start: Moment, to end: Moment? = nil, of path: TreePath? = nil) throws
    -> [FileDifference]
  {
    try withTransaction { try $0.comparing.differences(from: start, to: end, of: path) }
  }

  /// Takes back several steps as one command, and keeps what other steps have done since.
  ///
  /// ```swift
  /// let steps = try deck.history(matching: StepFilter(by: "tidy")).steps
  /// print(try deck.revert(steps.map(\.id), policy: .skip).skipped)
  /// ```
  ///
  /// - Parameters:
  ///   - steps: The steps, in any order. What has been undone or reverted already is passed over.
  ///   - path: The one file in which to take them back, by the path that it has or had last, or `nil` for all.
  ///   - policy: What to do with a file in which a later edit changed the same words.
  /// - Returns: The new step, and the files that were skipped.
  /// - Throws: `ScrapError` with the code `conflict` as ``undo(_:force:)`` does, and `notFound` for a step or a version
  ///   that history lacks.
  @discardableResult
  public func revert(_ steps: [Step.ID], only path: TreePath? = nil, policy: RevertPolicy = .refuse) throws
    -> RevertResult
  {
    try withTransaction { transaction in
      let (performed, skipped) = try transaction.reverting.revert(
        steps.map(transaction.moments.step), only: path, policy: policy)
      return RevertResult(step: performed.step, skipped: skipped)
    }
  }
}
