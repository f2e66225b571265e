/// What a verb returns: facts, which each front end words in its own way.
package protocol VerbResult: Codable, Sendable {}

/// The result of a verb that can be tried without being saved.
package protocol PreviewableResult: VerbResult {
  /// What a dry run would have changed, or `nil` if the run was real. The steps of a dry run do not exist.
  var preview: [FileDiff]? { get set }
}

extension Int {
  /// The number with a noun, such as "1 note" or "3 notes".
  package func counting(_ noun: String) -> String { "\(self) \(self == 1 ? noun : noun + "s")" }
}

extension Date {
  /// The time to the second, as results give it.
  var wholeSeconds: Date { Date(unixSeconds: unixSeconds) }
}
