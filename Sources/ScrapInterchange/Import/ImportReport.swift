/// What an ``Import`` brought in, and what it did not.
public struct ImportReport: Encodable, Hashable, Sendable {
  /// Something in the sources that the person importing should know about.
  public struct Remark: Encodable, Hashable, Sendable, CustomStringConvertible {
    /// The note or file, as it is called in the source.
    public let name: String
    /// What happened to it, and why.
    public let cause: String

    /// The name and the cause.
    public var description: String { "\(name): \(cause)" }
  }

  /// How many notes were added, bookmarks and checklists included.
  public internal(set) var notes: Int = 0
  /// How many attachments were added. Hidden files, such as a vault's settings, are not counted.
  public internal(set) var attachments: Int = 0
  /// How many notes the document had already.
  public internal(set) var alreadyThere: Int = 0
  /// What did not come in: whole notes and files, or parts of them.
  public internal(set) var leftOut: [Remark] = []
  /// Files that were taken byte for byte but got another name or folder. Links to them were not changed.
  public internal(set) var renamed: [Remark] = []
}
