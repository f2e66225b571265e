/// What a step records of one entry: how it was, and how it became. The inverse is the two swapped.
package struct FileChange: Hashable, Sendable {
  /// Names a change for good, and so the version of a file that it made.
  package struct ID: Hashable, Codable, Sendable {
    package let step: Step.ID
    /// The change's position in the step, from 0.
    package let change: Int

    package init(step: Step.ID, change: Int) {
      self.step = step
      self.change = change
    }
  }

  /// What a change leaves at one path.
  package struct Outcome: Hashable, Sendable {
    package let path: TreePath
    /// `nil` for a path that is vacated.
    package let value: FileVersion.Value?

    package init(path: TreePath, value: FileVersion.Value?) {
      self.path = path
      self.value = value
    }
  }

  /// What is left of a change that has been forgotten.
  package static let forgotten: FileChange = FileChange(before: nil, after: nil)

  package var before: FileVersion?
  package var after: FileVersion?
  /// The version that `before` is, where the file had been in that state more than once.
  package var source: ID?
  /// The other versions that were merged into this one.
  package var joins: [ID] = []
  /// In a revert of several steps, those whose changes to this file it took back.
  package var reverts: [Step.ID] = []

  package init(before: FileVersion?, after: FileVersion?) {
    self.before = before
    self.after = after
  }

  /// Reads the content of each side, unless its digest is known.
  package init(_ edit: FileEdit) throws {
    self.init(before: try edit.before.map(FileVersion.init), after: try edit.after.map(FileVersion.init))
  }

  package var versions: [FileVersion] { [before, after].compactMap(\.self) }
  /// Whether the file stayed as it was. A merge notes such a file if it already held all that the other side brought.
  package var isKept: Bool { before != nil && before == after }
  /// Whether it changes a file or a link, rather than a folder or nothing.
  package var isAboutFile: Bool { (after ?? before)?.value != nil && !isKept }
  package var isMove: Bool { before != nil && after != nil && before?.path != after?.path }

  /// What the change leaves at each path that it touches. The path that the file ends at comes last.
  package var outcomes: [Outcome] {
    guard isAboutFile else { return [] }
    let vacated: TreePath? = after == nil || isMove ? before?.path : nil
    return [vacated.map { Outcome(path: $0, value: nil) }, after?.outcome].compactMap(\.self)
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
    self.path = path
    self.value = value
    self.size = size
    self.permissions = permissions
    self.modified = modified
  }

  /// Reads the content, unless its digest is known.
  package init(_ file: PlacedEntry) throws {
    let entry: FileEntry = file.entry
    self.init(
      path: file.path, value: try entry.content.map { .file(try $0.digest()) } ?? entry.linkTarget.map(Value.link),
      size: entry.content?.size ?? 0, permissions: entry.linkTarget == nil ? entry.permissions : nil,
      modified: entry.content == nil ? nil : entry.modified.map { Date(unixSeconds: $0.unixSeconds) })
  }

  /// The path and the content, which are all that tell one state of a file from another.
  package var outcome: FileChange.Outcome { FileChange.Outcome(path: path, value: value) }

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
