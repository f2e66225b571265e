// The wording of errors about writing a whole file or folder.
extension ScrapError {
  static func wouldReplace(_ path: String) -> ScrapError {
    ScrapError(.alreadyExists, inTheWay(path).description, remedy: .replace)
  }

  static func cannotReplace(_ path: String, isFolder: Bool) -> ScrapError {
    let reason: String = isFolder ? "a folder, which a file never replaces" : "neither a file nor a folder"
    return ScrapError(.alreadyExists, "\(path) is \(reason)", hint: "choose another name")
  }

  static func inUse(_ path: String) -> ScrapError {
    ScrapError(
      .alreadyExists, "\(path) is not empty, and cannot be replaced: it is a volume or holds the current folder",
      hint: "name a new folder inside it")
  }

  package static func holdsSource(_ path: String, source: String) -> ScrapError {
    ScrapError(.invalid, "replacing \(path) would remove the source, \(source)", hint: "choose another name")
  }

  static func beingWritten(_ path: String) -> ScrapError {
    ScrapError(.changedMeanwhile, "another program is writing \(path)", hint: "try again when it has finished")
  }

  static func noRoom(_ path: String, needed: Int, free: Int) -> ScrapError {
    ScrapError(
      .limitExceeded, "\(path) needs \(needed) bytes, and the disk has space for \(free)",
      hint: "free some space and try again")
  }

  static func namesCollide(_ path: TreePath, _ other: TreePath?, in destination: String) -> ScrapError {
    ScrapError(
      .alreadyExists,
      "\(path) and \(other?.description ?? "another name") are the same on the volume of \(destination)",
      hint: "rename one of them, or use a volume that tells such names apart")
  }

  /// The same error, about `path` rather than the temporary name that stood in for it.
  package func naming(_ path: String, insteadOf temporary: String) -> ScrapError {
    var text = Bytes(description.utf8)
    guard let start = text.firstOffset(of: Bytes(temporary.utf8)) else { return self }
    text.replaceSubrange(start..<start + temporary.utf8.count, with: path.utf8)
    var error = ScrapError(code, String(utf8: text), hint: hint)
    error.systemCode = systemCode
    return error
  }
}
