import Synchronization

/// Tells what a writer is unlikely to have meant for others: the trash, backups, comments, and notes marked so.
package enum PrivateMatter {
  /// Notes the files whose bytes show at a glance that they hold nothing of the kind.
  package final class Glance: Sendable {
    fileprivate let harmless: Mutex<Set<TreePath>> = Mutex([])

    package init() {}

    @Sendable package func look(at path: TreePath, _ bytes: Bytes) {
      guard Note.isNote(path), !mayBeMarked(bytes), !NoteText.mayHoldComments(bytes) else { return }
      harmless.withLock { _ = $0.insert(path) }
    }
  }

  /// Names such things among files that went out, in order of path.
  package static func remarks(on files: [PlacedEntry], after glance: Glance? = nil, options: FileOptions) throws
    -> [Remark]
  {
    let harmless: Set<TreePath> = glance?.harmless.withLock { $0 } ?? []
    var remarks: [Remark] = []
    try options.pipeline(
      files,
      transform: { file -> String? in
        guard let content = file.entry.content else { return nil }
        if let cause = cause(for: file.path) { return cause.description }
        guard !harmless.contains(file.path) else { return nil }
        let limits: Limits = options.limits
        return
          (mark(of: content, at: file.path, limits: limits) ?? comments(in: content, at: file.path, limits: limits))?
          .description
      }, consume: { file, cause in if let cause { remarks.append(Remark(name: file.path.description, cause: cause)) } })
    return remarks.sorted { TreePath($0.name) < TreePath($1.name) }
  }

  /// Why a file is private as a whole, going by its path.
  static func cause(for path: TreePath) -> ScrapError? {
    let folded = TreePath(path.description.lowercased())
    if folded.parent.components.contains(where: { $0.hasPrefix(".trash") || $0 == ".recycle" }) { return .inTheTrash }
    if ConflictCopy.original(of: path) != nil { return .conflictCopy }
    let isInBackups: Bool = ["logseq/bak", "logseq/version-files", ".history", ".stversions"].contains(
      where: folded.isInside)
    let isOldCopy: Bool = ["backup", "old", "save"].contains(folded.extension)
    return isInBackups || isOldCopy || IgnoreRules.isLitter(path) ? .editorsBackup : nil
  }

  /// The cause for a note with `private: true`, as imported bookmarks may have.
  static func mark(of content: FileContent, at path: TreePath, limits: Limits) -> ScrapError? {
    guard Note.isNote(path), content.size <= limits.textSize, let bytes = try? content.bytes(),
      mayBeMarked(bytes)
    else { return nil }
    return NoteText(file: bytes, path: path, limits: limits).isOn("private") ? .markedPrivate : nil
  }

  private static func mayBeMarked(_ file: Bytes) -> Bool {
    ["private", "p\0r\0i\0v"].contains { file.firstOffset(of: Bytes($0.utf8)) != nil }
  }

  /// The cause for a file of Markdown that has comments, or for a canvas whose cards may.
  static func comments(in content: FileContent, at path: TreePath, limits: Limits) -> ScrapError? {
    let kind: String = path.extension.lowercased()
    guard Note.isNote(path) || ["md", "markdown", "canvas"].contains(kind), content.size <= limits.textSize,
      let bytes = try? content.bytes(), NoteText.mayHoldComments(bytes)
    else { return nil }
    return kind == "canvas" || NoteText(file: bytes, path: path, limits: limits).hasComments ? .holdsComments : nil
  }
}
