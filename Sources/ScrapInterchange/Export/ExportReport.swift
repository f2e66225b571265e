/// What an ``Export`` holds, and what it does not.
public struct ExportReport: Encodable, Hashable, Sendable {
  /// How many notes went out.
  public let noteCount: Int
  /// How many attachments went out.
  public let attachmentCount: Int
  /// What did not go out, in order of path: whole files, or parts of them.
  public let leftOut: [Remark]
  /// What went out though it may not be meant for others, in order of path: the trash, backups, notes with comments.
  public let sensitive: [Remark]
}
