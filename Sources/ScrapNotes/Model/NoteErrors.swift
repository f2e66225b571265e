// The wording of errors about reading and editing notes.
extension ScrapError {
  static func notANote(_ path: TreePath) -> ScrapError {
    ScrapError(
      .invalid, "\(path) is not a note",
      hint: "notes are visible .md, .markdown and .txt files outside \(Note.attachmentsFolder)/")
  }

  static func tooComplex(_ file: String) -> ScrapError {
    ScrapError(.limitExceeded, "the Markdown of \(file) is too large to read")
  }
}
