/// Tells what a writer is unlikely to have meant for others: the trash, backups, comments, and notes marked so.
package enum PrivateMatter {
  /// Names such things among files that went out, in order of path.
  package static func remarks(on files: [PlacedEntry], options: FileOptions) throws -> [Remark] {
    try options.parallelMap(files) { file -> Remark? in
      guard let content = file.entry.content,
        let cause = cause(for: file.path) ?? mark(of: content, at: file.path, limits: options.limits)
          ?? comments(in: content, at: file.path, limits: options.limits)
      else { return nil }
      return Remark(name: file.path.description, cause: cause.description)
    }.compactMap(\.self).sorted { TreePath($0.name) < TreePath($1.name) }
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
      ["private", "p\0r\0i\0v"].contains(where: { bytes.firstOffset(of: Bytes($0.utf8)) != nil })
    else { return nil }
    return NoteText(file: bytes, path: path, limits: limits).isOn("private") ? .markedPrivate : nil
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
