import CSystem

// The wording of errors about files and trees.
extension ScrapError {
  /// A failed system call. `action` completes "cannot …".
  package static func system(_ action: String, _ path: String, code: Int32 = scrap_errno()) -> ScrapError {
    let kind: Code = code == ENOENT ? .notFound : code == EEXIST ? .alreadyExists : .system
    let hint: String? = code == ENOSPC || code == EDQUOT ? "free some space and try again" : nil
    let cause = String(cString: strerror(code))
    var error = ScrapError(kind, "cannot \(action) \(path): \(cause)", hint: hint)
    error.systemCode = code
    return error
  }

  package static func noSuchFile(_ path: TreePath) -> ScrapError {
    ScrapError(.notFound, "there is no file \(path)")
  }

  package static func inTheWay(_ path: String) -> ScrapError {
    ScrapError(.alreadyExists, "\(path) already exists")
  }

  package static func notAFile(_ path: TreePath) -> ScrapError {
    ScrapError(.invalid, "\(path) is a folder or a link, not a file")
  }

  package static func notAFolder(_ path: TreePath) -> ScrapError {
    ScrapError(.invalid, "\(path) is a file or a link, not a folder")
  }

  package static func invalidPath(_ path: TreePath, _ reason: String) -> ScrapError {
    ScrapError(.invalid, "the path \"\(path)\" \(reason)")
  }

  package static func linkLeavesTree(_ path: TreePath, target: String) -> ScrapError {
    ScrapError(.invalid, "the link \(path) points outside the document, to \(target)")
  }

  package static func changedMeanwhile(_ path: String) -> ScrapError {
    ScrapError(.changedMeanwhile, "\(path) was changed by another program meanwhile", hint: "try again")
  }

  /// The same failure of the system, told of the document rather than of a file in its journal.
  func naming(_ root: String, insteadOfAnythingIn journal: String) -> ScrapError {
    guard let systemCode, Bytes(description.utf8).firstOffset(of: Bytes(journal.utf8)) != nil else { return self }
    return .system("save", root, code: systemCode)
  }

  /// The same failure, as the reason why a journal could not be rolled back.
  func unrecovered(_ root: String) -> ScrapError {
    var error = ScrapError(
      code, "cannot settle an interrupted save of \(root): \(description)",
      hint: hint ?? Remedy.reopenWritable.hint)
    error.remedy = hint == nil ? .reopenWritable : remedy
    error.systemCode = systemCode
    return error
  }

  package static func damaged(_ path: String, _ reason: String) -> ScrapError {
    ScrapError(.damaged, "\(path) is damaged: \(reason)", remedy: .repair)
  }

  /// `limit` is the name that `--limit` takes.
  package static func overLimit(_ subject: String, limit: String, value: Int) -> ScrapError {
    ScrapError(
      .limitExceeded, "\(subject) is over the \(limit) limit of \(value)",
      remedy: .raiseLimit(limit))
  }
}
