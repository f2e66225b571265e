extension Document {
  /// Makes one step of all the commands that `body` performs, or none if it throws. Groups nest.
  @discardableResult
  public func group(_ name: String, _ body: () throws -> Void) throws -> Step? {
    try withTransaction { transaction in
      let workspace: Workspace = transaction.workspace
      let depth: Int = workspace.state.groups.count
      defer { workspace.state.groups = Array(workspace.state.groups.prefix(depth)) }
      workspace.beginGroup(name)
      try body()
      return try transaction.endGroup().step
    }
  }

  /// Opens a group that lasts until ``endGroup()`` or ``cancelGroup()``, for an interaction that takes a while.
  ///
  /// Its edits stay in memory and hold no lock. What other writers do meanwhile is merged with them.
  ///
  /// The group belongs to whoever opened it: the main actor, or else the task, or else the thread. Others neither see
  /// its edits nor add to it, and their commands are saved at once.
  public func beginGroup(_ name: String) throws { try withTransaction { $0.workspace.beginGroup(name) } }

  /// Closes the caller's innermost group. The outermost one becomes a step, unless it changed nothing.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if no group is open.
  @discardableResult
  public func endGroup() throws -> Step? { try asGroupsOwner { try withTransaction { try $0.endGroup().step } } }

  /// Closes the caller's innermost group and drops its edits.
  ///
  /// - Throws: `ScrapError` with the code `invalid` if no group is open.
  public func cancelGroup() throws {
    try asGroupsOwner {
      try lock.withLock {
        if let transaction {
          _ = try transaction.workspace.closeGroup()
          return
        }
        // Between transactions this needs no files, so it works even if the group no longer fits them.
        guard groups[.current]?.popLast() != nil else { throw ScrapError.noGroup }
        if groups[.current]?.isEmpty == true { groups[.current] = nil }
      }
    }
  }

  /// The names of the caller's open groups, outermost first.
  public var openGroups: [String] {
    lock.withLock {
      transaction?.workspace.state.groups.map(\.name) ?? (groups.isEmpty ? [] : groups[.current] ?? []).map(\.name)
    }
  }

  /// A queue or an actor may come back on another thread or task to close its group. If only one is open, it is that.
  private func asGroupsOwner<Value>(_ body: () throws -> Value) rethrows -> Value {
    let only: GroupOwner? = lock.withLock { groups.count == 1 && transaction == nil ? groups.keys.first : nil }
    if case .named = GroupOwner.acting { return try body() }
    return try GroupOwner.$acting.withValue(only ?? .current, operation: body)
  }
}
