extension Option {
  fileprivate static let all: Option = Option("--all", summary: "Include the files of history.")
}

extension Verb {
  static let inspection: [Verb] = [
    Verb(
      "list", .document, summary: "List the files, with their sizes.", options: [.all, .encoding],
      example: "Trip.scrap.zip"
    ) { arguments, shell in
      let files: [PlacedEntry] = try tree(arguments, shell).walk {
        arguments.has(.all) || !Document.isBookkeeping($0.path)
      }
      return Report(files: files.filter { !$0.entry.isFolder })
    },

    Verb(
      "cat", .document, .one("PATH"), summary: "Print one file's bytes.", options: [.encoding],
      example: "Trip.scrap.zip Packing.md"
    ) { arguments, shell in
      let path: TreePath = TreePath(arguments["PATH"])
      return Report(content: try tree(arguments, shell).content(at: path), at: path, limits: shell.options.files.limits)
    },

    Verb("info", .document, summary: "Show the title, the counts and the size of history.", example: "Trip.scrap") {
      arguments, shell in
      try shell.open(arguments["DOC"])
      let (manifest, notes, steps): (Manifest, [NoteSummary], Int) = try shell.document.batch {
        try (shell.document.manifest, shell.notebook.notes(), shell.document.history().steps.count)
      }
      let files: [PlacedEntry] = try tree(arguments, shell).walk { !$0.path.isHidden || Document.isHistory($0.path) }
        .filter { !$0.entry.isFolder }
      func size(where isIncluded: (TreePath) -> Bool) -> Int {
        files.filter { isIncluded($0.path) }.reduce(0) { $0 &+ ($1.entry.content?.size ?? 0) }
      }
      let (items, done): (Int, Int) = (notes.map(\.itemCount).reduce(0, +), notes.map(\.doneCount).reduce(0, +))
      let (bookmarks, attachments): (Int, Int) = (
        notes.count { $0.url != nil }, files.count { Note.isAttachment($0.path) }
      )
      let form: String = try Disk.status(of: arguments["DOC"] + "/.") == nil ? "archive" : "directory"
      let rows: [(String, String)] = [
        ("Title", manifest.title), ("Type", "\(manifest.type) (\(form))"), ("Id", manifest.id),
        ("Created", manifest.created.localTime),
        ("Notes", "\(notes.count) (\(size(where: Note.isNote).asSize)), of which \(bookmarks.counting("bookmark"))"),
        ("Items", "\(items), of which \(done) done"),
        ("Attachments", "\(attachments) (\(size(where: Note.isAttachment).asSize))"),
        ("History", "\(steps.counting("step")) (\(size(where: Document.isHistory).asSize))"),
      ]
      let fields: Fields = [
        "title": manifest.title, "type": manifest.type, "form": form, "id": manifest.id, "created": manifest.created,
        "notes": notes.count,
        "bookmarks": bookmarks, "items": items, "done": done, "attachments": attachments, "steps": steps,
        "historySize": size(where: Document.isHistory),
      ]
      return Report([.init(), .init()], rows: rows.map { [StyledText($0, .dim), StyledText($1)] }, json: fields)
    },

    Verb(
      "verify", .document, summary: "Check the manifest, the checksums and history.",
      details: "It exits with 1 on damage, and names each damaged file or step. Dangling links are only warnings.",
      example: "Trip.scrap.zip"
    ) { arguments, shell in
      let path: String = arguments["DOC"]
      let result: Verification = try Document.verify(at: path, options: shell.options.files)
      let warnings: [String] =
        result.warnings + (result.problems.isEmpty ? try danglingLinks(in: tree(arguments, shell)) : [])
      warnings.forEach(shell.console.warn)
      let fields: Fields = [
        "problems": result.problems, "warnings": warnings, "files": result.fileCount, "steps": result.stepCount,
      ]
      guard result.problems.isEmpty else {
        var report: Report = Report(json: fields)
        report.notices = result.problems
        report.failure = ScrapError(
          .damaged, "\(path) has \(result.problems.count.counting("problem"))",
          hint: "\"scrap-pkg repair\" saves what can be saved into a new document")
        return report
      }
      return Report(
        "\(path) is sound: \(result.fileCount.counting("file")) and \(result.stepCount.counting("step")) checked",
        json: fields)
    },

    Verb(
      "repair", .document, Operand.one("DEST", .file).optional,
      summary: "Save all that can be saved into a new document.",
      details: "It lists what it could not save. DOC is left as it is.", options: [.overwrite],
      example: "Trip.scrap.zip Saved.scrap"
    ) { arguments, shell in
      let source: String = try named(arguments["DOC"])
      let destination: String =
        arguments.optional("DEST")
        ?? TreePath(source).parent.appending(Manifest.title(for: source) + " repaired.scrap").description
      let repair: Repair = try Document.repair(
        at: source, to: destination, replacing: arguments.has(.overwrite), options: shell.options.files)
      var report: Report = Report(
        "Saved \(repair.fileCount.counting("file")) into \(destination)",
        json: ["path": destination, "files": repair.fileCount, "losses": repair.losses] as Fields)
      report.notices = repair.losses
      return report
    },
  ]

  private static func tree(_ arguments: Arguments, _ shell: Shell) throws -> FileTree {
    var options: FileOptions = shell.options.files
    options.nameEncoding = arguments[.encoding]
    return try FileTree(contentsOf: arguments["DOC"], options: options)
  }

  private static func danglingLinks(in files: FileTree) throws -> [String] {
    let paths: [TreePath] = try files.walk { !$0.path.isHidden }.filter { $0.entry.content != nil }.map(\.path)
    let resolver: LinkResolver = LinkResolver(paths: paths)
    return paths.filter(Note.isNote).flatMap { note in
      ((try? Link.all(in: note, of: files, resolver: resolver)) ?? []).filter(\.isDangling).map {
        "\(note) links to \($0.destination), which is missing"
      }
    }
  }
}
