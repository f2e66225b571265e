extension AnyParameter {
  fileprivate static let sources = Parameter<[String]>(
    "SOURCE", .rest, .file, key: "sources", summary: "The files or folders to read.")
  fileprivate static let destination = Parameter<String>(
    "DEST", .word, .file, key: "destination", summary: "The file or folder to write.")
  fileprivate static let from = Parameter<String?>(
    option: "--from", value: "FORMAT", .choice(ImportFormat.names),
    summary: "Read this format: \(ImportFormat.all.map(\.name).joined(separator: ", ")).")
  fileprivate static let sourceEncoding = Parameter<String?>(
    option: encoding.name, value: encoding.valueName,
    summary: "Read names in archives, and text that is not Unicode, in this encoding if they declare none.")
  fileprivate static let into = Parameter<String?>(
    option: "--into", value: "FOLDER", .folder, summary: "Put the notes in this folder.")
  fileprivate static let to = Parameter<String?>(
    option: "--to", value: "FORMAT", .choice(ExportFormat.all.map(\.name)),
    summary: "Write this format: \(ExportFormat.all.map(\.name).joined(separator: ", ")).")
}

extension Verb {
  static let interchange: [Verb] = [
    Verb(
      "import", .document, .sources,
      summary: "Bring in notes and bookmarks from other apps, as one step.",
      details: "The format is told from the content. No note is replaced, and importing again adds nothing.",
      options: [.from, .into, .sourceEncoding, .passwordFile], example: "Trip.scrap Evernote.enex --into Old",
      effect: .writes
    ) { input, context in
      try context.open(input[.document])
      _ = try context.document.manifest
      var options: FileOptions = context.options.files
      options.nameEncoding = input[.sourceEncoding]
      options.password = try input.password()
      let command = try Import(
        sources: input[.sources], format: input[.from].flatMap(ImportFormat.init),
        into: TreePath(folder: input[.into] ?? ""), textEncoding: options.nameEncoding, options: options)
      return try context.change(input) { ImportResult(try command.apply(to: context.notebook), name: command.name) }
    },

    Verb(
      "export", .document, .destination, summary: "Write the notes in another format.",
      details:
        "`--force` replaces a folder with all that it holds, unless that includes a document or version control.",
      options: [.to, .matching, .overwrite],
      example: "Trip.scrap site --to html", effect: .other
    ) { input, context in
      guard let format = input[.to].flatMap(ExportFormat.init) else {
        throw UsageError(
          "export needs --to FORMAT", hint: "it can be \(ExportFormat.all.map(\.name).joined(separator: ", "))")
      }
      try context.open(input[.document])
      let export: Export =
        try input.has(.matching) ? Export(context.notebook, notes: context.notes(input)) : Export(context.notebook)
      let result: ExportReport = try export.write(
        to: input[.destination], as: format, replacing: input[.overwrite], options: context.options.files)
      return ExportResult(
        destination: input[.destination], noteCount: result.noteCount, attachmentCount: result.attachmentCount,
        leftOut: result.leftOut.map(RemarkRecord.init), sensitive: result.sensitive.map(RemarkRecord.init))
    },
  ]
}
