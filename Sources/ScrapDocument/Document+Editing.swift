extension Document {
  /// What the manifest says.
  public var manifest: Manifest { get throws { try withSession(\.manifest) } }

  /// Runs `body` on the files as they are, or as they were at a moment. No Scrap writer can change them meanwhile.
  public func read<Value>(at moment: Moment? = nil, _ body: (FileTree) throws -> Value) throws -> Value {
    try withSession { session in try body(moment.map(session.past) ?? session.files) }
  }

  /// Performs a command as one step.
  ///
  /// - Returns: The step, or `nil` if the command changed nothing or a group is open.
  @discardableResult
  public func perform(_ command: some Command) throws -> Step? { try perform(command.name, command.perform) }

  /// Performs the edits that `body` makes as one step. Like a command, `body` may be run again.
  ///
  /// - Returns: The step, or `nil` if nothing changed or a group is open.
  @discardableResult
  public func perform(_ name: String, _ body: (inout FileTree) throws -> Void) throws -> Step? {
    try withSession { try $0.perform(name, body) }
  }

  /// Makes one step of all the commands that `body` performs, or none if it throws. Groups nest.
  @discardableResult
  public func group(_ name: String, _ body: () throws -> Void) throws -> Step? {
    try withSession { session in
      let depth: Int = session.state.groups.count
      defer { session.state.groups = Array(session.state.groups.prefix(depth)) }
      session.beginGroup(name)
      try body()
      return try session.endGroup()
    }
  }

  /// Opens a group that lasts until ``endGroup()`` or ``cancelGroup()``, for an interaction that takes a while.
  ///
  /// Its edits stay in memory and hold no lock. What other writers do meanwhile is merged with them.
  public func beginGroup(_ name: String) throws { try withSession { $0.beginGroup(name) } }

  /// Closes the innermost group. The outermost one becomes a step, unless it changed nothing.
  @discardableResult
  public func endGroup() throws -> Step? { try withSession { try $0.endGroup() } }

  /// Closes the innermost group and drops its edits.
  public func cancelGroup() throws {
    try lock.withLock {
      // Between sessions this needs no files, so it works even if the group no longer fits them.
      if isIdle && groups.popLast() != nil { return }
      try withSession { try $0.cancelGroup() }
    }
  }

  /// The names of the open groups, outermost first.
  public var openGroups: [String] {
    lock.withLock { isIdle ? groups.map(\.name) : (try? withSession { $0.state.groups.map(\.name) }) ?? [] }
  }

  /// Saves all the steps that `body` makes together: in an archive, with one rewrite. They stay separate steps.
  ///
  /// If `body` throws, the steps before that are saved. It may be run again, as a command may.
  public func batch<Value>(_ body: () throws -> Value) throws -> Value { try withSession { _ in try body() } }

  /// Runs `body`, which may use the document in any way, and returns how that would change the files. Nothing is saved.
  public func preview(_ body: () throws -> Void) throws -> [FileDifference] {
    struct Finished: Error { let differences: [FileDifference] }
    return try withSession { session in
      do {
        return try session.atomically {
          let start: FileTree = session.files
          // A fresh layer gathers just what `body` would save.
          session.state.saved = FileTree(over: session.state.saved, limits: session.limits)
          try body()
          let edits: [FileEdit] = try session.state.groups.isEmpty ? session.files.edits() : session.edits(since: start)
          throw Finished(differences: try edits.map(Session.load).differences)
        }
      } catch let finished as Finished {
        return finished.differences
      }
    }
  }
}
