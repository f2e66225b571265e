// The parameters that several verbs share.
extension AnyParameter {
  private static let noteSummary: String = "A note's path, file name, title, alias or id."
  private static let querySummary: String =
    "Words, \"phrases\" and terms such as tag:NAME, in:FOLDER, is:open, has:KEY=VALUE or after:DATE. A leading - negates one."

  /// A note's name, which needs no quotes. The two share a name, so `.noteName` reads either.
  static let noteName = Parameter<String?>("NOTE", .rest, .note, summary: noteSummary)
  static let requiredNoteName = Parameter<String>("NOTE", .rest, .note, summary: noteSummary)
  static let query = Parameter<QueryText?>("QUERY", .rest, .query, summary: querySummary)
  static let requiredQuery = Parameter<QueryText>("QUERY", .rest, .query, summary: querySummary)
  static let document = Parameter<String>("DOC", .word, .file, key: "document", summary: "The document's path.")

  package static let note = Parameter<String?>(
    option: "--note", short: "-n", value: "NOTE", .note, summary: "Act on this note instead of the open one.")
  static let matching = Parameter<QueryText?>(
    option: "--where", value: "QUERY", .query,
    summary: "Act on every note that matches, archived ones too. If it is repeated, all must match.")
  static let at = Parameter<String?>(
    option: "--at", value: "WHEN", .moment, summary: "Read the document as it was then.")
  package static let dryRun = Parameter<Bool>(
    option: "--dry-run", summary: "Show what would change, and change nothing.")
  package static let author = Parameter<String?>(
    option: "--by", value: "NAME", summary: "Name who makes the step, in place of SCRAP_BY.")
  static let overwrite = Parameter<Bool>(option: "--force", summary: "Replace what is at the destination.")
  static let encoding = Parameter<String?>(
    option: "--encoding", value: "CODEPAGE", summary: "Read names that declare no encoding in this one, such as cp932.")
}
