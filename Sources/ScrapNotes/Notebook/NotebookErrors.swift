// The wording of errors about finding notes.
extension ScrapError {
  static func noSuchNote(_ name: String, near: [TreePath] = []) -> ScrapError {
    let hint: String =
      (1...3).contains(near.count)
      ? "did you mean \(near.map { "\"\($0)\"" }.joined(separator: " or "))?"
      : "\"list --all\" shows the notes, and \"search\" finds one by its text"
    return ScrapError(.notFound, "there is no note \"\(name)\"", hint: hint)
  }

  static func ambiguousNote(_ name: String, among paths: [TreePath]) -> ScrapError {
    let list: String = paths.prefix(10).map(\.description).joined(separator: ", ") + (paths.count > 10 ? ", …" : "")
    return ScrapError(.ambiguous, "\"\(name)\" could be \(paths.count) notes: \(list)", hint: "give the path")
  }

  package static func notThereThen(_ note: TreePath) -> ScrapError {
    ScrapError(
      .notFound, "\(note) did not exist then",
      remedy: .listNoteSteps, paths: [note])
  }

  static func linksCross(_ confinement: Confinement) -> ScrapError {
    ScrapError(
      .invalid, "that would affect a link into or out of \(confinement.name), so nothing was changed",
      hint: "give a new note another title; leave an existing one as it is named, or ask the notebook's owner")
  }

  static func noSuchState(_ name: String, among states: [String]) -> ScrapError {
    ScrapError(
      .invalid, "there is no \"is:\(name)\"",
      hint:
        "a note can be \(states.joined(separator: ", ")); to find it as text, the query must hold double quotes around it"
    )
  }

  static func notADate(_ text: String) -> ScrapError {
    ScrapError(
      .invalid, "\"\(text)\" is not a date", hint: "write 2026-03-09, 2026-03-09T14:30, or an age such as 10m or 3d")
  }
}
