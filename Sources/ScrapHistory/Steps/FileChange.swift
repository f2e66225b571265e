/// What a step records of one entry: how it was, and how it became. The inverse is the two swapped.
package struct FileChange: Hashable, Codable, Sendable {
  package var before: FileVersion?
  package var after: FileVersion?

  package init(before: FileVersion?, after: FileVersion?) { (self.before, self.after) = (before, after) }

  package var versions: [FileVersion] { [before, after].compactMap(\.self) }
  /// Whether it is about a file or a link, rather than a folder or something forgotten.
  package var isAboutFile: Bool { (after ?? before)?.value != nil }
  package var isMove: Bool { before != nil && after != nil && before?.path != after?.path }

  /// What the change leaves at each path that it touches, with `nil` for a path that it vacates.
  package var outcomes: [(path: TreePath, value: FileVersion.Value?)] {
    guard isAboutFile else { return [] }
    let vacated: FileVersion? = after == nil || isMove ? before : nil
    return (vacated.map { [($0.path, nil)] } ?? []) + (after.map { [($0.path, $0.value)] } ?? [])
  }
}

/// An entry as history knows it: a file by its digest, a link by its target, or a folder.
package struct FileVersion: Hashable, Sendable {
  /// What tells one content from another.
  package enum Value: Hashable, Sendable {
    case file(Digest)
    case link(String)
  }

  package var path: TreePath
  /// `nil` for a folder.
  package var value: Value?
  package var size: Int = 0
  package var permissions: UInt16?
  package var modified: Date?

  package init(path: TreePath, value: Value?, size: Int, permissions: UInt16?, modified: Date?) {
    (self.path, self.value, self.size, self.permissions, self.modified) = (path, value, size, permissions, modified)
  }

  /// Reads the content, unless its digest is known.
  package init(_ file: PlacedEntry) throws {
    let entry: FileEntry = file.entry
    self.init(
      path: file.path, value: try entry.content.map { .file(try $0.digest()) } ?? entry.linkTarget.map(Value.link),
      size: entry.content?.size ?? 0, permissions: entry.linkTarget == nil ? entry.permissions : nil,
      modified: entry.content == nil ? nil : entry.modified.map { Date(unixSeconds: $0.unixSeconds) })
  }

  package var digest: Digest? { if case .file(let digest) = value { digest } else { nil } }

  /// The entry that this version describes, with a file's content from `source`.
  package func entry(source: (Digest) throws -> any ContentSource) rethrows -> PlacedEntry {
    let kind: FileEntry.Kind =
      switch value {
      case .file(let digest): .file(FileContent(size: size, source: try source(digest), digest: digest))
      case .link(let target): .link(target: target)
      case nil: .folder
      }
    return PlacedEntry(path, FileEntry(kind, permissions: permissions, modified: modified))
  }
}
