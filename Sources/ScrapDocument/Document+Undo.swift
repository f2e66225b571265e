extension Document {
  /// The name of the command that ``undo(_:force:)`` would take back, or `nil` if there is none.
  public var undoName: String? {
    get throws { try withTransaction { try $0.undoing.next(.undoable, count: 1).first?.name } }
  }

  /// The name of the command that ``redo(_:force:)`` would repeat, or `nil` if there is none.
  public var redoName: String? {
    get throws { try withTransaction { try $0.undoing.next(.redoable, count: 1).first?.name } }
  }

  /// Whether there is a command to undo, and no open group of the caller's in the way.
  public var canUndo: Bool { get throws { try openGroups.isEmpty && undoName != nil } }

  /// Whether there is a command to redo, and no open group of the caller's in the way.
  public var canRedo: Bool { get throws { try openGroups.isEmpty && redoName != nil } }

  /// Takes back the latest commands, up to `count`, and keeps what other programs have done since.
  ///
  /// A run from ``perform(_:coalescing:)`` counts as one command.
  ///
  /// - Returns: A new step for each command that was undone.
  /// - Throws: `ScrapError` with the code `conflict` if a later edit changed the same words, and then nothing changes.
  ///   Its `conflicts`, `step` and `obstacle` say where and why. With `force` that edit is overridden instead, and stays
  ///   in history. The code is `nothingToUndo` if there is no command, and `invalid` in an open group.
  @discardableResult
  public func undo(_ count: Int = 1, force: Bool = false) throws -> [Step] {
    try withTransaction { try $0.undoing.turnBack(.undo, count: count, force: force) }
  }

  /// Repeats the commands that were undone last, up to `count`. A new command ends redo; an outside edit does not.
  ///
  /// - Throws: As ``undo(_:force:)`` does.
  @discardableResult
  public func redo(_ count: Int = 1, force: Bool = false) throws -> [Step] {
    try withTransaction { try $0.undoing.turnBack(.redo, count: count, force: force) }
  }

  /// Takes back any one step and keeps the later ones. This is a command, and can be undone.
  ///
  /// - Throws: `ScrapError` with the code `conflict` as ``undo(_:force:)`` does, and `notFound` for a step or a version
  ///   that history lacks.
  @discardableResult
  public func revert(_ step: Step.ID, force: Bool = false) throws -> Step? {
    try withTransaction { try $0.undoing.revert(step, force: force).step }
  }

  /// Brings back any state that there ever was. This is a command, and can be undone.
  ///
  /// - Parameters:
  ///   - moment: When the files were as they should be again.
  ///   - paths: The files to restore, by the paths that they have or had last, or `nil` for all.
  ///   - force: Whether to go on although the moment's step came from another copy without its files.
  /// - Returns: The step, or `nil` if the files are as they were.
  /// - Throws: `ScrapError` with the code `notFound` for a step or a mark that history lacks, `conflict` if the step's
  ///   files have yet to arrive, and `invalid` for a step that came by merge or in an open group.
  @discardableResult
  public func restore(_ moment: Moment, only paths: [TreePath]? = nil, force: Bool = false) throws -> Step? {
    try withTransaction { try $0.restoring.restore(moment, only: paths, force: force).step }
  }

  /// The names of the marks, oldest first.
  public func marks() throws -> [String] {
    try withTransaction { transaction in
      try transaction.recorder.seal()
      return try transaction.recorder.history.marks().map(\.name)
    }
  }

  /// Names the present state, for ``Moment/mark(_:)``. A mark is not a step.
  ///
  /// - Throws: `ScrapError` with the code `invalid` in an open group.
  public func mark(_ name: String) throws { try withTransaction { try $0.moments.mark(name) } }
}
