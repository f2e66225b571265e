extension AnyParameter {
  private static let nameSummary: String = "The attachment's path or file name."

  fileprivate static let files = Parameter<[String]>("FILE", .rest, .file, key: "files", summary: "The files to copy.")
  fileprivate static let attachment = Parameter<String>("NAME", .word, .attachment, summary: nameSummary)
  fileprivate static let unquotedAttachment = Parameter<String>("NAME", .rest, .attachment, summary: nameSummary)
  fileprivate static let destination = Parameter<String>(
    "DEST", .word, .file, key: "destination", summary: "The file to write, or a folder for it.")
  fileprivate static let all = Parameter<Bool>(
    option: "--all", summary: "List those of the whole document, even if a note is open.")
}

extension Verb {
  static let attachments: [Verb] = [
    Verb(
      "attach", .files,
      summary: "Copy files into the document, and link to them from the note if one is open.",
      details: "They go where .obsidian/app.json says, or else into attachments/.",
      options: [.note, .matching], example: "ticket.pdf", effect: .writes
    ) { input, context in
      let files: [NewAttachment] = try input[.files].map {
        NewAttachment(name: Disk.split($0).name, content: try FileContent(contentsOf: $0))
      }
      let notes: [TreePath] =
        try input.has(.matching)
        ? context.notes(input) : [context.optionalNote(input) ?? context.openNote].compactMap(\.self)
      return try context.perform(
        AttachFiles(input.has(.matching) && notes.isEmpty ? [] : files, to: notes), input)
    },

    Verb(
      "attachments", summary: "List the attachments of a note, or all if none is open.", options: [.note, .all],
      effect: .reads
    ) { input, context in
      let paths: [TreePath] = try context.attachments(
        of: input[.all] ? nil : context.optionalNote(input) ?? context.openNote)
      let files: [PlacedEntry] = try context.notebook.read { files in
        try paths.compactMap { path in try files.entry(at: path).map { PlacedEntry(path, $0) } }
      }
      return AttachmentListResult(files: files.map(FileRecord.init))
    },

    Verb(
      "extract", .attachment, .destination,
      summary: "Copy an attachment out, to a file or into a folder.",
      options: [.note, .overwrite], example: "ticket.pdf ~/Downloads", effect: .reads
    ) { input, context in
      let path: TreePath = try context.attachment(
        named: input[.attachment], of: context.optionalNote(input) ?? context.openNote)
      var destination: String = input[.destination]
      if try destination.hasSuffix("/") || Disk.status(of: destination + "/.") != nil {
        destination += (destination.hasSuffix("/") ? "" : "/") + path.name
      }
      try Disk.publish(
        context.notebook.read { try $0.content(at: path) }, to: destination, replacing: input[.overwrite])
      return ExtractionResult(path: path, destination: destination)
    },

    Verb(
      "detach", .unquotedAttachment,
      summary: "Remove a note's links to an attachment, and the file if no other note names it.",
      details: "With no note open, it removes the file and every link to it.", options: [.note], example: "ticket.pdf",
      effect: .writes
    ) { input, context in
      let note: TreePath? = try context.optionalNote(input) ?? context.openNote
      return try context.perform(
        DetachFile(context.attachment(named: input[.unquotedAttachment], of: note), from: note), input)
    },
  ]
}
