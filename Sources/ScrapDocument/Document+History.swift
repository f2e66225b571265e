extension Document {
  /// Every step, or those that touched one file under any of its names. A deleted file goes by its last path.
  public func history(of path: TreePath? = nil) throws -> History { try withSession { try $0.history(of: path) } }

  /// The step with an id, if history holds it.
  public func step(_ id: Step.ID) throws -> Step? { try withSession { try $0.index.step(id) } }

  /// The step that people call by a label, such as "12" or "12.a3f".
  public func step(labelled label: String) throws -> Step {
    try withSession { session in
      try session.noticeAll()
      let parts: [Substring] = label.split(separator: ".", maxSplits: 1)
      let matches: [Step] = try parts.first.flatMap { Int($0) }.map(session.index.steps(numbered:)) ?? []
      let found: [Step] = matches.filter { parts.count == 1 || $0.id.description.hasPrefix(parts[1]) }
      guard let step = found.first else { throw ScrapError.noSuchStep(label) }
      guard found.count == 1 else { throw ScrapError.ambiguousStep(label, among: found) }
      return step
    }
  }

  /// What a step did to each file.
  public func differences(in step: Step.ID) throws -> [FileDifference] {
    try withSession { session in
      guard let found = try session.index.step(step) else { throw ScrapError.noSuchStep(step.description) }
      return try session.edits(of: found).differences
    }
  }

  /// Removes every trace of some files from history and from the cache, here and in every copy that syncs with this one.
  ///
  /// The files themselves are left as they are, and steps about other files stay undoable. This cannot be undone.
  ///
  /// - Parameter paths: The files, by the paths that they have or had last.
  /// - Returns: The steps that were removed, or that lost a part and their name.
  @discardableResult
  public func forget(_ paths: [TreePath]) throws -> [Step] { try withSession { try $0.forget(paths) } }

  /// Drops old steps, so that a moment becomes the oldest state that can be reached. This cannot be undone.
  ///
  /// For a step or a mark, the step itself is kept. Marks that can no longer be reached go too.
  ///
  /// - Returns: The steps that were dropped.
  @discardableResult
  public func trim(before moment: Moment) throws -> [Step] {
    try withSession { session in
      try session.noticeAll()
      let position: Position = try session.position(of: moment)
      guard case .date = moment else { return try session.trim(before: position) }
      return try session.trim(before: session.index.steps(after: position).first?.position ?? .end)
    }
  }

  /// Drops old steps, so that at most `levels` commands can be undone. This cannot be undone.
  ///
  /// - Returns: The steps that were dropped.
  @discardableResult
  public func trim(keeping levels: Int) throws -> [Step] {
    try withSession { session in
      try session.noticeAll()
      guard levels > 0 else { return try session.trim(before: .end) }
      let kept: [Step] = try session.next(.undoable, count: levels)
      return try session.trim(before: kept.count == levels ? kept[levels - 1].position : .start)
    }
  }
}
