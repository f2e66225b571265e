extension AnyParameter {
  fileprivate static let path = Parameter<String>("PATH", summary: "The file's path in the document.")
  fileprivate static let destination = Parameter<String?>(
    "DEST", .word, .file, key: "destination", summary: "The document to make.")
  fileprivate static let all = Parameter<Bool>(option: "--all", summary: "Include the files of history.")
}

extension Verb {
  static let inspection: [Verb] = [
    Verb(
      "list", .document, summary: "List the files, with their sizes.", options: [.all, .encoding],
      example: "Trip.scrap.zip"
    ) { input, context in
      let files: [PlacedEntry] = try tree(input, context).walk {
        input[.all] || !Document.isBookkeeping($0.path)
      }
      return FileListResult(files: files.filter { !$0.entry.isFolder }.map(FileRecord.init))
    },

    Verb(
      "cat", .document, .path, summary: "Print one file's bytes.", options: [.encoding],
      example: "Trip.scrap.zip Packing.md"
    ) { input, context in
      let path = TreePath(input[.path])
      return ContentResult(try tree(input, context).content(at: path), at: path, limits: context.options.files.limits)
    },

    Verb("info", .document, summary: "Show the title, the counts and the size of history.", example: "Trip.scrap") {
      input, context in
      let path: String = try context.documentPath(for: input[.document])
      try context.open(path)
      // One batch, so that all three tell of the same state.
      let (manifest, notes, stepCount): (Manifest, [NoteSummary], Int) = try context.document.batch {
        try (context.document.manifest, context.notebook.notes(), context.document.history().steps.count)
      }
      let files: [PlacedEntry] = try FileTree(contentsOf: path, options: context.options.files).walk {
        !$0.path.isHidden || Document.isHistory($0.path)
      }
      .filter { !$0.entry.isFolder }
      func size(where isIncluded: (TreePath) -> Bool) -> Int {
        files.filter { isIncluded($0.path) }.reduce(0) { $0 &+ ($1.entry.content?.size ?? 0) }
      }
      let form: String = try Disk.status(of: path + "/.") == nil ? "archive" : "directory"
      return InfoResult(
        title: manifest.title, type: manifest.type, form: form, id: manifest.id, created: manifest.created,
        noteCount: notes.count, noteSize: size(where: Note.isNote), bookmarkCount: notes.count { $0.url != nil },
        itemCount: notes.map(\.itemCount).reduce(0, +), doneCount: notes.map(\.doneCount).reduce(0, +),
        attachmentCount: files.count { Note.isAttachment($0.path) }, attachmentSize: size(where: Note.isAttachment),
        stepCount: stepCount, historySize: size(where: Document.isHistory),
        uncovered: try context.document.uncoveredFiles().map {
          InfoResult.Uncovered(path: $0.path, size: $0.size, reason: $0.reason.description)
        })
    },

    Verb(
      "verify", .document, summary: "Check the manifest, the checksums and history.",
      details:
        "It exits with 1 on damage, and names each damaged file or step. Links to missing files or headings are only warnings.",
      example: "Trip.scrap.zip"
    ) { input, context in
      let path: String = try context.documentPath(for: input[.document])
      let result: Verification = try Document.verify(at: path, options: context.options.files)
      let warnings: [String] =
        result.warnings
        + (result.problems.isEmpty ? try FileTree(contentsOf: path, options: context.options.files).brokenLinks() : [])
      return VerificationResult(
        path: path, problems: result.problems, warnings: warnings, fileCount: result.fileCount,
        stepCount: result.stepCount)
    },

    Verb(
      "repair", .document, .destination,
      summary: "Save all that can be saved into a new document.",
      details: "It lists what it could not save. DOC is left as it is.", options: [.overwrite],
      example: "Trip.scrap.zip Saved.scrap"
    ) { input, context in
      let source: String = try named(input[.document])
      let destination: String =
        input[.destination]
        ?? TreePath(source).parent.appending(Manifest.title(for: source) + " repaired.scrap").description
      let repair: Repair = try Document.repair(
        at: source, to: destination, replacing: input[.overwrite], options: context.options.files)
      return RepairResult(path: destination, fileCount: repair.fileCount, losses: repair.losses)
    },
  ]

  private static func tree(_ input: Input, _ context: Context) throws -> FileTree {
    var options: FileOptions = context.options.files
    options.nameEncoding = input[.encoding]
    return try FileTree(contentsOf: input[.document], options: options)
  }
}
