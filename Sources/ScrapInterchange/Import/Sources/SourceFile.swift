/// One file of a source, among its neighbours.
struct SourceFile {
  /// The folder or archive that holds it.
  var tree: FileTree
  var path: TreePath
  var content: FileContent
  var modified: Date?
  /// What messages call it.
  var name: String
  /// The folders that its notes belong in.
  var folders: [String]

  /// The file's extension in lower case.
  var suffix: String { path.extension.lowercased() }

  func bytes() throws -> Bytes {
    guard content.size <= tree.limits.textSize else {
      throw ScrapError.overLimit(name, limit: "text-size", value: tree.limits.textSize)
    }
    return try content.bytes()
  }

  /// The start of the text, trimmed and in lower case.
  func start() throws -> String { Charset.decode(try content.prefix(1 << 14)).trimmed.lowercased() }

  func text(for intake: inout Intake) throws -> String { intake.decode(try bytes(), from: name) }

  func json(for intake: inout Intake) throws -> LooseJSON {
    try LooseJSON(Bytes(text(for: &intake).utf8), file: name, limits: tree.limits)
  }
}

/// A format in which one file holds one or more notes.
protocol FileReader {
  static var format: ImportFormat { get }
  /// Whether such a file can only be an export, so that it is converted even among Markdown notes.
  static var isUnmistakable: Bool { get }

  /// Whether a file is in this format. `start` is its first few pages, trimmed and in lower case.
  static func recognizes(_ file: SourceFile, start: String) -> Bool
  static func read(_ file: SourceFile, into intake: inout Intake) throws
}

/// A format in which many files make up one export.
protocol TreeReader {
  static var format: ImportFormat { get }

  /// Reads and claims those files of a folder or an archive that belong to such an export, which may be none.
  static func read(among files: [SourceFile], isNamed: Bool, into intake: inout Intake) throws
}

extension SourceFile {
  private static var readers: [any FileReader.Type] {
    [
      TodoText.self, Evernote.self, BookmarkPage.self, Simplenote.self, GoogleKeep.self, Pinboard.self, AppJSON.self,
      BookmarkTable.self,
    ]
  }

  static func reader(of format: ImportFormat?) -> (any FileReader.Type)? { readers.first { $0.format == format } }

  /// The reader that the file's content calls for.
  func reader() throws -> (any FileReader.Type)? {
    let start: String = try start()
    return Self.readers.first { $0.recognizes(self, start: start) }
  }
}
