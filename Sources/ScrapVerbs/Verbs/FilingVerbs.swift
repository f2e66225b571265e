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
    details: "It is YYYY-MM-DD.md, in the folder that .obsidian/daily-notes.json names, or else at the top.",
    example: "Called the ferry office", effect: .writes, needs: .documentOrNew
  ) { input, context in
    let day = String(Date().localTime.prefix(10))
    let folder: TreePath = try context.notebook.read { try VaultSettings(in: $0).dailyNoteFolder() }
    let note: TreePath = folder.appending(day + ".md")
    if let format = try context.notebook.read({ try VaultSettings(in: $0).otherDailyNoteFormat() }) {
      context.client.warnOnce("the vault names its daily notes \(format), so Obsidian will not take \(note) for one")
    }
    let text: String? = input[.text]
    let command = Edit(text.map { AppendText($0, to: [note]).name } ?? NewNote(title: day).name) { files in
      if try files.entry(at: note) == nil { try files.write("", to: note) }
      if let text { try AppendText(text, to: [note]).perform(on: &files) }
    }
    let result: ChangeResult = try context.perform(command, input)
    if !input[.dryRun] { context.state.openNote = note }
    return result
  }
}
