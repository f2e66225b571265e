/// A tag that is in use.
public struct TagUsage: Codable, Hashable, Sendable {
  /// The tag without "#", as the first note that has it spells it.
  public let name: String
  /// How many notes have it.
  public let count: Int
}
