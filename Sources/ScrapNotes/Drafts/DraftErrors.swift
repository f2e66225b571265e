// The wording of errors about drafts.
extension ScrapError {
  static func draftLostItsNote(_ path: TreePath) -> ScrapError {
    ScrapError(.notFound, "\(path) has been deleted", hint: "bring it back, or save the text as a new note")
  }

  static func undoIsBlocked(_ step: Step, in path: TreePath) -> ScrapError {
    ScrapError(
      .conflict, "cannot undo step \(step.label), since a later edit of \(path) changed the same words",
      hint: "the note's history has every version")
  }

  static func draftIsBusy(_ path: TreePath) -> ScrapError {
    ScrapError(.changedMeanwhile, "another save of \(path) has not finished", hint: "try again")
  }
}
