// Tells what kind of thing a source is.
extension Intake {
  /// How files of gzip, xz, zstd and bzip2 start.
  private static let compressionMarks: [Bytes] = [
    [0x1F, 0x8B], [0xFD] + "7zXZ".utf8, [0x28, 0xB5, 0x2F, 0xFD], Bytes("BZh91AY&SY".utf8),
  ]

  /// Reads files, folders and archives, which together must yield at least one note.
  mutating func read(sources: [String], as format: ImportFormat?) throws {
    for source in sources {
      let status: FileStatus = try OpenFile(reading: source).status()
      guard status.isFile || status.isFolder else { throw ScrapError.notAFileOrFolder(source) }
    }
    try readAll(named: sources) { intake in
      for source in sources {
        // The error of an only source keeps its code and its hint.
        if sources.count == 1 {
          try intake.read(source: source, as: format)
        } else {
          try intake.attempt(source) { try $0.read(source: source, as: format) }
        }
      }
    }
  }

  /// Reads one file or archive that is not on disk, which must yield at least one note.
  mutating func read(_ content: FileContent, named name: String, as format: ImportFormat?) throws {
    try readAll(named: [name]) { intake in
      intake.startSource()
      if let archive = try intake.archive(holding: content, named: name) {
        try SourceTree(archive, name: name, format: format, isArchive: true, intake: &intake).read(into: &intake)
      } else {
        let tree = FileTree(over: nil, limits: intake.limits)
        let file = SourceFile(
          tree: tree, path: TreePath(name), content: content, modified: nil, name: name, folders: [])
        try intake.read(file, as: format)
      }
    }
  }

  /// The files of an archive that is not on disk by itself, or `nil` if the content is none.
  func archive(holding content: FileContent, named name: String) throws -> FileTree? {
    try Spool.withFile(holding: content) { path in
      do { return try archive(at: path) } catch let error as ScrapError { throw error.naming(name, insteadOf: path) }
    }
  }

  private mutating func readAll(named sources: [String], _ read: (inout Intake) throws -> Void) throws {
    do {
      try read(&self)
      try GoogleKeep.finish(&self)
      for files in leftovers { try files.finish(in: &self) }
    } catch let interruption as Interruption {
      throw interruption.cause
    }
    leftovers = []
    guard noteCount > 0 else { throw ScrapError.nothingToImport(sources, leftOut: leftOut, remedy: remedy) }
  }

  /// Reads one file, and tells why if that gives nothing.
  mutating func read(_ file: SourceFile, with reader: any FileReader.Type) throws {
    let before: Int = yield
    do {
      try reader.read(file, into: &self)
    } catch let error as ScrapError {
      guard let other = try? file.reader(), other.format != reader.format else { throw error }
      throw ScrapError.notInFormat(file.name, reader.format)
    }
    guard yield == before else { return }
    let start: String = try file.start()
    guard start.isEmpty || start == "[]" || reader.recognizes(file, start: start) else {
      throw ScrapError.notInFormat(file.name, reader.format)
    }
    leaveOut(file.name, because: Cause.noNotes)
  }

  private mutating func read(source: String, as format: ImportFormat?) throws {
    let before: (yield: Int, leftovers: Int) = (yield, leftovers.count)
    let location: String = try Disk.resolve(source)
    startSource()
    if try Disk.status(of: location)?.isFolder == true {
      let directory = DirectorySource(root: location)
      let tree = FileTree(over: directory, limits: limits)
      try SourceTree(tree, name: Disk.split(location).name, format: format, intake: &self).read(into: &self)
      for omission in directory.omissions { leaveOut(source, because: omission) }
    } else if let tree = try archive(at: source) {
      try SourceTree(tree, name: Disk.split(source).name, format: format, isArchive: true, intake: &self)
        .read(into: &self)
    } else {
      let file = try SourceFile(
        tree: FileTree(over: DirectorySource(root: Disk.split(location).folder), limits: limits),
        path: TreePath(Disk.split(source).name), content: FileContent(contentsOf: source),
        modified: Disk.status(of: location)?.modified, name: source, folders: [])
      try read(file, as: format)
    }
    if yield == before.yield && leftovers[before.leftovers...].allSatisfy(\.files.isEmpty) {
      leaveOut(source, because: Cause.noNotes)
    }
  }

  private mutating func read(_ file: SourceFile, as format: ImportFormat?) throws {
    if let format, [.textBundle, .jex].contains(format) { throw ScrapError.notInFormat(file.name, format) }
    let start: Bytes = try file.content.prefix(4096)
    guard !Self.compressionMarks.contains(where: start.starts) else { throw ScrapError.compressedNonArchive(file.name) }
    if format == .notion || format == nil && ["html", "csv"].contains(file.suffix) {
      let before: Int = yield
      try Notion.read(among: [file], isNamed: true, into: &self)
      guard yield == before else { return }
      if format == .notion { throw ScrapError.notInFormat(file.name, .notion) }
    }
    let isMarkdown: Bool = format == .markdown || ["md", "markdown"].contains(file.suffix)
    if let reader = try SourceFile.reader(of: format) ?? (isMarkdown ? nil : file.reader()) {
      return try read(file, with: reader)
    }
    guard isMarkdown || file.suffix == "txt" || file.content.size > 0 else { throw ScrapError.emptySource(file.name) }
    // The reader of the format that the name promises can say best what is wrong.
    if !isMarkdown, let reader = SourceFile.reader(of: ImportFormat(name: file.suffix)) {
      return try read(file, with: reader)
    }
    let isText: Bool = ["", "text", "mdown", "mkd"].contains(file.suffix) && !start.contains(0)
    let entry = FileEntry(.file(file.content), modified: file.modified)
    guard isMarkdown || file.suffix == "txt" || isText else {
      return leftovers.append(Leftovers(files: [PlacedEntry(file.path, entry)], source: file.name))
    }
    let path: TreePath = Note.isNote(file.path) ? file.path : TreePath(PortableName.stem(for: file.path.stem) + ".md")
    try copy(entry, to: path)
    guard file.content.size <= limits.textSize else { return }
    let targets: [TreePath] = NoteText(file: try file.bytes(), path: path, limits: limits).linkAddresses.compactMap {
      TreePath.root.resolving($0.path)
    }
    if targets.contains(where: { !$0.isRoot && !Note.isNote($0) && (try? file.tree.content(at: $0)) != nil }) {
      drop(["the files beside it that it links to"], of: file.name)
    }
  }
}
