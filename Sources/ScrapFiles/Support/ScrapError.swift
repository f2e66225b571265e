/// Why something could not be done, worded for the person who asked.
///
/// ```swift
/// do { try document.undo() } catch let error as ScrapError where error.code == .conflict { print(error) }
/// ```
public struct ScrapError: Error, Sendable, CustomStringConvertible {
  /// The kind of an error. Later releases may add kinds.
  public struct Code: Hashable, Sendable, CustomStringConvertible {
    /// The kind's name.
    public let description: String

    package init(_ description: String) { self.description = description }

    /// The operating system refused or failed.
    public static let system: Code = Code("system")
    /// What was named does not exist.
    public static let notFound: Code = Code("notFound")
    /// Something is in the way, and was left alone.
    public static let alreadyExists: Code = Code("alreadyExists")
    /// A name matches more than one thing.
    public static let ambiguous: Code = Code("ambiguous")
    /// The request makes no sense as it stands.
    public static let invalid: Code = Code("invalid")
    /// Stored data is not what its format or checksum says.
    public static let damaged: Code = Code("damaged")
    /// The data is sound, but needs something that this release lacks.
    public static let unsupported: Code = Code("unsupported")
    /// The data goes beyond one of the ``Limits``.
    public static let limitExceeded: Code = Code("limitExceeded")
    /// Another program changed a file between reading and saving. Trying again is safe.
    public static let changedMeanwhile: Code = Code("changedMeanwhile")
    /// Two changes touch the same words, and neither was applied.
    public static let conflict: Code = Code("conflict")
  }

  /// The kind of error.
  public let code: Code
  /// What went wrong, with the file and the cause.
  public let description: String
  /// What to do next.
  public let hint: String?
  /// The files of the document that the error is about, where it is about particular ones.
  public package(set) var paths: [TreePath] = []
  /// Facts of types that only a later module knows, which offers them as properties.
  package var facts: (any Sendable)?
  /// The way out that the hint describes, for a front end that has a command or an option for it.
  package var remedy: Remedy?
  /// The `errno` behind an error of the operating system.
  package var systemCode: Int32?

  package init(_ code: Code, _ description: String, remedy: Remedy?, paths: [TreePath] = []) {
    self.init(code, description, hint: remedy?.hint)
    self.remedy = remedy
    self.paths = paths
  }

  /// An error for a command of your own to throw.
  public init(_ code: Code, _ description: String, hint: String? = nil) {
    self.code = code
    self.description = description
    self.hint = hint
  }

  /// The same error, after words that say what was being done or where.
  package func prefixed(_ context: String) -> ScrapError {
    var error = ScrapError(code, "\(context): \(description)", hint: hint)
    error.paths = paths
    error.facts = facts
    error.remedy = remedy
    error.systemCode = systemCode
    return error
  }
}

extension ScrapError: LocalizedError {
  /// The same as ``description``.
  public var errorDescription: String? { description }
  /// The same as ``hint``.
  public var recoverySuggestion: String? { hint }
}
