/// Thrown out of long work when the client asks to stop, as with Ctrl-C.
package struct Interruption: Error {
  package init() {}
}

/// Any error that a verb throws, as a value that can be sent to a client.
package struct VerbFailure: Error, Codable, Equatable, CustomStringConvertible {
  /// The name of a `ScrapError.Code`, or else "usage", "interrupted" or "other".
  package let code: String
  package let message: String
  package let hint: String?
  package var paths: [TreePath] = []
  /// The labels of the step that could not be taken back, and of the one in its way.
  package var step: String?
  package var obstacle: String?

  package var description: String { message }
}

extension VerbFailure {
  package init(_ error: any Error) {
    switch error {
    case let error as ScrapError:
      self.init(
        code: error.code.description, message: error.description, hint: error.hint, paths: error.paths,
        step: error.step?.label, obstacle: error.obstacle?.label)
    case let error as UsageError: self.init(code: "usage", message: error.description, hint: error.hint)
    case let error as VerbFailure: self = error
    case is Interruption: self.init(code: "interrupted", message: "interrupted", hint: nil)
    default: self.init(code: "other", message: "\(error)", hint: nil)
    }
  }
}
