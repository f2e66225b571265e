extension Option {
  fileprivate static let from: Option = Option(
    "--from", value: "FORMAT", .choice(ImportFormat.all.map(\.name)),
    summary: "Read this format: \(ImportFormat.all.map(\.name).joined(separator: ", ")).")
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
      options: [.from, .into, .encoding], example: "Trip.scrap Evernote.enex --into Old", effect: .writes
    ) { arguments, shell in
      try shell.open(arguments["DOC"])
      _ = try shell.document.manifest
      var options: FileOptions = shell.options.files
      options.nameEncoding = arguments[.encoding]
      let command: Import = try Import(
        sources: arguments.words("SOURCE"), format: arguments[.from].flatMap(ImportFormat.init),
        into: TreePath(folder: arguments[.into] ?? ""), options: options)
      var result: ImportReport?
      var report: Report = try shell.change(arguments) {
        let step: Step? = try shell.document.perform(command.name) { result = try command.apply(to: &$0) }
        let counts: [String] = [result?.notes.counting("note"), result?.attachments.counting("attachment")].compactMap(
          \.self)
        let skipped: String = result.flatMap { $0.alreadyThere == 0 ? nil : "; \($0.alreadyThere) already there" } ?? ""
        let fields: Fields = ["step": step?.label, "name": command.name, "paths": step?.paths ?? [], "report": result]
        return Report(
          "\(step.map { "Step \($0.label): " } ?? "", .dim)Imported \(counts.joined(separator: " and "))\(skipped)",
          json: fields)
      }
      // A remark may be about a whole note or only a part of it, and its cause says which.
      let remarks: [ImportReport.Remark] = result.map { $0.renamed + $0.leftOut } ?? []
      if !remarks.isEmpty { report.notices += ["Not everything came in as it was:"] + remarks.map { "  \($0)" } }
      return report
    },

    Verb(
      "export", .document, .one("DEST", .file), summary: "Write the notes in another format.",
      options: [.to, .matching, .overwrite],
      example: "Trip.scrap site --to html", effect: .other
    ) { arguments, shell in
      guard let format = arguments[.to].flatMap(ExportFormat.init) else {
        throw UsageError(
          "export needs --to FORMAT", hint: "it can be \(ExportFormat.all.map(\.name).joined(separator: ", "))")
      }
      try shell.open(arguments["DOC"])
      let result: ExportReport = try shell.notebook.read { files in
        try Export(
          files, title: shell.document.manifest.title, notes: arguments.has(.matching) ? shell.notes(arguments) : nil
        )
        .write(to: arguments["DEST"], as: format, replacing: arguments.has(.overwrite), options: shell.options.files)
      }
      var report: Report = Report(
        "Exported \(result.notes.counting("note")) and \(result.attachments.counting("attachment")) to \(arguments["DEST"])",
        json: result)
      report.notices = Dictionary(grouping: result.leftOut, by: \.cause).sorted { $0.key < $1.key }.flatMap {
        cause, omissions in
        omissions.count > 10 ? ["Left out \(omissions.count) files: \(cause)"] : omissions.map { "Left out \($0)" }
      }
      return report
    },
  ]
}
