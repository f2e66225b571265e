/// Adds lines at the end of notes, with each note's own line ends.
public struct AppendText: Command, Sendable {
  private let text: String
  private let notes: [TreePath]

  /// Appends Markdown, after an empty line where it would otherwise become part of a list, quote or table.
  public init(_ text: String, to notes: [TreePath]) {
    self.text = text
    self.notes = notes
  }

  /// What history shows for the step.
  public var name: String { "Append \(Wording.quoted(text)) to \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `limitExceeded` if it would grow too
  ///   large.
  public func perform(on files: inout FileTree) throws { try files.editNotes(notes) { $0.append(text) } }
}

/// Replaces all the text below the front matter of notes.
public struct WriteText: Command, Sendable {
  private let text: String
  private let notes: [TreePath]

  /// Writes Markdown as whole lines, with each note's own line ends.
  ///
  /// If the text has front matter, its keys other than `id` are set in each note's, where the others stay.
  public init(_ text: String, to notes: [TreePath]) {
    self.text = text
    self.notes = notes
  }

  /// What history shows for the step.
  public var name: String { "Write \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist, or `invalid` if the front matter of the
  ///   text or of a note is not valid.
  public func perform(on files: inout FileTree) throws {
    let given = NoteText(text: text, path: .root, limits: files.limits)
    if let problem = given.frontMatter.problem { throw ScrapError.invalidFrontMatter("the text", problem) }
    // Without a key, what stands between the dashes is a heading between two rules.
    let body: String = given.frontMatter.entries.isEmpty ? text : String(utf8: given.body)
    try files.editNotes(notes) { note in
      note.setBody(note.adopting(body, asLines: true))
      for entry in given.frontMatter.entries where entry.key != "id" { try note.copy(entry, from: given) }
    }
  }
}

/// Replaces every occurrence of a text below the front matter of notes.
public struct ReplaceText: Command, Sendable {
  private let old: String
  private let new: String
  private let notes: [TreePath]

  /// Replaces the exact text `old`. The command fails if none of the notes has it.
  public init(_ old: String, with new: String, in notes: [TreePath]) {
    self.old = old
    self.new = new
    self.notes = notes
  }

  /// What history shows for the step.
  public var name: String { "Replace \(Wording.quoted(old)) with \(Wording.quoted(new)) in \(Wording.notes(notes))" }

  /// Makes the change.
  ///
  /// - Throws: `ScrapError` with the code `notFound` if a note does not exist or none has the text, or `invalid` if
  ///   that text is empty.
  public func perform(on files: inout FileTree) throws {
    guard !old.isEmpty else { throw ScrapError.empty("the text to replace") }
    var isFound: Bool = notes.isEmpty
    try files.editNotes(notes) { if $0.replace(old, with: new) { isFound = true } }
    guard isFound else { throw ScrapError.noSuchText(old, in: notes) }
  }
}
