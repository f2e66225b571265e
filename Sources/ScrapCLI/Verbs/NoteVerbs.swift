extension Option {
  fileprivate static let file: Option = Option("--file", value: "FILE", .file, summary: "Take the text from a file.")
  fileprivate static let folder: Option = Option(
    "--in", value: "FOLDER", .folder, summary: "Put the note in this folder.")
  fileprivate static let paper: Option = Option("--paper", summary: "Draw the note on a yellow ruled notepad.")
}

extension Verb {
  private static let severalLines: String =
    "Without TEXT, it takes the lines that follow, up to a line with only a dot or the end of the input."

  static let notes: [Verb] = [
    Verb(
      "new", Operand.text("TITLE").optional.orInput, summary: "Make a note and open it.",
      details:
        "Without a title it is \"New Note\". With - as the title, its text is standard input, which may have front matter, and a text that has no title gets one from its first line.",
      options: [.folder], example: "Packing", effect: .writes, needs: .documentOrNew
    ) { arguments, shell in
      let folder: TreePath = TreePath(folder: arguments[.folder] ?? "")
      guard let text = arguments.input else {
        return try shell.perform(NewNote(title: arguments.optional("TITLE"), in: folder), arguments, opensResult: true)
      }
      return try shell.perform(NewNoteFromText(text, in: folder), arguments, opensResult: true)
    },

    Verb("open", .note, summary: "Make a note the one that commands act on.", example: "Packing") { arguments, shell in
      let path: TreePath = try shell.note(arguments)
      shell.state.openNote = path
      return Report(json: ["path": path])
    },

    Verb(
      "show", Operand.note.optional, summary: "Show a note, rendered.", options: [.note, .paper],
      example: "--paper Packing", effect: .reads
    ) { arguments, shell in
      Report(
        showing: try shell.notebook.note(at: shell.note(arguments)), onPaper: arguments.has(.paper),
        limits: shell.options.files.limits)
    },

    Verb(
      "cat", Operand.note.optional, summary: "Print a note's exact bytes.", options: [.note],
      example: "Packing --at 3d", effect: .reads
    ) { arguments, shell in
      let path: TreePath = try shell.note(arguments)
      return Report(
        content: FileContent(try shell.notebook.read { try $0.bytes(at: path) }), at: path,
        limits: shell.options.files.limits)
    },

    Verb(
      "append", Operand.text("TEXT").orInput(unless: .file), summary: "Add a line at the end of a note.",
      details: severalLines,
      options: [.note, .matching, .file], example: "Leave at nine", effect: .writes
    ) { arguments, shell in
      let text: String = try text(arguments, shell)
      return try shell.perform(on: shell.notes(arguments), arguments) { AppendText(text, to: $0) }
    },

    Verb(
      "write", Operand.text("TEXT").orInput(unless: .file), summary: "Replace all of a note below its front matter.",
      details: severalLines + " If the text has front matter, its keys other than id are set in the note's.",
      options: [.note, .matching, .file], example: "--file draft.md", effect: .writes
    ) { arguments, shell in
      let text: String = try text(arguments, shell)
      return try shell.perform(on: shell.notes(arguments), arguments) { WriteText(text, to: $0) }
    },

    Verb(
      "replace", .one("OLD"), .one("NEW"), summary: "Replace some text wherever it occurs below the front matter.",
      options: [.note, .matching], example: "nine \"half past ten\"", effect: .writes
    ) { arguments, shell in
      try shell.perform(on: shell.notes(arguments), arguments) {
        ReplaceText(arguments["OLD"], with: arguments["NEW"], in: $0)
      }
    },

    edit,

    Verb(
      "rename", .text("TITLE"), summary: "Change a note's title and file name. Links to it follow.", options: [.note],
      example: "Packing list", effect: .writes
    ) { arguments, shell in
      try shell.perform(RenameNote(shell.note(arguments), to: arguments["TITLE"]), arguments)
    },

    Verb(
      "move", .text("FOLDER", .folder), summary: "Move a note to a folder, or to / for the top. Links follow.",
      options: [.note, .matching], example: "Trips/2026", effect: .writes
    ) { arguments, shell in
      try shell.perform(MoveNotes(shell.notes(arguments), to: TreePath(folder: arguments["FOLDER"])), arguments)
    },

    Verb(
      "delete", Operand.note.optional, summary: "Delete a note, with the attachments that no other note names.",
      options: [.note, .matching], example: "Packing", effect: .writes
    ) { arguments, shell in
      try shell.perform(DeleteNotes(shell.notes(arguments)), arguments)
    },
  ]

  private static func text(_ arguments: Arguments, _ shell: Shell) throws -> String {
    if arguments.input?.isEmpty == true && arguments.optional("TEXT") == nil {
      throw UsageError("no text was given, so nothing was changed", hint: "write \"\" empties a note")
    }
    guard let path = arguments[.file].map(shell.expand) else { return arguments.input ?? arguments["TEXT"] }
    guard arguments.optional("TEXT") == nil else { throw UsageError.conflicting("TEXT", "--file") }
    let (content, most): (FileContent, Int) = (try FileContent(contentsOf: path), shell.options.files.limits.textSize)
    guard content.size <= most else { throw ScrapError.overLimit(path, limit: "text-size", value: most) }
    return TextEncoding.text(of: try content.bytes())
  }
}

extension TreePath {
  /// A folder as people type it: "/" and "." are the top, and extra slashes mean nothing.
  init(folder text: String) { self.init(TreePath(text).components.filter { $0 != "." }.joined(separator: "/")) }
}
