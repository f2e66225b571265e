// The wording of what an export refuses or leaves out. A reason follows the file's path in a report.
extension ScrapError {
  static let notABookmark: ScrapError = ScrapError(.unsupported, "it is not a bookmark")
  static let addressIsScript: ScrapError = ScrapError(.unsupported, "its address is a script")
  static let holdsOnlyText: ScrapError = ScrapError(.unsupported, "this format holds no attachments")
  static let unlinked: ScrapError = ScrapError(.unsupported, "no exported note links to it")
  static let symbolicLink: ScrapError = ScrapError(.unsupported, "it is a symbolic link")
  static let inTheTrash: ScrapError = ScrapError(.unsupported, "it is in the trash")
  static let editorsBackup: ScrapError = ScrapError(.unsupported, "it is a backup or an editor's working file")
  static let conflictCopy: ScrapError = ScrapError(.unsupported, "it is a sync tool's conflict copy")
  static let markedPrivate: ScrapError = ScrapError(.unsupported, "it is marked as private")
  static let holdsComments: ScrapError = ScrapError(.unsupported, "it holds comments")
  static let onlyInComments: ScrapError = ScrapError(.unsupported, "only a comment or a private note links to it")
  static let unclosedComment: ScrapError = ScrapError(.invalid, "all after a %% that is never closed is a comment")
  static let titleIsLost: ScrapError = ScrapError(.invalid, "its title cannot be added to its front matter")
  static let badBundleInformation: ScrapError = ScrapError(
    .invalid, "its \"textbundle\" key is not a JSON object, so other apps' keys are missing from info.json")

  static func exportOverDocument(_ path: String) -> ScrapError {
    ScrapError(.invalid, "cannot export to \(path): that would replace a document's files", hint: "choose another name")
  }

  static func exportOverHistory(_ path: String, sign: String) -> ScrapError {
    ScrapError(
      .invalid, "cannot export to \(path): that would replace a document or version control (\(sign))",
      hint: "choose another name")
  }

  static func notAnExportableNote(_ path: TreePath) -> ScrapError {
    ScrapError(.notFound, "cannot export \(path): there is no such note")
  }
}
