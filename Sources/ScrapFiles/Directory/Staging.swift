import CSystem

/// Fills a journal: everything that a save needs, written where it disturbs nothing, and flushed.
final class Staging {
  /// A moved file above this size is linked into the journal rather than copied.
  private static let linkedSize: Int = 1 << 20

  private let journal: Journal
  private let options: FileOptions
  /// The files written so far, or `nil` once they are too many to flush one by one.
  private var unflushed: [OpenFile]? = []

  init(journal: Journal, options: FileOptions) {
    self.journal = journal
    self.options = options
  }

  func stage(_ edits: [FileEdit]) throws -> [Journal.Operation] {
    var old: [TreePath: FileStatus] = [:]
    for before in edits.compactMap(\.before) where !before.entry.isFolder { old[before.path] = try confirm(before) }
    // A folder that stays is left alone, or rolling back would take it for a new one.
    let placements: [FileEdit] = edits.filter { $0.after != nil && ($0.isMove || $0.before?.entry.isFolder != true) }
      .sorted { $0.path < $1.path }
    let placed: Set<TreePath> = Set(placements.filter { $0.after?.entry.isFolder == false }.map(\.path))
    let removals: [PlacedEntry] = edits.filter { $0.after == nil || $0.isMove }.compactMap(\.before)
      .filter { $0.entry.isFolder || !placed.contains($0.path) }.sorted { $0.path > $1.path }

    // New files go in before old ones leave, unless an old one holds the name, as in a rename that changes only case.
    let names: Set<String> = Set(removals.map { $0.path.description.lowercased() })
    let removesFirst: Bool = placements.contains { names.contains($0.path.description.lowercased()) }
    let removing: [FileEdit] = removals.map { FileEdit(before: $0, after: nil) }
    let ordered: [FileEdit] = removesFirst ? removing + placements : placements + removing

    var plan: [Journal.Operation] = []
    for (index, edit) in ordered.enumerated() {
      try options.report("Saving", index, of: ordered.count)
      var operation = Journal.Operation(path: edit.path)
      if let entry = (edit.after ?? edit.before)?.entry, entry.isFolder {
        operation.makesFolder = edit.after != nil
        operation.permissions = entry.permissions
      } else {
        operation.before = old[edit.path]?.identity
        if let status = old[edit.path] { try keep(edit.path, status, as: journal.oldFile(index)) }
        operation.after = try place(edit, as: journal.newFile(index), replacing: old[edit.path], mayLink: !removesFirst)
      }
      plan.append(operation)
    }
    try write(FileEntry(.file(FileContent(JSON.encode(plan)))), to: journal.planFile)
    try flush()
    return plan
  }

  /// Throws unless the file is still what was read.
  private func confirm(_ file: PlacedEntry) throws -> FileStatus {
    let path: String = journal.location(of: file.path)
    guard let status = try Disk.status(of: path), status.stamp(at: Date()).value == file.entry.stamp?.value else {
      throw ScrapError.changedMeanwhile(path)
    }
    if let bytes = file.entry.content?.source as? Bytes, try DiskContent(path: path, status: status).read() != bytes {
      throw ScrapError.changedMeanwhile(path)
    }
    return status
  }

  /// Keeps a file that is about to go: as a second link, or as a copy on a volume that has no hard links.
  private func keep(_ path: TreePath, _ status: FileStatus, as destination: String) throws {
    let source: String = journal.location(of: path)
    guard (try? Disk.hardLink(source, to: destination)) == nil else { return }
    let kind: FileEntry.Kind =
      status.isLink
      ? .link(target: try Disk.target(ofLink: source))
      : .file(FileContent(size: status.size, source: DiskContent(path: source, status: status)))
    let copy = FileEntry(kind, permissions: status.permissions, modified: status.modified)
    try write(copy, to: destination, continuing: source)
  }

  /// Puts an edit's result into the journal, and returns its identity.
  private func place(_ edit: FileEdit, as destination: String, replacing old: FileStatus?, mayLink: Bool) throws
    -> UInt64?
  {
    guard let after = edit.after?.entry else { return nil }
    var isLinked: Bool = false
    if mayLink, edit.isMove, let before = edit.before, after.content?.size ?? 0 > Self.linkedSize,
      after.stamp == before.entry.stamp, after.permissions == before.entry.permissions
    {
      isLinked = (try? Disk.hardLink(journal.location(of: before.path), to: destination)) != nil
    }
    if !isLinked {
      let predecessor: String? =
        edit.before?.entry.content == nil ? nil : edit.before.map { journal.location(of: $0.path) }
      try write(after, to: destination, ownedLike: old, continuing: predecessor)
    }
    guard let status = try Disk.status(of: destination) else { throw ScrapError.changedMeanwhile(destination) }
    return status.identity
  }

  /// Writes a file, with the extended attributes of the `predecessor` that it is a new version or a move of.
  private func write(
    _ entry: FileEntry, to destination: String, ownedLike old: FileStatus? = nil, continuing predecessor: String? = nil
  ) throws {
    if let target = entry.linkTarget { return try Disk.makeLink(destination, target: target) }
    let file = try OpenFile(creating: destination, permissions: entry.permissions == nil ? 0o666 : 0o600)
    if let content = entry.content { try file.write(content) }
    // Only a privileged user can give a file away, and for anyone else it rightly stays theirs.
    if let old { _ = fchown(file.descriptor, old.raw.owner, old.raw.group) }
    if let predecessor { try file.takeExtendedAttributes(from: predecessor) }
    try file.setAttributes(permissions: entry.permissions, modified: entry.modified)
    unflushed?.append(file)
    if unflushed?.count ?? 0 > Journal.mostSeparateFlushes { unflushed = nil }
  }

  private func flush() throws {
    guard let unflushed else { return try OpenFile(reading: journal.root).flushVolume() }
    for file in unflushed { scrap_start_writeback(file.descriptor, 0, 0) }
    for file in unflushed { try file.flush() }
    try Disk.flushFolder(journal.folder)
    try Disk.flushFolder(journal.root)
  }
}
