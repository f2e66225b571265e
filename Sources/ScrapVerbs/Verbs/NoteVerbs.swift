extension AnyParameter {
  fileprivate static let optionalTitle = Parameter<String?>(
    "TITLE", .rest, readsBody: true, summary: "The note's title.")
  fileprivate static let firstText = Parameter<String?>(
    "TEXT", .body, summary: "The note's text. If no title is given, it may have front matter.")
  fileprivate static let title = Parameter<String>("TITLE", .rest, summary: "The new title.")
  fileprivate static let text = Parameter<String?>(
    "TEXT", .rest, readsBody: true, unless: .file, summary: "The text, in Markdown.")
  fileprivate static let old = Parameter<String>("OLD", summary: "The text to find.")
  fileprivate static let new = Parameter<String>("NEW", summary: "The text to put in its place.")
  fileprivate static let destination = Parameter<String>(
    "FOLDER", .rest, .folder, summary: "The folder, or / for the top.")
  fileprivate static let file = Parameter<String?>(
    option: "--file", value: "FILE", .file, summary: "Take the text from a file.")
  fileprivate static let folder = Parameter<String?>(
    option: "--in", value: "FOLDER", .folder, summary: "Put the note in this folder.")
  package static let paper = Parameter<Bool>(
    option: "--paper", isForDisplay: true, summary: "Draw the note on a yellow ruled notepad.")
}

extension Verb {
  private static let severalLines: String =
    "Without TEXT, it takes the lines that follow, up to a line with only a dot or the end of the input."

  static let notes: [Verb] = [
    Verb(
      "new", .optionalTitle, body: .firstText, summary: "Make a note and open it.",
      details:
        "Without a title it is \"New Note\". With - as the title, its text is standard input, which may have front matter, and a text that has no title gets one from its first line.",
      options: [.folder], example: "Packing", effect: .writes, needs: .documentOrNew
    ) { input, context in
      let folder: TreePath = input[.folder].map(TreePath.init(folder:)) ?? context.options.confinement?.folder ?? .root
      let title: String? = input[.optionalTitle]
      if title == nil, let text = input[.firstText] {
        return try context.perform(NewNoteFromText(text, in: folder), input, opensResult: true)
      }
      return try context.perform(
        NewNote(title: title, body: input[.firstText] ?? "", in: folder), input, opensResult: true)
    },

    Verb("open", .requiredNoteName, summary: "Make a note the one that commands act on.", example: "Packing") {
      input, context in
      let path: TreePath = try context.note(input)
      context.state.openNote = path
      return OpenResult(path: path)
    },

    Verb(
      "show", .noteName, summary: "Show a note, rendered.", options: [.note, .paper],
      example: "--paper Packing", effect: .reads
    ) { input, context in
      let note: Note = try context.notebook.note(at: context.note(input))
      return NoteResult(note: NoteRecord(NoteSummary(note)), body: note.body)
    },

    Verb(
      "cat", .noteName, summary: "Print a note's exact bytes.", options: [.note],
      example: "Packing --at 3d", effect: .reads
    ) { input, context in
      let path: TreePath = try context.note(input)
      return ContentResult(
        FileContent(try context.notebook.bytes(at: path)), at: path,
        limits: context.options.files.limits)
    },

    Verb(
      "append", .text, summary: "Add a line at the end of a note.",
      details: severalLines,
      options: [.note, .matching, .file], example: "Leave at nine", effect: .writes
    ) { input, context in
      let text: String = try text(input, context)
      return try context.perform(on: context.notes(input), input) { AppendText(text, to: $0) }
    },

    Verb(
      "write", .text, summary: "Replace all of a note below its front matter.",
      details: severalLines + " If the text has front matter, its keys other than id are set in the note's.",
      options: [.note, .matching, .file], example: "--file draft.md", effect: .writes
    ) { input, context in
      let text: String = try text(input, context)
      return try context.perform(on: context.notes(input), input) { WriteText(text, to: $0) }
    },

    Verb(
      "replace", .old, .new, summary: "Replace some text wherever it occurs below the front matter.",
      options: [.note, .matching], example: "nine \"half past ten\"", effect: .writes
    ) { input, context in
      try context.perform(on: context.notes(input), input) {
        ReplaceText(input[.old], with: input[.new], in: $0)
      }
    },

    edit,

    Verb(
      "rename", .title, summary: "Change a note's title and file name. Links to it follow.", options: [.note],
      example: "Packing list", effect: .writes
    ) { input, context in
      try context.perform(RenameNote(context.note(input), to: input[.title]), input)
    },

    Verb(
      "move", .destination, summary: "Move a note to a folder, or to / for the top. Links follow.",
      options: [.note, .matching], example: "Trips/2026", effect: .writes
    ) { input, context in
      try context.perform(MoveNotes(context.notes(input), to: TreePath(folder: input[.destination])), input)
    },

    Verb(
      "delete", .noteName, summary: "Delete a note, with the attachments that no other note names.",
      options: [.note, .matching], example: "Packing", effect: .writes
    ) { input, context in
      let notes: Set<TreePath> = Set(try context.notes(input))
      let linkers: [TreePath] = Set(try context.notebook.backlinks(toAny: notes).map(\.note)).subtracting(notes)
        .sorted()
      let result: ChangeResult = try context.perform(DeleteNotes(notes.sorted()), input)
      if !linkers.isEmpty {
        let names: String = linkers.prefix(5).map(\.description).joined(separator: ", ")
        let more: String = linkers.count > 5 ? " and \(linkers.count - 5) more" : ""
        context.client.warn("\(notes.count == 1 ? "it is" : "they are") still linked from \(names)\(more)")
      }
      return result
    },

    mv, today,
  ]

  private static func text(_ input: Input, _ context: Context) throws -> String {
    guard let path = input[.file] else {
      if let text = input[.text] { return text }
      throw UsageError("no text was given, so nothing was changed", hint: "write \"\" empties a note")
    }
    guard !input.has(.text) else { throw UsageError.conflicting("TEXT", "--file") }
    let content = try FileContent(contentsOf: path)
    let most: Int = context.options.files.limits.textSize
    guard content.size <= most else { throw ScrapError.overLimit(path, limit: "text-size", value: most) }
    return TextEncoding.text(of: try content.bytes())
  }
}

extension TreePath {
  /// A folder as people type it: "/" and "." are the top, and extra slashes mean nothing.
  init(folder text: String) { self.init(TreePath(text).components.filter { $0 != "." }.joined(separator: "/")) }
}
