extension Document {
  /// Reads all of the document at a path. It throws only if nothing is there to check, or the work is cancelled.
  public static func verify(at path: String, options: FileOptions = FileOptions()) throws -> Verification {
    try Verification(ofDocumentAt: path, options: options)
  }
}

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

  fileprivate init(ofDocumentAt path: String, options: FileOptions) throws {
    let store: any FileStore = try FileTree.store(at: path, options: options)
    do {
      try store.withLock { try check($0.source, name: path, options: options) }
    } catch let error as ScrapError {
      problems.append(error.description)
    }
  }

  private mutating func check(_ source: any FileSource, name: String, options: FileOptions) throws {
    let files = FileTree(over: source, limits: options.limits)
    try (source as? ZipArchive)?.checkStructure()
    do { _ = try Manifest(in: files, name: name) } catch let error as ScrapError { problems.append(error.description) }
    for journal in try files.paths() where Layout.isJournal(journal) {
      problems.append("\(journal) is left from a save that was interrupted in another copy, and may be half applied")
    }
    let audit = try FileAudit(source, options: options) { !Document.isBookkeeping($0) }
    problems += audit.problems
    warnings = audit.strayLinks + audit.omissions
    fileCount = audit.sound.count { !$0.entry.isFolder }

    let history = try HistoryAudit(files, options: options)
    problems += history.problems
    warnings += history.warnings
    stepCount = history.stepCount
  }
}
