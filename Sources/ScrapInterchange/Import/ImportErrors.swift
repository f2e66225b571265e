// The wording of what goes wrong in an import.
extension ScrapError {
  static func emptySource(_ source: String) -> ScrapError {
    ScrapError(.invalid, "cannot import \(source): it is empty")
  }

  static func notAFileOrFolder(_ source: String) -> ScrapError {
    ScrapError(
      .unsupported, "cannot import \(source): it is a pipe or a device, and a source is read more than once",
      hint: "save it as a file and import that")
  }

  static func nothingToImport(_ sources: [String], leftOut: [Remark], remedy: Remedy?) -> ScrapError {
    let causes: [String] =
      leftOut.prefix(3).map { [$0.name] == sources ? $0.cause : $0.description }
      + (leftOut.count > 3 ? ["and \(leftOut.count - 3) more"] : [])
    let isUnknown: Bool = leftOut.contains { $0.cause == Cause.otherFormat(than: nil) }
    return ScrapError(
      .invalid,
      "nothing can be imported from \(sources.count == 1 ? sources[0] : "the \(sources.count) sources"): "
        + (causes.joined(separator: "; ").nonEmpty ?? Cause.noNotes),
      remedy: isUnknown ? .chooseFormat(among: ImportFormat.all.map(\.name)) : remedy)
  }

  static func compressedNonArchive(_ source: String) -> ScrapError {
    ScrapError(
      .invalid, "cannot import \(source): it is compressed, but is cut off or holds no tar archive",
      hint: "decompress it and import what comes out")
  }

  static func notInFormat(_ source: String, _ format: ImportFormat) -> ScrapError {
    ScrapError(.invalid, "\(source) is not in the \(format.name) format", remedy: .detectFormat)
  }

  static func differsBetweenParts(_ path: TreePath) -> ScrapError {
    ScrapError(.ambiguous, "two archives have different versions of \(path), and the first was taken")
  }

  static func noAddressColumn(_ source: String) -> ScrapError {
    ScrapError(
      .invalid, "\(source) has no header with a column named \"url\"", hint: "add a first row that names the columns")
  }

  static func ambiguousDate(_ text: String, in source: String, line: Int) -> ScrapError {
    ScrapError(
      .ambiguous, "line \(line) of \(source): in the date \"\(text)\", either the day or the month could be first",
      hint: "save the dates as YYYY-MM-DD")
  }
}

/// The wording of the causes in a report.
enum Cause {
  static let trashed: String = "it is in the trash"
  static let encrypted: String = "it is encrypted"
  static let encryptedPassage: String = "a passage is encrypted, and is kept as its cipher text"
  static let endsEarly: String = "the file is cut off, so later notes may be missing"
  static let notANote: String = "it is not a note"
  static let noNotes: String = "it holds no notes"
  static let innerArchive: String = "it is an archive inside a source; name the archive itself to import it"
  static let guessedEncoding: String =
    "it is not UTF-8 and was read as Windows-1252; if its letters are wrong, undo and import it with --encoding"
  static let noText: String = "it has no text file"
  static let cutOff: String = "the file ends in the middle of this note"
  static let query: String = "it is a saved search of Firefox, not an address"
  static let noAddress: String = "it has no address"
  static let unclosedQuote: String = "a quote is never closed, so the rest of the file cannot be read"
  static let linkLeaves: String = "it is a link to something outside what is imported"
  static let ownSetting: String = "the document has its own version of this hidden file"
  static let newerVersion: String = "the document has an older version of this note, which is not replaced"
  static let unlinked: String = "no note links to it"
  static let emptyFolder: String = "it is an empty folder"
  static let unusedTag: String = "no note has this tag"
  static let notContent: String = "it is history or version control, not content"

  static func dropped(_ part: String) -> String { "\(part) did not come in" }
  static func differs(from file: String) -> String {
    "it differs from the same note in \(file), which was taken; name it by itself to import it too"
  }
  static func otherFolder(_ names: [String]) -> String {
    "it is also in the folder \(names.joined(separator: "/")), and was put only in the first"
  }
  static func unknownZone(_ name: String) -> String {
    "the time zone \"\(name.prefix(64))\" is not known here, so a task is due by this machine's clock"
  }
  static func absentTarget(_ reference: String) -> String {
    "the link to \(reference) leads to nothing in the export or the document"
  }
  static func otherFormat(than format: ImportFormat?) -> String {
    format.map { "it is not in the \($0.name) format" } ?? "it is in no format that Scrap reads"
  }
  static func noText(under wanted: [String], found: [String]) -> String {
    let keys: String = found.prefix(12).joined(separator: ", ") + (found.count > 12 ? " and more" : "")
    return "it has no text in \(wanted.joined(separator: ", ")); its keys are \(keys)"
  }
  static func notAdded(_ parts: [String]) -> String {
    "the document has this note already, and did not take \(parts.joined(separator: ", "))"
  }
  static func missingAttachment(_ name: String) -> String { "the attachment \(name) is missing" }
  static func damagedAttachment(_ name: String) -> String { "the attachment \(name) is damaged" }
  static func unreadableDate(_ text: String) -> String { "the date \"\(text.prefix(64))\" cannot be read" }
  static func unreadableInfo(_ cause: String) -> String { "its dates and settings cannot be read: \(cause)" }
  static func unresolvedLink(_ title: String) -> String {
    "the link \"\(title)\" matches no single note, and still leads to Evernote"
  }
  static func renamed(to path: TreePath) -> String {
    "the name was taken, so it is now \(path); links to the old name were not changed and may lead to another file"
  }
}
