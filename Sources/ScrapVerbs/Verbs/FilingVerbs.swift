extension AnyParameter {
  fileprivate static let source = Parameter<String>(
    "FROM", .word, .folder, summary: "The path of a folder or file in the document.")
  fileprivate static let destination = Parameter<String>(
    "TO", .word, .folder, summary: "Its new path, or a folder to put it in.")
  fileprivate static let text = Parameter<String?>("TEXT", .rest, readsBody: true, summary: "A line to add to it.")
}

extension Verb {
  static let mv = Verb(
    "mv", .source, .destination, summary: "Move or rename a folder, an attachment or any file. Links follow.",
    details: "If TO is a folder that exists, or ends in /, FROM goes into it. Nothing is ever replaced.",
    example: "Trips/2026 Archive/", effect: .writes
  ) { input, context in
    let source: TreePath = context.path(inDocument: input[.source])
    var destination: TreePath = context.path(inDocument: input[.destination])
    let isFolder: Bool = try context.notebook.read { files in
      try destination.isRoot || files.entry(at: destination)?.isFolder == true
    }
    if destination != source, isFolder || input[.destination].hasSuffix("/") {
      destination = destination.appending(source.name)
    }
    return try context.perform(MoveFile(source, to: destination), input)
  }

  static let today = Verb(
    "today", .text, summary: "Open the day's note, making it if need be, and append TEXT.",
    details:
      "It is YYYY-MM-DD.md at the top, unless .obsidian/daily-notes.json names a folder, a date format or a template.",
    example: "Called the ferry office", effect: .writes, needs: .documentOrNew
  ) { input, context in
    let day: DailyNote = try context.notebook.read { try DailyNote(at: Date(), in: $0, warn: context.client.warnOnce) }
    let note: TreePath = day.path
    let text: String? = input[.text]
    let command = Edit(text.map { AppendText($0, to: [note]).name } ?? NewNote(title: note.stem).name) { files in
      try day.make(in: &files)
      if let text { try AppendText(text, to: [note]).perform(on: &files) }
    }
    let result: ChangeResult = try context.perform(command, input)
    if !input[.dryRun] { context.state.openNote = note }
    return result
  }
}
