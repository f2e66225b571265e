/// The names that mean something inside a document.
enum Layout {
  static let manifest: TreePath = "manifest.json"
  static let history: TreePath = ".scrap-history"
  /// Attachments that were replaced or removed, each under its digest.
  static let storedContent: TreePath = ".scrap-history/content"
  static let pieceExtension: String = "steps"
  static let versionControl: Set<String> = [".git", ".jj", ".hg", ".svn"]

  static func storedContent(_ digest: Digest) -> TreePath { storedContent.appending(digest.description) }

  static func newPiece() -> TreePath { history.appending("\(Step.ID.random()).\(pieceExtension)") }

  static func isJournal(_ path: TreePath) -> Bool { path.description.utf8.starts(with: Journal.prefix.utf8) }

  /// Whether a path is Scrap's own, and so is not among the files that commands see.
  static func isOwn(_ path: TreePath) -> Bool {
    path == history || path.isInside(history) || path == "mimetype" || isJournal(path)
  }

  /// Throws unless a step may touch the path. Writing into version control would let a received step run code.
  static func checkEditable(_ path: TreePath, limits: Limits) throws {
    try path.validate(limits)
    guard path.isHidden || path.description.utf8.count == "mimetype".utf8.count else { return }
    let folded = TreePath(path.description.lowercased())
    if isOwn(folded) || folded.components.contains(where: versionControl.contains) {
      throw ScrapError.invalidPath(path, "is reserved")
    }
  }
}

/// A document's files without Scrap's own.
struct UserFiles: FileSource {
  let source: any FileSource

  func entry(at path: TreePath) throws -> FileEntry? { Layout.isOwn(path) ? nil : try source.entry(at: path) }

  func children(of folder: TreePath) throws -> [PlacedEntry] {
    if folder.isRoot { return try source.children(of: folder).filter { !Layout.isOwn($0.path) } }
    return Layout.isOwn(folder) ? [] : try source.children(of: folder)
  }
}

extension Document {
  package static func isHistory(_ path: TreePath) -> Bool { path == Layout.history || path.isInside(Layout.history) }

  /// Whether a path is Scrap's or a version control system's, rather than the user's.
  package static func isBookkeeping(_ path: TreePath) -> Bool {
    Layout.isOwn(path) || Layout.versionControl.contains(path.name)
  }
}

extension TreePath {
  /// Whether a sync tool or a desktop keeps this for itself.
  var isDesktopLitter: Bool {
    [".stfolder", ".stversions", ".DS_Store", "__MACOSX"].contains(name)
      || ["._", ".syncthing."].contains { name.utf8.starts(with: $0.utf8) }
  }

  /// Whether this is neither imported nor exported: litter, version control, or a document's history and journals.
  package var isLitter: Bool {
    isDesktopLitter || Layout.versionControl.contains(name) || name.lowercased().utf8.starts(with: ".scrap-".utf8)
  }
}
