/// A command that has something to tell its caller, such as the path that it chose.
///
/// `Notebook.run` performs one and returns its output. Performed as any other command, it drops that.
public protocol ReportingCommand<Output>: Command {
  /// What the command tells.
  associatedtype Output

  /// Makes the change, and tells what came of it. Like `perform(on:)`, this may be run again.
  ///
  /// - Throws: Whatever keeps the change from being made. Nothing is changed then.
  func run(on files: inout FileTree) throws -> Output
}

extension ReportingCommand {
  /// Makes the change, and drops the output.
  ///
  /// - Throws: What ``run(on:)`` throws.
  public func perform(on files: inout FileTree) throws { _ = try run(on: &files) }
}
