import Synchronization

extension AnyParameter {
  fileprivate static let source = Parameter<String>("SOURCE", .word, .file, summary: "The document or folder to pack.")
  fileprivate static let newArchive = Parameter<String?>(
    "ARCHIVE", .word, .file, summary: "The archive to make, or - for standard output.")
  fileprivate static let archive = Parameter<String>(
    "ARCHIVE", .word, .file, summary: "The archive to unpack, or - for standard input.")
  fileprivate static let folder = Parameter<String?>("DIR", .word, .file, key: "folder", summary: "The folder to make.")
  fileprivate static let zip = Parameter<Bool>(option: "--zip", summary: "Make it one archive rather than a folder.")
  fileprivate static let empty = Parameter<Bool>(option: "--empty", summary: "Leave out the welcome note.")
  fileprivate static let fromGit = Parameter<Bool>(
    option: "--from-git", summary: "Make a step of each commit of the git work tree that holds the folder.")
  fileprivate static let noHistory = Parameter<Bool>(
    option: "--no-history", summary: "Leave history out, and with it all deleted text.")
  fileprivate static let level = Parameter<Int?>(
    option: "--level", value: "LEVEL", range: 0...12, summary: "Compress from 0 (not at all) to 12. The default is 6.")
  fileprivate static let exclude = Parameter<[String]>(
    option: "--exclude", value: "GLOB", summary: "Leave out what matches. It may be repeated.")
}

extension Verb {
  /// Stands for standard input or output in place of an archive.
  package static let pipe: String = "-"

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
      options: [.zip, .empty, .fromGit], example: "Trip.scrap"
    ) { input, context in
      let path: String = input[.document]
      var files = FileTree()
      if !input[.empty] { try NewNote(title: "Welcome", body: welcome).perform(on: &files) }
      let manifest = Manifest(title: Manifest.title(for: path), type: Manifest.notebookType)
      if input[.fromGit] {
        guard !input[.zip] else { throw UsageError.conflicting("--zip", "--from-git") }
        let count: Int = try Document.create(fromGitAt: path, manifest: manifest, options: context.options)
        try context.takeFirstLook(at: path)
        return CreationResult(path: path, id: manifest.id, stepCount: count)
      }
      try Document.create(
        at: path, as: input[.zip] ? .archive : .directory, manifest: manifest, files: files,
        options: context.options.files)
      try context.takeFirstLook(at: path)
      return CreationResult(path: path, id: manifest.id)
    },

    Verb(
      "pack", .source, .newArchive,
      summary: "Zip a document or any plain folder.",
      details:
        "SOURCE is left untouched. Trip.scrap becomes Trip.scrap.zip unless ARCHIVE is given. With -, the report goes to standard error.",
      options: [.noHistory, .level, .exclude, .overwrite], example: "Trip.scrap --exclude '*.mov'"
    ) { input, context in
      var options: FileOptions = context.options.files
      options.compressionLevel = try input[.level] ?? options.compressionLevel
      let glance = PrivateMatter.Glance()
      options.onArchiving = glance.look
      let archive: String = try input[.newArchive] ?? named(input[.source]) + ".zip"
      func pack(to target: WriteTarget) throws -> Packing {
        try Document.pack(
          at: input[.source], to: target, includingHistory: !input[.noHistory], excluding: input[.exclude],
          options: options)
      }
      let result: Packing =
        try archive == pipe
        ? context.client.sendArchive { try pack(to: .file($0)) }
        : pack(to: .path(archive, as: .archive, replacing: input[.overwrite]))
      return PackResult(
        path: archive, fileCount: result.fileCount, size: result.originalSize, archiveSize: result.archiveSize,
        includesHistory: !input[.noHistory], stepCount: result.stepCount, leftOut: result.leftOut,
        sensitive: try PrivateMatter.remarks(on: result.sent, after: glance, options: options).map(RemarkRecord.init))
    },

    Verb(
      "unpack", .archive, .folder,
      summary: "Turn an archive into a folder, with modification times.",
      details: "A folder that merely wraps a document is dropped. An ordinary zip is unpacked as it is.",
      options: [.encoding, .passwordFile, .overwrite], example: "Trip.scrap.zip Copy.scrap"
    ) { input, context in
      var options: FileOptions = context.options.files
      options.nameEncoding = input[.encoding]
      options.password = try input.password()
      let name = TreePath(input[.archive])
      let isPiped: Bool = input[.archive] == pipe
      guard !isPiped || input.has(.folder) else { throw UsageError("unpack - needs DIR, the folder to make") }
      let folder: String =
        input[.folder]
        ?? (name.extension.lowercased() == "zip" ? String(name.description.dropLast(4)) : "\(name) unpacked")
      let file: OpenFile = try isPiped ? context.client.receiveArchive() : OpenFile(reading: name.description)
      let files = FileTree(over: try ZipArchive(file: file, options: options), limits: options.limits)
      let written: Mutex<[TreePath: FileContent]> = Mutex([:])
      if context.options.cacheFolder != nil, try files.entry(at: ArchiveLayout.manifest) != nil {
        options.onUnpacking = { path, content in written.withLock { $0[path] = content } }
      }
      let summary: WriteSummary = try files.write(
        to: folder, as: .directory, replacing: input[.overwrite], options: options
      ) { _ in true }
      // An ordinary zip is no document, and a damaged one is for `verify` to judge.
      // The archive still holds the attachments, so many are not written twice now.
      try? context.takeFirstLook(
        at: folder, copyingAttachments: summary.bytesIn <= 32 << 20, knowing: written.withLock { $0 })
      return UnpackResult(path: folder, fileCount: summary.files, size: summary.bytesIn)
    },
  ]

  /// A path that ends in the name of what it leads to, so that a suffix makes a sibling of it.
  static func named(_ path: String) throws -> String {
    let (folder, name): (String, String) = Disk.split(path)
    return ["", ".", ".."].contains(name) ? try Disk.resolve(path) : folder == "." ? name : "\(folder)/\(name)"
  }
}
