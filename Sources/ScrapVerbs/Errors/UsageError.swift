/// A verb was not called as it wants to be.
package struct UsageError: Error, Codable, CustomStringConvertible {
  package let description: String
  package let hint: String?

  package init(_ description: String, hint: String? = nil) {
    self.description = description
    self.hint = hint
  }

  static func notANumber(_ text: String, called name: String, in range: ClosedRange<Int>) -> UsageError {
    let end: String = range.upperBound == .max ? "" : " to \(range.upperBound)"
    return UsageError("\(name) must be a number from \(range.lowerBound)\(end), not \"\(text)\"")
  }

  static func conflicting(_ first: String, _ second: String) -> UsageError {
    UsageError("give either \(first) or \(second), not both")
  }

  static func nulInPath(_ name: String) -> UsageError { UsageError("\(name) is a path, which cannot hold a NUL") }
}
