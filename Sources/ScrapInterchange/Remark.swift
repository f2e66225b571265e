/// Something that an import or an export has to say about one note or file.
public struct Remark: Encodable, Hashable, Sendable, CustomStringConvertible {
  /// The note or file: in an import as its source calls it, and in an export by its path in the document.
  public let name: String
  /// What happened to it and why, such as "it is not a bookmark".
  public let cause: String

  /// The name and the cause.
  public var description: String { "\(name): \(cause)" }
}
