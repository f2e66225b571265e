extension Option {
  fileprivate static let from: Option = Option(
    "--from", value: "FORMAT", .choice(ImportFormat.names),
    summary: "Read this format: \(ImportFormat.all.map(\.name).joined(separator: ", ")).")
  fileprivate static let sourceEncoding: Option = Option(
    encoding.name, value: encoding.valueName,
    summary: "Read names in archives, and text that is not Unicode, in this encoding if they declare none.")
  fileprivate static let into: Option = Option(
    "--into", value: "FOLDER", .folder, summary: "Put the notes in this folder.")
  fileprivate static let to: Option = Option(
    "--to", value: "FORMAT", .choice(ExportFormat.all.map(\.name)),
    summary: "Write this format: \(ExportFormat.all.map(\.name).joined(separator: ", ")).")
}

extension Verb {
  static let interchange: [Verb] = [
    Verb(
      "import", .document, .many("SOURCE", .file),
      summary: "Bring in notes and bookmarks from other apps, as one step.",
      details: "The format is told from the content. No note is replaced, and importing again adds nothing.",
      options: [.from, .into, .sourceEncoding], example: "Trip.scrap Evernote.enex --into Old", effect: .writes
    ) { arguments, shell in
      try shell.open(arguments["DOC"])
      _ = try shell.document.manifest
      var options: FileOptions = shell.options.files
      options.nameEncoding = arguments[.encoding]
      let command: Import = try Import(
        sources: arguments.words("SOURCE"), format: arguments[.from].flatMap(ImportFormat.init),
        into: TreePath(folder: arguments[.into] ?? ""), textEncoding: options.nameEncoding, options: options)
      var result: ImportReport?
      var report: Report = try shell.change(arguments) {
        let imported: ImportReport = try command.apply(to: shell.notebook)
        result = imported
        return Report(imported, name: command.name)
      }
      // A remark may be about a whole note or only a part of it, and its cause says which.
      let remarks: [Remark] = result.map { $0.guessed + $0.renamed + $0.leftOut } ?? []
      if !remarks.isEmpty { report.notices += ["Not everything came in as it was:"] + remarks.map { "  \($0)" } }
      return report
    },

    Verb(
      "export", .document, .one("DEST", .file), summary: "Write the notes in another format.",
      details:
        "`--force` replaces a folder with all that it holds, unless that includes a document or version control.",
      options: [.to, .matching, .overwrite],
      example: "Trip.scrap site --to html", effect: .other
    ) { arguments, shell in
      guard let format = arguments[.to].flatMap(ExportFormat.init) else {
        throw UsageError(
          "export needs --to FORMAT", hint: "it can be \(ExportFormat.all.map(\.name).joined(separator: ", "))")
      }
      try shell.open(arguments["DOC"])
      let export: Export =
        try arguments.has(.matching) ? Export(shell.notebook, notes: shell.notes(arguments)) : Export(shell.notebook)
      let result: ExportReport = try export.write(
        to: arguments["DEST"], as: format, replacing: arguments.has(.overwrite), options: shell.options.files)
      return Report(result, destination: arguments["DEST"])
    },
  ]
}

extension Report {
  fileprivate init(_ result: ImportReport, name: String) {
    let counts: String = "\(result.noteCount.counting("note")) and \(result.attachmentCount.counting("attachment"))"
    let known: String = result.alreadyThereCount == 0 ? "" : "; \(result.alreadyThereCount) already there"
    let tagged: String = result.taggedCount == 0 ? "" : ", of which \(result.taggedCount) gained tags"
    let fields: Fields = [
      "step": result.step?.label, "name": name, "paths": result.step?.paths ?? [], "report": result,
    ]
    self.init(
      "\(result.step.map { "Step \($0.label): " } ?? "", .dim)Imported \(counts)\(known)\(tagged)", json: fields)
  }

  fileprivate init(_ result: ExportReport, destination: String) {
    self.init(
      "Exported \(result.noteCount.counting("note")) and \(result.attachmentCount.counting("attachment")) to \(destination)",
      json: result)
    notices = Dictionary(grouping: result.leftOut, by: \.cause).sorted { $0.key < $1.key }.flatMap { cause, remarks in
      guard remarks.count > 10 else { return remarks.map { "Left out \($0)" } }
      let names: String = remarks.prefix(3).map(\.name).joined(separator: ", ")
      return ["Left out \(names) and \(remarks.count - 3) more, which --json lists: \(cause)"]
    }
  }
}
