/// What an ``Import`` brought in, and what it did not.
public struct ImportReport: Encodable, Hashable, Sendable {
  private enum CodingKeys: CodingKey {
    case noteCount, attachmentCount, alreadyThereCount, taggedCount, leftOut, renamed, guessed
  }

  /// The step, or `nil` if nothing changed or a group is open. It is not encoded.
  public internal(set) var step: Step?
  /// Where the notes that were added went, in the order in which they were placed. It is not encoded.
  public internal(set) var notes: [TreePath] = []
  /// Where the attachments that were added went. It is not encoded.
  public internal(set) var attachments: [TreePath] = []
  /// How many notes were added, bookmarks and checklists included.
  public internal(set) var noteCount: Int = 0
  /// How many attachments were added. Hidden files, such as a vault's settings, are not counted.
  public internal(set) var attachmentCount: Int = 0
  /// How many notes the document had already.
  public internal(set) var alreadyThereCount: Int = 0
  /// How many of those are bookmarks that gained a tag.
  public internal(set) var taggedCount: Int = 0
  /// What did not come in: whole notes and files, or parts of them.
  public internal(set) var leftOut: [Remark] = []
  /// Files that were taken byte for byte but got another name or folder. Links to them were not changed.
  public internal(set) var renamed: [Remark] = []
  /// Files whose encoding had to be guessed.
  public internal(set) var guessed: [Remark] = []
}
