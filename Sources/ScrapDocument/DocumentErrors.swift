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

extension ScrapError {
  fileprivate struct Facts {
    var step: Step?
    var obstacle: Step?
    var conflicts: [Conflict] = []
  }

  /// The step that could not be undone, redone, reverted or gone back to.
  public var step: Step? { (facts as? Facts)?.step }
  /// The later step that is in the way, if it is known.
  public var obstacle: Step? { (facts as? Facts)?.obstacle }
  /// Each place that clashes, with its file and its lines.
  public var conflicts: [Conflict] { (facts as? Facts)?.conflicts ?? [] }

  fileprivate func with(_ facts: Facts) -> ScrapError {
    var error: ScrapError = self
    error.facts = facts
    return error
  }
}

// The wording of errors about documents and their history.
extension ScrapError {
  static func notADocument(_ name: String) -> ScrapError {
    ScrapError(
      .notFound, "\(name) is not a Scrap document: it has no manifest.json",
      remedy: .adoptFolder)
  }

  static func foreignManifest(_ file: String) -> ScrapError {
    ScrapError(
      .unsupported, "\(file) belongs to another program: its \"format\" is not \"scrap\"",
      hint: "move it away, or choose another folder")
  }

  static func conflictMarkers(_ file: String) -> ScrapError {
    ScrapError(
      .damaged, "\(file) holds the conflict markers of an unfinished merge",
      remedy: .keepOneSide, paths: [Layout.manifest])
  }

  static func otherType(_ name: String, found: String, wanted: String) -> ScrapError {
    ScrapError(.unsupported, "\(name) is a document of type \"\(found)\", not \"\(wanted)\"")
  }

  static func newerFormat(_ file: String, version: Int) -> ScrapError {
    ScrapError(
      .unsupported, "\(file) is of format version \(version), and this release reads up to \(Manifest.currentVersion)",
      hint: "upgrade Scrap")
  }

  static func newerSchema(_ name: String, _ version: Int, than wanted: Int) -> ScrapError {
    ScrapError(
      .unsupported, "\(name) has schema version \(version), and this app reads up to \(wanted)", hint: "upgrade the app"
    )
  }

  static func negative(_ subject: String, _ value: Int) -> ScrapError {
    ScrapError(.invalid, "\(subject) cannot be negative, and is \(value)")
  }

  static let manifestWouldBreak: ScrapError = ScrapError(
    .invalid, "the change would remove or break manifest.json, or change its id")

  static let stepTooLarge: ScrapError = ScrapError(
    .limitExceeded, "the change touches too many files for one step of history",
    remedy: .splitChange)

  static let noNumbersLeft: ScrapError = ScrapError(
    .damaged, "a file in \(Layout.history) uses the highest step number, so no step can follow it",
    remedy: .packWithoutHistory)

  static func nothingTo(_ kind: Step.Kind) -> ScrapError { ScrapError(.nothingToUndo, "there is nothing to \(kind)") }

  package static func noSuchStep(_ name: String) -> ScrapError {
    ScrapError(.notFound, "there is no step \(name)", remedy: .listSteps)
  }

  static func ambiguousStep(_ name: String, among steps: [Step]) -> ScrapError {
    ScrapError(
      .ambiguous, "\(name) could be \(steps.map(\.title).joined(separator: " or "))", hint: "give the suffix too")
  }

  static func noSuchMark(_ name: String) -> ScrapError {
    ScrapError(.notFound, "there is no mark \"\(name)\"", remedy: .listMarks)
  }

  static let noGroup: ScrapError = ScrapError(.invalid, "no group is open", remedy: .openGroup)

  static func groupIsOpen(_ name: String, action: String) -> ScrapError {
    ScrapError(
      .invalid, "cannot \(action) while the group \"\(name)\" is open", remedy: .endGroup)
  }

  static func notInHistory(_ path: TreePath) -> ScrapError {
    ScrapError(
      .notFound,
      "history does not hold that version of \(path)"
        + (path.isProse ? "" : ": another program replaced it while the cache had no copy"),
      remedy: .skipMissingFile, paths: [path])
  }

  static func notArrived(_ action: String, _ step: Step, path: TreePath) -> ScrapError {
    ScrapError(
      .conflict, "cannot \(action) \(step.title): its version of \(path) has not arrived in this copy",
      remedy: .waitForSync, paths: [path]
    ).with(Facts(step: step))
  }

  static func merged(_ step: Step, by merge: Step) -> ScrapError {
    ScrapError(
      .invalid,
      "cannot go back to \(step.title): it was made in another copy, and came here with the merge in step \(merge.label)",
      remedy: .nameMerge(merge.label, ratherThan: step.label)
    ).with(Facts(step: step, obstacle: merge))
  }

  /// `obstacle` is the step that is in the way at the first of the conflicts.
  static func conflict(_ action: String, _ step: Step, _ conflicts: [Conflict], obstacle: Step?, canSkip: Bool = false)
    -> ScrapError
  {
    let clashes: [String] = conflicts.enumerated().map {
      $0 == 0 ? "\($1) by \(obstacle?.title ?? "another program")" : "\($1)"
    }
    return ScrapError(
      .conflict, "cannot \(action) \(step.title): \(clashes.joined(separator: "; "))",
      remedy: canSkip
        ? .skipOrForce(obstacle: obstacle?.label) : .forceTakingBack(action: action, obstacle: obstacle?.label),
      paths: conflicts.map(\.path)
    ).with(Facts(step: step, obstacle: obstacle, conflicts: conflicts))
  }

  static func mergeConflicts(_ conflicts: [Conflict], with other: String) -> ScrapError {
    let list: String = conflicts.map(\.description).joined(separator: "; ")
    return ScrapError(
      .conflict, "cannot merge \(other), which changes what this copy changed too: \(list)",
      remedy: .forceMerge, paths: conflicts.map(\.path)
    ).with(Facts(conflicts: conflicts))
  }

  static func notACopy(_ other: String, of name: String) -> ScrapError {
    ScrapError(
      .invalid, "\(other) is not a copy of \(name): their ids differ",
      remedy: .importInstead)
  }

  static func cacheFailed(_ error: CacheError) -> ScrapError {
    ScrapError(.system, "cannot keep an index, even in memory: \(error.message)")
  }
}
