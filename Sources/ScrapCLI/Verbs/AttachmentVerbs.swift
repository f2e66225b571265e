extension Option {
  fileprivate static let all: Option = Option(
    "--all", summary: "List those of the whole document, even if a note is open.")
}

extension Verb {
  static let attachments: [Verb] = [
    Verb(
      "attach", .many("FILE", .file),
      summary: "Copy files into attachments/, and link to them from the note if one is open.",
      options: [.note, .matching], example: "ticket.pdf", effect: .writes
    ) { arguments, shell in
      let files: [NewAttachment] = try arguments.words("FILE").map(shell.expand).map {
        NewAttachment(name: Disk.split($0).name, content: try FileContent(contentsOf: $0))
      }
      let notes: [TreePath] =
        try arguments.has(.matching)
        ? shell.notes(arguments) : [shell.optionalNote(arguments) ?? shell.openNote].compactMap(\.self)
      return try shell.perform(
        AttachFiles(arguments.has(.matching) && notes.isEmpty ? [] : files, to: notes), arguments)
    },

    Verb(
      "attachments", summary: "List the attachments of a note, or all if none is open.", options: [.note, .all],
      effect: .reads
    ) { arguments, shell in
      let paths: [TreePath] = try shell.attachments(
        of: arguments.has(.all) ? nil : shell.optionalNote(arguments) ?? shell.openNote)
      let files: [PlacedEntry] = try shell.notebook.read { files in
        try paths.compactMap { path in try files.entry(at: path).map { PlacedEntry(path, $0) } }
      }
      return Report(files: files).noting("No attachments.", if: files.isEmpty)
    },

    Verb(
      "extract", .one("NAME", .attachment), .one("DEST", .file),
      summary: "Copy an attachment out, to a file or into a folder.",
      options: [.note, .overwrite], example: "ticket.pdf ~/Downloads", effect: .reads
    ) { arguments, shell in
      let path: TreePath = try shell.attachment(
        named: arguments["NAME"], of: shell.optionalNote(arguments) ?? shell.openNote)
      var destination: String = shell.expand(arguments["DEST"])
      if try destination.hasSuffix("/") || Disk.status(of: destination + "/.") != nil {
        destination += (destination.hasSuffix("/") ? "" : "/") + path.name
      }
      try Disk.publish(
        shell.notebook.read { try $0.content(at: path) }, to: destination, replacing: arguments.has(.overwrite))
      return Report(
        "Extracted \(path.description) to \(destination)", json: ["path": path.description, "destination": destination])
    },

    Verb(
      "detach", .text("NAME", .attachment),
      summary: "Remove a note's links to an attachment, and the file if no other note names it.",
      details: "With no note open, it removes the file and every link to it.", options: [.note], example: "ticket.pdf",
      effect: .writes
    ) { arguments, shell in
      let note: TreePath? = try shell.optionalNote(arguments) ?? shell.openNote
      return try shell.perform(DetachFile(shell.attachment(named: arguments["NAME"], of: note), from: note), arguments)
    },
  ]
}

extension Report {
  /// Files with their sizes.
  init(files: [PlacedEntry]) {
    func row(_ file: PlacedEntry) -> [StyledText] {
      [
        StyledText(file.entry.content?.size.asSize ?? "link", .dim),
        "\(file.path.description)\(file.entry.linkTarget.map { " → " + $0 } ?? "")",
      ]
    }
    self.init(
      [.init(alignment: .right), .init()], rows: files.map(row),
      json: files.map {
        [
          "path": $0.path, "name": $0.path.name, "size": $0.entry.content?.size ?? 0,
          "modified": $0.entry.modified?.wholeSeconds,
        ] as Fields
      })
  }
}
