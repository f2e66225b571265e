extension Document {
  /// Makes a document of a git work tree, or of a folder in one, with its whole past. It needs the `git` program.
  ///
  /// ```swift
  /// try Document.create(fromGitAt: "Vault", manifest: Manifest(title: "Vault", type: Manifest.notebookType))
  /// ```
  ///
  /// Each first-parent commit that touches the folder becomes an outside step with its author, time and subject, and
  /// changes that are not committed become one more. The folder gains the manifest and history; git's files and the
  /// user's stay as they are. What is left out goes to ``Options/onWarning``.
  ///
  /// - Returns: The number of steps.
  /// - Throws: `ScrapError` with the code `alreadyExists` if the folder is a document or has a history, and `invalid` if
  ///   it is not in a work tree or git fails.
  @discardableResult
  public static func create(fromGitAt path: String, manifest: Manifest, options: Options = Options()) throws -> Int {
    let folder: String = try Disk.resolve(path)
    let repository = try GitRepository(holding: folder, options: options.files)
    if try repository.isShallow { options.onWarning?("\(path) is a shallow clone, so its oldest commits are missing") }
    return try adopt(path, manifest: manifest, options: options) { scratch, add in
      try GitAdoption(of: repository, scratch: scratch, warn: options.onWarning).run(add)
    }
  }
}

/// Turns commits into steps, some at a time, so that memory does not grow with the repository.
private final class GitAdoption {
  private static let mostCommits: Int = 256
  private static let mostBytes: Int = 32 << 20
  private static let pointerStart = Bytes("version https://git-lfs.github.com/spec/v1\noid sha256:".utf8)

  private let repository: GitRepository
  private let scratch: String
  private let onWarning: ((String) -> Void)?
  private let workTree: DirectorySource
  private let rules: IgnoreRules
  private let largeFileStore: String
  private let lineEnds: CheckoutLineEnds
  /// The files as the last commit so far has them.
  private var files: [TreePath: GitRepository.Blob] = [:]
  private var warnings: Set<String> = []

  init(of repository: GitRepository, scratch: String, warn: ((String) -> Void)?) throws {
    self.repository = repository
    self.scratch = scratch
    onWarning = warn
    workTree = DirectorySource(root: repository.folder)
    rules = IgnoreRules(in: workTree, warn: warn)
    largeFileStore = try repository.largeFileStore()
    lineEnds = try CheckoutLineEnds(of: repository)
  }

  func run(_ add: ([Document.PastStep]) throws -> Void) throws {
    let commits: [GitRepository.Commit] = try repository.commits()
    if commits.isEmpty { warn("no commit touches \(repository.folder), so its history starts now") }
    let sizes: [String: Int] = try repository.sizes(of: blobIDs(in: commits[...]))
    var rest: ArraySlice<GitRepository.Commit> = commits[...]
    while !rest.isEmpty {
      try repository.options.report("Reading commits", rest.startIndex, of: commits.count)
      var total: Int = 0
      let batch: ArraySlice<GitRepository.Commit> = rest.prefix(Self.mostCommits).prefix { commit in
        defer { total += blobIDs(in: [commit]).reduce(0) { $0 + sizes[$1, default: 0] } }
        return total < Self.mostBytes
      }
      let contents: [String: FileContent] = try repository.contents(of: blobIDs(in: batch), scratch: scratch)
      try add(batch.compactMap { try step(for: $0, contents: contents) })
      rest = rest.dropFirst(batch.count)
    }
    let edits: [FileEdit] = try uncommittedEdits()
    if !edits.isEmpty { try add([Document.PastStep(name: "Uncommitted changes", time: Date(), by: nil, edits: edits)]) }
  }

  private func blobIDs(in commits: ArraySlice<GitRepository.Commit>) -> [String] {
    Array(Set(commits.flatMap(\.changes).flatMap { [$0.before?.id, $0.after?.id] }.compactMap(\.self)))
  }

  private func step(for commit: GitRepository.Commit, contents: [String: FileContent]) throws -> Document.PastStep? {
    var edits: [FileEdit] = []
    for change in commit.changes {
      guard let path = path(of: change) else { continue }
      var before: PlacedEntry? = try file(change.before, at: path, contents: contents)
      var after: PlacedEntry? = try file(change.after, at: path, contents: contents)
      after?.entry.modified = commit.time
      // Git knows only whether a file can be run, so other permissions stay as the user has them.
      if change.before?.isExecutable == true || change.after?.isExecutable == true {
        before?.entry.permissions = change.before?.isExecutable == true ? 0o755 : 0o644
        after?.entry.permissions = change.after?.isExecutable == true ? 0o755 : 0o644
      }
      files[path] = after == nil ? nil : change.after
      if before != nil || after != nil { edits.append(FileEdit(before: before, after: after)) }
    }
    return edits.isEmpty
      ? nil : Document.PastStep(name: commit.subject, time: commit.time, by: commit.author, edits: edits)
  }

  /// Where a change belongs, unless history is to have none of it.
  private func path(of change: GitRepository.Change) -> TreePath? {
    let path = TreePath(String(utf8: change.path))
    guard Bytes(path.description.utf8) == change.path else {
      warn("the past of \(path) is left out, since its name is not UTF-8")
      return nil
    }
    guard Document.mayAdopt(path, limits: repository.options.limits) else {
      if !Document.isHistory(path) { warn("the past of \(path) is left out, since no step may have that path") }
      return nil
    }
    return rules.verdict(on: path) == true ? nil : path
  }

  private func file(_ blob: GitRepository.Blob?, at path: TreePath, contents: [String: FileContent]) throws
    -> PlacedEntry?
  {
    guard let blob, let content = contents[blob.id] else { return nil }
    guard blob.isLink else {
      let real: FileContent = try resolvingPointer(content, at: path)
      return PlacedEntry(
        path, FileEntry(.file(try lineEnds.applied(to: real, at: path, limits: repository.options.limits))))
    }
    let target = String(utf8: try content.prefix(4096))
    guard path.keepsInside(linkTo: target) else {
      warn("the link \(path) is left out while it points outside the document")
      return nil
    }
    return PlacedEntry(path, FileEntry(.link(target: target)))
  }

  /// Git LFS commits a short text in place of each large file.
  private func resolvingPointer(_ content: FileContent, at path: TreePath) throws -> FileContent {
    guard content.size < 1024, case let bytes = try content.bytes(), bytes.starts(with: Self.pointerStart),
      case let name = String(utf8: bytes.dropFirst(Self.pointerStart.count).prefix(64)), Bytes(hex: name)?.count == 32
    else { return content }
    let stored: String = "\(largeFileStore)/\(name.prefix(2))/\(name.dropFirst(2).prefix(2))/\(name)"
    if let real = try? FileContent(contentsOf: stored) { return real }
    warn("a version of \(path) is only a Git LFS pointer; run \"git lfs fetch --all\" first to have the file itself")
    return content
  }

  /// How the committed files differ in the work tree. Without this, git's last version of an attachment would be lost.
  private func uncommittedEdits() throws -> [FileEdit] {
    let contents: [String: FileContent] = try repository.contents(
      of: Array(Set(files.values.map(\.id))), scratch: scratch)
    return try files.keys.sorted().compactMap { path in
      guard let before = try file(files[path], at: path, contents: contents) else { return nil }
      let now: FileEntry? = try workTree.entry(at: path).flatMap { $0.isFolder ? nil : $0 }
      guard try now?.hasSameContent(as: before.entry) != true else { return nil }
      return FileEdit(before: before, after: now.map { PlacedEntry(path, $0) })
    }
  }

  private func warn(_ message: String) { if warnings.insert(message).inserted { onWarning?(message) } }
}
