// Turns what people say of steps into the steps themselves.
extension Context {
  /// What the note, `--by`, `--since` and `--until` choose. The open note has no part in it.
  func stepFilter(_ input: Input) throws -> StepFilter {
    StepFilter(
      path: try optionalNote(input, mayBeDeleted: true), by: input[.by], since: try input[.since].map(moment(named:)),
      until: try input[.until].map(moment(named:)))
  }

  /// The step with a label, or those of a range such as "12-40", newest first.
  func steps(named name: String) throws -> [Step] {
    let ends: [String] = name.split(separator: "-", omittingEmptySubsequences: false).map(String.init)
    guard ends.count == 2, ends.allSatisfy(Self.isStepLabel) else { return [try document.step(labelled: name)] }
    let first: Step = try document.step(labelled: ends[0])
    let last: Step = try document.step(labelled: ends[1])
    guard first.position <= last.position else { throw UsageError("the range \(name) must begin with its older step") }
    return try document.withTransaction { try $0.listing.steps(from: first, through: last) }
  }
}
