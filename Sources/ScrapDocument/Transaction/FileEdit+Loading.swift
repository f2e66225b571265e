extension FileEdit {
  /// The edit with both sides read once: for the digest, and into memory if it is text.
  func loaded() throws -> FileEdit {
    let old: PlacedEntry? = try before?.loaded(digest: nil)
    let isUntouched: Bool = after?.entry.stamp != nil && after?.entry.stamp == before?.entry.stamp
    return FileEdit(before: old, after: try after?.loaded(digest: isUntouched ? old?.entry.content?.knownDigest : nil))
  }

  /// A file that is replaced keeps its permissions unless new ones are given, and then undo needs to know the old ones.
  var withKnownPermissions: FileEdit {
    guard var before, var after, before.entry.content != nil, after.entry.content != nil else { return self }
    after.entry.permissions = after.entry.permissions ?? before.entry.permissions
    if after.entry.permissions != nil { before.entry.permissions = before.entry.permissions ?? 0o644 }
    return FileEdit(before: before, after: after)
  }
}

extension PlacedEntry {
  fileprivate func loaded(digest: Digest?) throws -> PlacedEntry {
    guard var content = entry.content else { return self }
    if entry.isMissingContent { throw ScrapError.notInHistory(path) }
    let known: Digest? = digest ?? content.knownDigest
    if let text = try text() { content = FileContent(text) }
    content.knownDigest = try known ?? content.digest()
    var file: PlacedEntry = self
    file.entry.kind = .file(content)
    return file
  }
}
