/// Reads the commits of the git work tree that holds a folder, by running `git`. It writes nothing there.
struct GitRepository {
  /// A file or a link as a commit has it.
  struct Blob: Hashable {
    let id: String
    let mode: String

    var isLink: Bool { mode == "120000" }
    var isExecutable: Bool { mode == "100755" }
  }

  struct Change {
    /// From the folder.
    let path: Bytes
    let before: Blob?
    let after: Blob?
  }

  struct Commit {
    let time: Date
    let author: String
    let subject: String
    var changes: [Change] = []
  }

  let folder: String
  let options: FileOptions

  init(holding folder: String, options: FileOptions) throws {
    self.folder = folder
    self.options = options
    guard try answer("rev-parse", "--is-inside-work-tree") == "true" else {
      throw ScrapError(.invalid, "\(folder) is not in a git work tree")
    }
  }

  var isShallow: Bool { get throws { try answer("rev-parse", "--is-shallow-repository") == "true" } }

  /// The folder in which Git LFS keeps the files that it has fetched.
  func largeFileStore() throws -> String {
    let path: String = try answer("rev-parse", "--git-common-dir")
    return (path.hasPrefix("/") ? path : "\(folder)/\(path)") + "/lfs/objects"
  }

  /// The first-parent commits that touch the folder, oldest first. Every option that a user's settings could change is
  /// given.
  func commits() throws -> [Commit] {
    guard try !answer("rev-list", "--ignore-missing", "--max-count=1", "HEAD", "--").isEmpty else { return [] }
    let log: Bytes = try run([
      "-c", "log.follow=false", "log", "--first-parent", "-m", "--reverse", "--root", "--raw", "-z", "--no-abbrev",
      "--no-renames", "--relative", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8",
      "--format=%at%x00%aN%x00%s", "HEAD", "--", ".",
    ])
    var fields: ArraySlice<ArraySlice<UInt8>> = log.split(separator: 0, omittingEmptySubsequences: false).dropLast()
    var commits: [Commit] = []
    while let field = fields.popFirst() {
      let words: [String] = field.trimmed.split(separator: UInt8(ascii: " ")).map { String(utf8: $0) }
      if words.count == 5, words[0].hasPrefix(":"), !commits.isEmpty, let path = fields.popFirst() {
        commits[commits.count - 1].changes.append(
          Change(
            path: Bytes(path), before: Self.blob(words[2], mode: String(words[0].dropFirst())),
            after: Self.blob(words[3], mode: words[1])))
      } else if words.count <= 1, let author = fields.popFirst(), let subject = fields.popFirst() {
        // Git prints no time for a commit whose own it cannot read.
        let time: Date? = words.first.flatMap { Int($0) }.map { Date(unixSeconds: min(max($0, 0), Date().unixSeconds)) }
        commits.append(
          Commit(
            time: time ?? commits.last?.time ?? Date(unixSeconds: 0), author: String(utf8: author),
            subject: String(utf8: subject)))
      } else {
        throw unreadable("its log is not in the form that was asked for")
      }
    }
    return commits
  }

  /// For each text file of the work tree, whether it has CRLF that git turns into line feeds when it commits.
  func lineEndConversions() throws -> [TreePath: Bool] {
    let convertsAll: Bool = try answer("config", "--type=bool-or-str", "--default=false", "core.autocrlf") != "false"
    var conversions: [TreePath: Bool] = [:]
    for row in try run(["ls-files", "--eol", "-z"]).split(separator: 0) {
      // Such as "i/lf w/crlf attr/text eol=crlf", a tab and the path.
      let halves: [ArraySlice<UInt8>] = row.split(separator: 9, maxSplits: 1)
      let facts: [String] = halves.prefix(1).joined().split(separator: UInt8(ascii: " ")).map { String(utf8: $0) }
      guard halves.count == 2, facts.count >= 3, ["w/lf", "w/crlf"].contains(facts[1]) else { continue }
      let isText: Bool = facts[2] == "attr/" ? convertsAll : facts[2] != "attr/-text"
      conversions[TreePath(String(utf8: halves[1]))] = isText && facts[0] != "i/crlf" && facts[1] == "w/crlf"
    }
    return conversions
  }

  func sizes(of ids: [String]) throws -> [String: Int] {
    let lines: [ArraySlice<UInt8>] = try run(["cat-file", "--batch-check"], input: ids).split(separator: 10)
    guard lines.count == ids.count else { throw unreadable("it did not answer for every file") }
    return Dictionary(try zip(ids, lines).map { ($0, try size(in: $1)) }) { first, _ in first }
  }

  /// The contents of some blobs, which pass through a file in `scratch` so that their size costs no memory.
  func contents(of ids: [String], scratch: String) throws -> [String: FileContent] {
    let file = try OpenFile(creating: "\(scratch)/\(String.random(byteCount: 8))", permissions: 0o600)
    try Disk.removeFile(file.path)
    _ = try run(["cat-file", "--batch"], input: ids, output: .file(file))
    let length: Int = try file.status().size
    var contents: [String: FileContent] = [:]
    var offset: Int = 0
    for id in ids {
      let header: ArraySlice<UInt8> = try file.read(128, at: offset).prefix { $0 != 10 }
      let start: Int = offset + header.count + 1
      let size: Int = try size(in: header)
      guard size < length - start else { throw unreadable("the object \(id) is cut off") }
      contents[id] = FileContent(start..<start + size, of: file)
      offset = start + size + 1
    }
    return contents
  }

  /// A submodule is no file, and neither is the absence of one.
  private static func blob(_ id: String, mode: String) -> Blob? {
    mode.hasPrefix("100") || mode == "120000" ? Blob(id: id, mode: mode) : nil
  }

  private func size(in header: ArraySlice<UInt8>) throws -> Int {
    let words: [String] = header.split(separator: UInt8(ascii: " ")).map { String(utf8: $0) }
    guard words.count == 3, let size = Int(words[2]), size >= 0 else {
      throw unreadable("it says \"\(String(utf8: header))\"")
    }
    return size
  }

  private func answer(_ words: String...) throws -> String { String(utf8: try run(words)[...].trimmed) }

  private func run(_ words: [String], input: [String] = [], output: Subprocess.Output = .captured(limit: .max)) throws
    -> Bytes
  {
    var git = Subprocess("git", ["-C", folder] + words)
    git.input = .bytes(Bytes(input.map { $0 + "\n" }.joined().utf8))
    git.output = output
    git.errors = .captured(limit: 1000)
    let outcome: Subprocess.Outcome = try git.run()
    guard outcome.status == 0 else { throw unreadable(String(utf8: outcome.errors.prefix { $0 != 10 })) }
    return outcome.output
  }

  private func unreadable(_ cause: String) -> ScrapError {
    ScrapError(.invalid, "cannot read git's history of \(folder): \(cause)")
  }
}
