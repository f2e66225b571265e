extension ScrapError.Code {
  /// There is nothing to undo or redo.
  public static let nothingToUndo: ScrapError.Code = ScrapError.Code("nothingToUndo")
}

extension Step {
  /// How a sentence names the step, such as `step 12 (Check "passport")`.
  package var title: String {
    "step \(label) (\(kind == .outside ? "outside edit" : kind == .command ? name : "\(kind): \(name)"))"
  }
}

// The wording of errors about documents and their history.
extension ScrapError {
  static func notADocument(_ name: String) -> ScrapError {
    ScrapError(
      .notFound, "\(name) is not a Scrap document: it has no manifest.json",
      hint: "\"scrap-pkg init\" makes a folder one, and adds nothing else")
  }

  static func foreignManifest(_ file: String) -> ScrapError {
    ScrapError(
      .unsupported, "\(file) belongs to another program: its \"format\" is not \"scrap\"",
      hint: "move it away, or choose another folder")
  }

  static func conflictMarkers(_ file: String) -> ScrapError {
    ScrapError(
      .damaged, "\(file) holds the conflict markers of an unfinished merge",
      hint: "keep one side in an editor; \"scrap-pkg repair\" makes a copy with the first")
  }

  static func otherType(_ name: String, found: String, wanted: String) -> ScrapError {
    ScrapError(.unsupported, "\(name) is a document of type \"\(found)\", not \"\(wanted)\"")
  }

  static func newerFormat(_ file: String, version: Int) -> ScrapError {
    ScrapError(
      .unsupported, "\(file) is of format version \(version), and this release reads up to \(Manifest.currentVersion)",
      hint: "upgrade Scrap")
  }

  static let manifestWouldBreak: ScrapError = ScrapError(
    .invalid, "the change would remove or break manifest.json, or change its id")

  static let stepTooLarge: ScrapError = ScrapError(
    .limitExceeded, "the change touches too many files for one step of history",
    hint: "do it in parts, or raise the limit with --limit text-size=NUMBER")

  static let noNumbersLeft: ScrapError = ScrapError(
    .damaged, "a file in \(Layout.history) uses the highest step number, so no step can follow it",
    hint: "\"scrap-pkg pack --no-history\" makes a copy that can be edited")

  static func nothingTo(_ kind: Step.Kind) -> ScrapError { ScrapError(.nothingToUndo, "there is nothing to \(kind)") }

  package static func noSuchStep(_ name: String) -> ScrapError {
    ScrapError(.notFound, "there is no step \(name)", hint: "\"history\" lists the steps")
  }

  static func ambiguousStep(_ name: String, among steps: [Step]) -> ScrapError {
    ScrapError(
      .ambiguous, "\(name) could be \(steps.map(\.title).joined(separator: " or "))", hint: "give the suffix too")
  }

  static func noSuchMark(_ name: String) -> ScrapError {
    ScrapError(.notFound, "there is no mark \"\(name)\"", hint: "\"history\" shows the marks")
  }

  static let noGroup: ScrapError = ScrapError(.invalid, "no group is open", hint: "\"begin NAME\" opens one")

  static func groupIsOpen(_ name: String, action: String) -> ScrapError {
    ScrapError(
      .invalid, "cannot \(action) while the group \"\(name)\" is open", hint: "\"commit\" or \"cancel\" it first")
  }

  static func notInHistory(_ path: TreePath) -> ScrapError {
    ScrapError(
      .notFound,
      "history does not hold that version of \(path): it keeps an attachment only when Scrap itself removes it",
      hint: "--force goes on without that file")
  }

  static func notArrived(_ action: String, _ step: Step, path: TreePath) -> ScrapError {
    ScrapError(
      .conflict, "cannot \(action) \(step.title): its version of \(path) has not arrived in this copy",
      hint: "wait for the sync to finish, or \"resolve\" a conflict copy; --force goes on regardless")
  }

  static func merged(_ step: Step, by merge: Step) -> ScrapError {
    ScrapError(
      .invalid,
      "cannot go back to \(step.title): it was made in another copy, and came here with the merge in step \(merge.label)",
      hint: "name step \(merge.label) instead, or see the change with \"diff \(step.label)\"")
  }

  /// `obstacle` is the step that is in the way at the first of the conflicts.
  static func conflict(_ action: String, _ step: Step, _ conflicts: [Conflict], obstacle: Step?) -> ScrapError {
    let clashes: [String] = conflicts.enumerated().map {
      $0 == 0 ? "\($1) by \(obstacle?.title ?? "another program")" : "\($1)"
    }
    return ScrapError(
      .conflict, "cannot \(action) \(step.title): \(clashes.joined(separator: "; "))",
      hint: (obstacle.map { "\"diff \($0.label)\" shows that change; " } ?? "")
        + "\"\(action) --force\" overrides it and keeps it in history")
  }

  static func mergeConflicts(_ conflicts: [Conflict], with other: String) -> ScrapError {
    let list: String = conflicts.map(\.description).joined(separator: "; ")
    return ScrapError(
      .conflict, "cannot merge \(other), which changes what this copy changed too: \(list)",
      hint: "\"scrap-pkg diff\" compares the two; \"merge --force\" keeps both versions of whatever clashes")
  }

  static func notACopy(_ other: String, of name: String) -> ScrapError {
    ScrapError(
      .invalid, "\(other) is not a copy of \(name): their ids differ",
      hint: "\"scrap-pkg import\" brings in the notes of another document")
  }

  static func cacheFailed(_ error: CacheError) -> ScrapError {
    ScrapError(.system, "cannot keep an index, even in memory: \(error.message)")
  }
}
