extension Notebook {
  /// What came of running a command.
  public struct Outcome<Output> {
    /// What the command told, such as the path that it chose.
    public let output: Output
    /// The step, or `nil` if the command changed nothing or a group is open.
    public let step: Step?
  }

  /// Performs a command as one step, and returns what it tells.
  ///
  /// ```swift
  /// let path = try notebook.run(NewNote(title: "Ferry")).output  // "Ferry 2.md" if "Ferry.md" is taken
  /// let renamed = try notebook.run(RenameNote(path, to: "Boat")).output
  /// print(try notebook.note(at: renamed).title)
  /// ```
  ///
  /// - Throws: What the command throws, or a `ScrapError` if the step cannot be saved.
  public func run<Output>(_ command: some ReportingCommand<Output>) throws -> Outcome<Output> {
    var output: Output?
    let step: Step? = try perform(Capture(command: command) { output = $0 })
    guard let output else { throw ScrapError(.invalid, "\"\(command.name)\" was not run") }
    return Outcome(output: output, step: step)
  }
}

extension Notebook.Outcome: Sendable where Output: Sendable {}

/// Performs a command, and hands on the output of each run. That of the last is the one that was saved.
private struct Capture<Base: ReportingCommand>: LinkAwareCommand {
  let command: Base
  var linkIndex: LinkIndex?
  let receive: (Base.Output) -> Void

  var name: String { command.name }

  func perform(on files: inout FileTree) throws {
    var indexed: (any LinkAwareCommand)? = command as? any LinkAwareCommand
    indexed?.linkIndex = linkIndex
    receive(try (indexed as? Base ?? command).run(on: &files))
  }
}
