/// The result of checking a document's manifest, files and history against their formats and checksums.
public struct Verification: Sendable {
  /// Each damaged file or step, with the cause. The document is sound if there are none.
  public private(set) var problems: [String] = []
  /// What is odd, but not damage.
  public package(set) var warnings: [String] = []
  /// How many of the user's files were read.
  public private(set) var fileCount: Int = 0
  /// How many steps were checked.
  public private(set) var stepCount: Int = 0

  /// Reads all of the document at a path. It throws only if nothing is there to check, or the work is cancelled.
  public init(ofDocumentAt path: String, options: FileOptions = FileOptions()) throws {
    let store: any FileStore = try FileTree.store(at: path, options: options)
    do {
      try store.withLock { try check($0.source, name: path, options: options) }
    } catch let error as ScrapError {
      problems.append(error.description)
    }
  }

  private mutating func check(_ source: any FileSource, name: String, options: FileOptions) throws {
    let files: FileTree = FileTree(over: source, limits: options.limits)
    try (source as? ZipArchive)?.checkStructure()
    do { _ = try Manifest(in: files, name: name) } catch let error as ScrapError { problems.append(error.description) }
    for journal in try files.contents() where Layout.isJournal(journal) {
      problems.append("\(journal) is left from a save that was interrupted in another copy, and may be half applied")
    }
    let entries: [PlacedEntry] = try files.walk {
      !Layout.isOwn($0.path) && !Layout.versionControl.contains($0.path.name)
    }
    problems += try Self.failures(reading: entries, options: options).map(\.cause)
    fileCount = entries.count { !$0.entry.isFolder }
    for file in entries {
      guard let target = file.entry.linkTarget, !file.path.keepsInside(linkTo: target) else { continue }
      warnings.append(ScrapError.linkLeavesTree(file.path, target: target).description)
    }
    warnings += (source as? DirectorySource)?.omissions.map { "Scrap ignores \($0)" } ?? []

    let history: HistoryAudit = try HistoryAudit(files, options: options)
    (problems, warnings, stepCount) = (problems + history.problems, warnings + history.warnings, history.stepCount)
  }

  /// Reads each file to its end, and returns those that fail.
  static func failures(reading files: [PlacedEntry], options: FileOptions) throws -> [(path: TreePath, cause: String)] {
    try options.parallelMap(Array(files.indices)) { index -> (path: TreePath, cause: String)? in
      try options.report("Checking", index, of: files.count)
      do { try files[index].entry.content?.stream { _ in } } catch let error as ScrapError {
        return (files[index].path, error.description)
      }
      return nil
    }.compactMap(\.self)
  }
}
