/// Trees and archives for the tests of the archive form.
enum Zips {
  static let manifest = #"{"format": "scrap", "version": 1}"#
  static let time = Date(unixSeconds: 1_710_008_111)

  /// A small document with every kind of entry, each with permissions and a time.
  static func document() throws -> FileTree {
    var random = SeededGenerator(seed: 1)
    var files = FileTree()
    func add(_ path: TreePath, _ kind: FileEntry.Kind, _ permissions: UInt16) throws {
      try files.set(FileEntry(kind, permissions: permissions, modified: time), at: path)
    }
    try add("manifest.json", .file(FileContent(manifest.utf8)), 0o644)
    try add("Sub", .folder, 0o750)
    try add("Sub/Plan.md", .file(FileContent(String(repeating: "leave at nine\n", count: 30).utf8)), 0o600)
    try add("Sub 2", .folder, 0o755)
    try add("Cafe\u{301}.md", .file(FileContent([])), 0o666)
    try add("back\\slash", .file(FileContent(random.bytes(40))), 0o755)
    try add("link", .link(target: "Sub/Plan.md"), 0o777)
    return files
  }

  static func open(_ path: String, _ options: FileOptions = FileOptions()) throws -> FileTree {
    FileTree(over: try ZipArchive(path: path, options: options), limits: options.limits)
  }

  static func folder(_ path: String) -> FileTree { FileTree(over: DirectorySource(root: path), limits: Limits()) }

  static func options(threads: Int) -> FileOptions {
    var options = FileOptions()
    options.threadCount = threads
    return options
  }

  /// All that a tree holds, as lines to compare.
  static func listing(_ files: FileTree, times: Bool = true) throws -> [TreePath: String] {
    try files.walk().reduce(into: [:]) { listing, placed in
      let entry = placed.entry
      let what = try entry.content?.digest().description ?? entry.linkTarget ?? "folder"
      listing[placed.path] = "\(what) \(entry.permissions ?? 0) \(times ? entry.modified?.unixSeconds ?? 0 : 0)"
    }
  }

  /// Has Python's zipfile write an archive. The script sees it as `z`, and `add(name, data, mode)` adds an entry.
  static func python(_ script: String, in scratch: Scratch, method: String = "ZIP_DEFLATED") throws -> String {
    let program = """
      import zipfile
      def add(name, data="x", mode=0o100644, **fields):
          info = zipfile.ZipInfo(name)
          info.external_attr, info.compress_type = mode << 16, zipfile.\(method)
          for key in fields: setattr(info, key, fields[key])
          z.writestr(info, data)
      z = zipfile.ZipFile("made.zip", "w")
      \(script)
      z.close()
      """
    let result = try runProgram(["python3", "-"], in: scratch.root, input: program)
    try #require(result.status == 0, "\(result.errors)")
    return scratch["made.zip"]
  }

  /// The message of the error that `body` throws.
  static func refusal(_ body: () throws -> Any) -> String {
    do { _ = try body() } catch { return (error as? ScrapError)?.description ?? "an unworded error: \(error)" }
    return "no refusal"
  }
}

extension [UInt8] {
  /// The bytes with every occurrence of `old` overwritten by `new`, which is as long.
  func overwriting(_ old: some Collection<UInt8>, with new: some Collection<UInt8>) -> [UInt8] {
    var (bytes, from) = (self, 0)
    while let start = firstOffset(of: Array(old), from: from) {
      from = start + old.count
      bytes.replaceSubrange(start..<from, with: new)
    }
    return bytes
  }
}
