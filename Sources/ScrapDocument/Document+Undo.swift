extension Document {
  /// The name of the command that ``undo(_:force:)`` would take back, or `nil` if there is none.
  public var undoName: String? { get throws { try withSession { try $0.next(.undoable, count: 1).first?.name } } }

  /// The name of the command that ``redo(_:force:)`` would repeat, or `nil` if there is none.
  public var redoName: String? { get throws { try withSession { try $0.next(.redoable, count: 1).first?.name } } }

  /// Whether there is a command to undo.
  public var canUndo: Bool { get throws { try undoName != nil } }

  /// Whether there is a command to redo.
  public var canRedo: Bool { get throws { try redoName != nil } }

  /// Takes back the latest commands, up to `count`, and keeps what other programs have done since.
  ///
  /// If a later edit changed the same words, this throws and changes nothing. With `force` it overrides that edit,
  /// which stays in history.
  ///
  /// - Returns: A new step for each command that was undone.
  @discardableResult
  public func undo(_ count: Int = 1, force: Bool = false) throws -> [Step] {
    try withSession { try $0.turnBack(.undo, count: count, force: force) }
  }

  /// Repeats the commands that were undone last, up to `count`. A new command ends redo; an outside edit does not.
  @discardableResult
  public func redo(_ count: Int = 1, force: Bool = false) throws -> [Step] {
    try withSession { try $0.turnBack(.redo, count: count, force: force) }
  }

  /// Takes back any one step and keeps the later ones. This is a command, and can be undone.
  @discardableResult
  public func revert(_ step: Step.ID, force: Bool = false) throws -> Step? {
    try withSession { try $0.revert(step, force: force) }
  }

  /// Brings back any state that there ever was. This is a command, and can be undone.
  ///
  /// - Parameters:
  ///   - moment: When the files were as they should be again.
  ///   - paths: The files to restore, by the paths that they have or had last, or `nil` for all.
  ///   - force: Whether to go on although a step up to that moment came from another copy without its files.
  @discardableResult
  public func restore(_ moment: Moment, only paths: [TreePath]? = nil, force: Bool = false) throws -> Step? {
    try withSession { try $0.restore(moment, only: paths, force: force) }
  }

  /// The names of the marks, oldest first.
  public func marks() throws -> [String] {
    try withSession { session in
      try session.seal()
      return try session.state.history.marks().map(\.name)
    }
  }

  /// Names the present state, for ``Moment/mark(_:)``. A mark is not a step.
  public func mark(_ name: String) throws { try withSession { try $0.mark(name) } }
}
