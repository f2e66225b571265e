extension Option {
  fileprivate static let zip: Option = Option("--zip", summary: "Make it one archive rather than a folder.")
  fileprivate static let empty: Option = Option("--empty", summary: "Leave out the welcome note.")
  fileprivate static let noHistory: Option = Option(
    "--no-history", summary: "Leave history out, and with it all deleted text.")
  fileprivate static let level: Option = Option(
    "--level", value: "LEVEL", summary: "Compress from 0 (not at all) to 12. The default is 6.")
  fileprivate static let exclude: Option = Option(
    "--exclude", value: "GLOB", summary: "Leave out what matches. It may be repeated.")
  static let encoding: Option = Option(
    "--encoding", value: "CODEPAGE", summary: "Read names that declare no encoding in this one, such as cp932.")
}

extension Verb {
  private static let welcome: String = """
    Every note here is a plain Markdown file, which any editor can change.

    - [ ] Tick this item with `check 1`
    - [ ] Take that back with `undo`
    - [ ] See what else there is with `help`
    """

  static let archives: [Verb] = [
    Verb(
      "init", .document, summary: "Make a document with a welcome note.",
      details: "A folder that exists gains the manifest and nothing else.",
      options: [.zip, .empty], example: "Trip.scrap"
    ) { arguments, shell in
      let path: String = arguments["DOC"]
      var files: FileTree = FileTree()
      if !arguments.has(.empty) { try NewNote(title: "Welcome", body: welcome).perform(on: &files) }
      let manifest: Manifest = Manifest(title: Manifest.title(for: path), type: Manifest.notebookType)
      try Document.create(
        at: path, as: arguments.has(.zip) ? .archive : .directory, manifest: manifest, files: files,
        options: shell.options.files)
      try shell.takeFirstLook(at: path)
      return Report("Made \(path)", json: ["path": path, "id": manifest.id])
    },

    Verb(
      "pack", .one("SOURCE", .file), Operand.one("ARCHIVE", .file).optional,
      summary: "Zip a document or any plain folder.",
      details: "SOURCE is left untouched. Trip.scrap becomes Trip.scrap.zip unless ARCHIVE is given.",
      options: [.noHistory, .level, .exclude, .overwrite], example: "Trip.scrap --exclude '*.mov'"
    ) { arguments, shell in
      var options: FileOptions = shell.options.files
      options.compressionLevel =
        try arguments.number(arguments[.level], called: "LEVEL", in: 0...12) ?? options.compressionLevel
      let archive: String = try arguments.optional("ARCHIVE") ?? named(arguments["SOURCE"]) + ".zip"
      let result: Packing = try Document.pack(
        at: arguments["SOURCE"], to: archive, includingHistory: !arguments.has(.noHistory),
        excluding: arguments.all(.exclude), replacing: arguments.has(.overwrite), options: options)
      let fields: Fields = [
        "path": archive, "files": result.fileCount, "size": result.originalSize, "archiveSize": result.archiveSize,
        "steps": result.stepCount, "leftOut": result.leftOut,
      ]
      let history: String = arguments.has(.noHistory) ? "no history" : result.stepCount.counting("step") + " of history"
      var report: Report = Report(
        "Packed \(result.fileCount.counting("file")) (\(result.originalSize.asSize)) with \(history) into \(archive) (\(result.archiveSize.asSize))",
        json: fields)
      report.notices = result.leftOut.map { "Left out \($0)" }
      return report
    },

    Verb(
      "unpack", .one("ARCHIVE", .file), Operand.one("DIR", .file).optional,
      summary: "Turn an archive into a folder, with modification times.",
      details: "A folder that merely wraps a document is dropped. An ordinary zip is unpacked as it is.",
      options: [.encoding, .overwrite], example: "Trip.scrap.zip Copy.scrap"
    ) { arguments, shell in
      var options: FileOptions = shell.options.files
      options.nameEncoding = arguments[.encoding]
      let name: TreePath = TreePath(arguments["ARCHIVE"])
      let folder: String =
        arguments.optional("DIR")
        ?? (name.extension.lowercased() == "zip" ? String(name.description.dropLast(4)) : "\(name) unpacked")
      let files: FileTree = FileTree(
        over: try ZipArchive(path: name.description, options: options), limits: options.limits)
      let summary: WriteSummary = try files.write(
        to: folder, as: .directory, replacing: arguments.has(.overwrite), options: options
      ) { _ in true }
      // An ordinary zip is no document, and a damaged one is for `verify` to judge.
      try? shell.takeFirstLook(at: folder)
      return Report(
        "Unpacked \(summary.files.counting("file")) (\(summary.bytesIn.asSize)) into \(folder)",
        json: ["path": folder, "files": summary.files, "size": summary.bytesIn] as Fields)
    },
  ]

  /// A path that ends in the name of what it leads to, so that a suffix makes a sibling of it.
  static func named(_ path: String) throws -> String {
    let (folder, name): (String, String) = Disk.split(path)
    return ["", ".", ".."].contains(name) ? try Disk.resolve(path) : folder == "." ? name : "\(folder)/\(name)"
  }
}
