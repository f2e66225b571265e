extension ChangeResult: Reportable {
  func report(_ request: Request) throws -> Report {
    var fields: Fields = ["step": step, "name": name, "paths": paths]
    if let conflicts { fields = fields + ["paths": step == nil ? [] : paths, "conflicts": conflicts.map(\.path)] }
    if let skipped { fields = fields + ["skipped": skipped] }
    var report = Report(json: fields) { _ in [headline] + removals + (conflicts ?? []).flatMap(\.lines) }
    if let stepID { report.steps = [stepID] }
    return try report.previewing(preview)
  }

  private var headline: StyledText {
    guard let step else { return isInGroup ? "\("In the group:", .dim) \(name)" : "Nothing changed." }
    // A name may not tell of links that followed, or of attachments that went along.
    let tellsCount: Bool = name.split(separator: " ").contains("\(fileCount)")
    let reach: String = fileCount > 1 && !tellsCount ? " (\(fileCount) files)" : ""
    return "\(StyledText("Step \(step):", .dim)) \(name)\(reach, .dim)"
  }

  /// A line for each of the first attachments that the step removed.
  private var removals: [StyledText] {
    let named: [StyledText] = removedAttachments.prefix(10).map { "Removed \($0)" }
    let rest: Int = removedAttachments.count - named.count
    return rest > 0 ? named + ["and \(rest) more"] : named
  }
}

extension ConflictRecord {
  /// What became of the file, and both sides of each passage that clashed.
  fileprivate var lines: [StyledText] {
    func side(_ sign: String, _ text: String) -> [StyledText] {
      StyledText.lines(of: text).map { StyledText(sign, .dim) + $0 }
    }
    let notice: String =
      otherPath.map { "The other \(path) is now \($0); links to it still lead to this copy's" }
      ?? "Both versions are kept where they clash in \(path)"
    return [StyledText(notice, .yellow)] + clashes.flatMap { side("  < ", $0.ours) + side("  > ", $0.theirs) }
  }
}

extension BookmarkResult: Reportable {
  func report(_ request: Request) throws -> Report {
    try change.report(request).adding(["existing": existing]).noting(remarks)
  }
}

extension RetagResult: Reportable {
  func report(_ request: Request) throws -> Report {
    try change.report(request).noting("No note has the tag \(unusedTag ?? "").", if: unusedTag != nil)
  }
}
