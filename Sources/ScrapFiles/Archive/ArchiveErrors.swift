// The wording of errors about archives.
extension ScrapError {
  /// What can be wrong with one entry. Each completes a sentence that starts with the entry's name.
  enum EntryFault: String {
    case checksum = "does not match its checksum"
    case tooLong = "is larger than it claims"
    case tooShort = "is smaller than it claims"
    case undecodable = "does not expand to the size that it claims"
    case header = "has a header that disagrees with the archive's index"
    case overlap = "overlaps another entry"
    case duplicate = "is there twice"
    case beneathFile = "lies beneath a file or a link"
    case name = "has a name that is not UTF-8"
    case linkTarget = "is a link without a valid target"
    case cutOff = "is cut off"
    case uncertainName = "was saved, but the archive spells its name in two ways"
  }

  static let outOfMemory: ScrapError = ScrapError(.system, "there is not enough memory to compress or expand")

  static func damaged(_ archive: String, entry: String, _ fault: EntryFault) -> ScrapError {
    damaged(archive, "\(entry) \(fault.rawValue)")
  }

  static func unreadable(_ archive: String, entry: String, cause: String?) -> ScrapError {
    ScrapError(.damaged, "\(archive) is damaged: \(entry) cannot be read (\(cause ?? "its data is not valid"))")
  }

  static func notAnArchive(_ path: String) -> ScrapError { ScrapError(.invalid, "\(path) is not a zip archive") }

  static func archiveCutOff(_ path: String) -> ScrapError {
    damaged(path, "the index at its end is missing, so it may be cut off")
  }

  static func unreadableIndex(_ path: String) -> ScrapError { damaged(path, "the index at its end cannot be read") }

  static func tooManyEntries(_ path: String, _ limits: Limits) -> ScrapError {
    overLimit(path, limit: "entries", value: limits.entries)
  }

  static func splitArchive(_ path: String) -> ScrapError {
    ScrapError(
      .unsupported, "\(path) is one part of a split archive", hint: "join the parts with the tool that made them")
  }

  static func needsPassword(_ archive: String, entry: String) -> ScrapError {
    ScrapError(.unsupported, "\(entry) in \(archive) is protected by a password", remedy: .givePassword)
  }

  /// No cipher of the format tells a wrong password from damage for certain.
  static func wrongPassword(_ archive: String, entry: String) -> ScrapError {
    ScrapError(
      .invalid, "the password does not open \(entry) in \(archive)", hint: "if it is right, the archive is damaged")
  }

  static func unknownEncryption(_ archive: String, entry: String) -> ScrapError {
    ScrapError(
      .unsupported,
      "\(entry) in \(archive) is protected by a password in a way that Scrap cannot read: "
        + "it reads zips with AES or ZipCrypto, stored or deflated",
      hint: unpackElsewhere)
  }

  static func wouldDecrypt(_ path: String) -> ScrapError {
    ScrapError(
      .unsupported, "cannot save \(path): it would lose its password", hint: "unpack it, and edit the copy")
  }

  static func unknownMethod(_ archive: String, entry: String, method: Int) -> ScrapError {
    let name: String = method == ZipHeader.Method.deflate64 ? "Deflate64" : "method \(method)"
    return ScrapError(
      .unsupported, "\(entry) in \(archive) is compressed with \(name), which Scrap cannot read", hint: unpackElsewhere)
  }

  package static func unknownEncoding(_ name: String) -> ScrapError {
    ScrapError(.invalid, "there is no encoding named \"\(name)\"", hint: "\"iconv -l\" lists them")
  }

  static func wrongEncoding(_ archive: String, entry: String, encoding: String) -> ScrapError {
    ScrapError(.invalid, "the name \(entry) in \(archive) is not in \(encoding)", hint: "try another encoding")
  }

  static func readOnlyArchive(_ path: String) -> ScrapError {
    ScrapError(.system, "cannot write \(path): it is read-only", hint: "make it writable, or edit a copy")
  }

  static let reservedMimetype: ScrapError = invalidPath(ArchiveLayout.mimetype, "is reserved in a document's archive")

  static func nameTooLong(_ path: TreePath) -> ScrapError {
    invalidPath("\(path.description.prefix(80))…", "is too long for a zip archive")
  }

  static let lostTail: String = "the archive ends too soon: whatever came after the last entry that was found is lost"

  static func savedTwin(_ path: TreePath, as other: TreePath) -> String {
    "\(path) \(EntryFault.duplicate.rawValue); the second was saved as \(other)"
  }

  /// The error as one line of a list of what could not be saved, which need not repeat that the archive is damaged.
  func asLoss(in archive: String) -> String {
    let opening: String.UTF8View = Self.damaged(archive, "").description.utf8
    return description.utf8.starts(with: opening)
      ? String(utf8: description.utf8.dropFirst(opening.count)) : description
  }

  private static let unpackElsewhere: String = "unpack the archive with the tool that made it, or with 7-Zip"
}
