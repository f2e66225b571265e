// The wording of errors about drafts.
extension ScrapError {
  static func draftLostItsNote(_ path: TreePath) -> ScrapError {
    ScrapError(.notFound, "\(path) has been deleted", hint: "bring it back, or save the text as a new note")
  }

  static func draftIsBusy(_ path: TreePath) -> ScrapError {
    ScrapError(.changedMeanwhile, "another save of \(path) has not finished", hint: "try again")
  }
}
