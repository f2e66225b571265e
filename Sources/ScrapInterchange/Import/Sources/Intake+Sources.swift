// Tells what kind of thing a source is.
extension Intake {
  /// How files of gzip, xz, zstd and bzip2 start.
  private static let compressionMarks: [Bytes] = [
    [0x1F, 0x8B], [0xFD] + "7zXZ".utf8, [0x28, 0xB5, 0x2F, 0xFD], Bytes("BZh91AY&SY".utf8),
  ]

  /// Reads a file, a folder or an archive, which must yield at least one note.
  mutating func read(source: String, as format: ImportFormat?) throws {
    let before: (notes: Int, remarks: Int) = (noteCount, leftOut.count)
    let location: String = try Disk.resolve(source)
    startSource()
    do {
      if try Disk.status(of: location)?.isFolder == true {
        let directory: DirectorySource = DirectorySource(root: location)
        let tree: FileTree = FileTree(over: directory, limits: limits)
        try SourceTree(tree, name: Disk.split(location).name, format: format, intake: &self).read(into: &self)
        for omission in directory.omissions { leaveOut(source, because: omission) }
      } else if let tree = try ForeignArchive.open(source, options: options) {
        try SourceTree(tree, name: Disk.split(source).name, format: format, isArchive: true, intake: &self)
          .read(into: &self)
      } else {
        let file: SourceFile = try SourceFile(
          tree: FileTree(over: DirectorySource(root: Disk.split(location).folder), limits: limits),
          path: TreePath(Disk.split(source).name), content: FileContent(contentsOf: source),
          modified: Disk.status(of: location)?.modified, name: source, folders: [])
        try read(file, as: format)
      }
    } catch let interruption as Interruption {
      throw interruption.cause
    }
    guard noteCount > before.notes else {
      throw ScrapError.nothingToImport(source, leftOut: Array(leftOut[before.remarks...]))
    }
  }

  private mutating func read(_ file: SourceFile, as format: ImportFormat?) throws {
    guard format != .textBundle else { throw ScrapError.notInFormat(file.name, .textBundle) }
    let start: Bytes = try file.content.prefix(4096)
    guard !Self.compressionMarks.contains(where: start.starts) else { throw ScrapError.compressedNonArchive(file.name) }
    let isMarkdown: Bool = format == .markdown || ["md", "markdown"].contains(file.suffix)
    if let reader = try SourceFile.reader(of: format) ?? (isMarkdown ? nil : file.reader()) {
      return try reader.read(file, into: &self)
    }
    guard isMarkdown || file.suffix == "txt" || file.content.size > 0 else { throw ScrapError.emptySource(file.name) }
    // The reader of the format that the name promises can say best what is wrong.
    if !isMarkdown, let reader = SourceFile.reader(of: ImportFormat(name: file.suffix)) {
      return try reader.read(file, into: &self)
    }
    let isText: Bool = ["", "text", "mdown", "mkd"].contains(file.suffix) && !start.contains(0)
    guard isMarkdown || file.suffix == "txt" || isText else { throw ScrapError.unknownFormat(file.name) }
    let path: TreePath = Note.isNote(file.path) ? file.path : TreePath(PortableName.stem(for: file.path.stem) + ".md")
    try copy(FileEntry(.file(file.content), modified: file.modified), to: path)
  }
}
