extension Document {
  /// Every step, or those that touched one file under any of its names. A deleted file goes by its last path.
  public func history(of path: TreePath? = nil) throws -> History {
    try history(matching: StepFilter(path: path))
  }

  /// One page of ``history(of:)``.
  ///
  /// ```swift
  /// let first = try deck.history(limit: 50)
  /// print(try deck.history(before: first.steps.last?.id, limit: 50).steps)
  /// ```
  ///
  /// - Parameters:
  ///   - path: The file whose steps to list, or `nil` for all.
  ///   - step: The last step of the page before, or `nil` for the first page.
  ///   - limit: The most steps to list.
  /// - Returns: The steps, newest first. What it says of undone and merged steps holds for those.
  /// - Throws: `ScrapError` with the code `notFound` if history lacks `step`, and `invalid` for a negative limit.
  public func history(of path: TreePath? = nil, before step: Step.ID? = nil, limit: Int) throws -> History {
    try history(matching: StepFilter(path: path), before: step, limit: limit)
  }

  /// The step with an id, if history holds it.
  public func step(_ id: Step.ID) throws -> Step? { try withTransaction { try $0.index.step(id) } }

  /// The step that people call by a label, such as "12" or "12.a3f".
  ///
  /// - Throws: `ScrapError` with the code `notFound` if no step has it, and `ambiguous` if several do.
  public func step(labelled label: String) throws -> Step {
    try withTransaction { transaction in
      try transaction.scanner.noticeAll()
      let parts: [Substring] = label.split(separator: ".", maxSplits: 1)
      let matches: [Step] = try parts.first.flatMap { Int($0) }.map(transaction.index.steps(numbered:)) ?? []
      let found: [Step] = matches.filter { parts.count == 1 || $0.id.description.hasPrefix(parts[1]) }
        .compactMap(transaction.shown)
      guard let step = found.first else { throw ScrapError.noSuchStep(label) }
      guard found.count == 1 else { throw ScrapError.ambiguousStep(label, among: found) }
      return step
    }
  }

  /// What a step did to each file. `FileDifference.hunks` has the lines.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if history lacks the step.
  public func differences(in step: Step.ID) throws -> [FileDifference] {
    try withTransaction { transaction in
      transaction.shown(try transaction.recorder.edits(of: transaction.moments.step(step)))
    }
  }

  /// Removes every trace of some files from history and from the cache, here and in every copy that syncs with this one.
  ///
  /// The files themselves are left as they are, and steps about other files stay undoable. This cannot be undone.
  /// ``Options/onWarning`` is told of other files that hold some of their content.
  ///
  /// - Parameter paths: The files, by the paths that they have or had last.
  /// - Returns: The steps that were removed, or that lost a part and their name.
  /// - Throws: `ScrapError` with the code `invalid` in an open group.
  @discardableResult
  public func forget(_ paths: [TreePath]) throws -> [Step] { try withTransaction { try $0.forgetting.forget(paths) } }

  /// Drops old steps, so that a moment becomes the oldest state that can be reached. This cannot be undone.
  ///
  /// For a step or a mark, the step itself is kept. Marks that can no longer be reached go too.
  ///
  /// - Returns: The steps that were dropped.
  /// - Throws: `ScrapError` with the code `notFound` for a step or a mark that history lacks, and `invalid` in an open
  ///   group.
  @discardableResult
  public func trim(before moment: Moment) throws -> [Step] {
    try withTransaction { transaction in
      try transaction.scanner.noticeAll()
      let position: Position = try transaction.moments.position(of: moment)
      guard case .date = moment else { return try transaction.forgetting.trim(before: position) }
      return try transaction.forgetting.trim(before: transaction.index.steps(after: position).first?.position ?? .end)
    }
  }

  /// Drops old steps, so that at most `levels` commands can be undone. This cannot be undone.
  ///
  /// - Returns: The steps that were dropped.
  /// - Throws: `ScrapError` with the code `invalid` if `levels` is negative, and in an open group.
  @discardableResult
  public func trim(keeping levels: Int) throws -> [Step] {
    guard levels >= 0 else { throw ScrapError.negative("the number of commands to keep", levels) }
    return try withTransaction { transaction in
      try transaction.scanner.noticeAll()
      guard levels > 0 else { return try transaction.forgetting.trim(before: .end) }
      let kept: [[Step]] = try transaction.undoing.turns(.undoable, count: levels)
      return try transaction.forgetting.trim(
        before: kept.count == levels ? kept.last?.last?.position ?? .start : .start)
    }
  }
}
