/// What importing some files into a tree left.
struct Imported {
  var files: FileTree
  let report: ImportReport

  /// Imports `source` (several, if it has bars) or else the whole folder, and holds the import to its law: a second one adds nothing.
  init(
    bytes: [String: [UInt8]], source: String = "", format: ImportFormat? = nil, into folder: TreePath = .root,
    existing: FileTree = FileTree(), encoding: String? = nil, options: FileOptions = FileOptions()
  ) throws {
    scratch = try Scratch()
    for (name, content) in bytes { try scratch.write(content, to: name) }
    files = existing
    let sources = source.split(separator: "|", omittingEmptySubsequences: false).map { [scratch] in scratch[String($0)]
    }
    func command() throws -> Import {
      try Import(sources: sources, format: format, into: folder, textEncoding: encoding, options: options)
    }
    report = try command().apply(to: &files)
    var again = files
    try command().perform(on: &again)
    #expect(try again.snapshot() == files.snapshot())
  }

  init(
    _ texts: [String: String], source: String = "", format: ImportFormat? = nil, into folder: TreePath = .root,
    existing: FileTree = FileTree()
  ) throws {
    try self.init(
      bytes: texts.mapValues { Array($0.utf8) }, source: source, format: format, into: folder, existing: existing)
  }

  /// Imports one file by itself.
  init(_ name: String, _ text: String, format: ImportFormat? = nil) throws {
    try self.init([name: text], source: name, format: format)
  }

  /// The sources, which lazy content needs.
  let scratch: Scratch

  var paths: [String] { get throws { try texts.keys.sorted().map(\.description) } }
  var texts: [TreePath: String] { get throws { try withExtendedLifetime(scratch) { try files.texts() } } }
  var causes: [String] { report.leftOut.map(\.cause) }

  func note(_ path: TreePath) throws -> Note { try Note(at: path, in: files) }
}

/// The message of the error that importing one file gives.
func importFailure(_ name: String, _ text: String, format: ImportFormat? = nil) -> String {
  do { return "no error, but \(try Imported(name, text, format: format).report)" } catch { return "\(error)" }
}
