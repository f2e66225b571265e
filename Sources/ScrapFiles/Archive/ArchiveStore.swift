import CSystem

/// A tree kept in a zip. Each save writes the archive anew beside itself, copying unchanged entries as they are.
package final class ArchiveStore: FileStore {
  private let path: String
  private let options: FileOptions

  package init(path: String, options: FileOptions) {
    self.path = path
    self.options = options
  }

  package func withLock<Result>(_ body: (any LockedStore) throws -> Result) throws -> Result {
    let lock = try StoreLock(path, options: options)
    // Content that was handed out keeps the file open, so closing cannot be left to end the lock.
    defer { lock.release() }
    let draft = Draft(for: try Disk.resolve(path))
    try? draft.clearLeftover()
    let archive = try ZipArchive(file: lock.file, options: options)
    return try lock.guarding(LockedArchive(archive: archive, draft: draft, options: options), body)
  }
}

private struct LockedArchive: LockedStore {
  let archive: ZipArchive
  let draft: Draft
  let options: FileOptions

  var source: any FileSource { archive }

  func save(_ edits: [FileEdit]) throws {
    guard !edits.isEmpty else { return }
    guard archive.status.permissions & 0o222 != 0, access(draft.destination, W_OK) == 0 else {
      throw ScrapError.readOnlyArchive(archive.path)
    }
    if options.password != nil {
      let contents: [FileContent] = try FileTree(over: archive, limits: options.limits).walk().compactMap(
        \.entry.content)
      let isEncrypted: Bool = contents.contains { ($0.source as? ZipContent)?.isEncrypted == true }
      guard !isEncrypted else { throw ScrapError.wouldDecrypt(archive.path) }
    }
    let plan: ZipPlan = try plan(edits)
    try draft.build(isFolder: false, isPrivate: true) { file in
      try ZipWriter.write(plan, to: file, activity: "Saving", options: options)
      try file.takeAccess(from: archive.status, at: draft.destination)
      try file.flush()
      // Other programs do not take the lock.
      guard try Disk.status(of: draft.destination)?.identity == archive.status.identity else {
        throw ScrapError.changedMeanwhile(archive.path)
      }
      try Disk.rename(draft.path, to: draft.destination, replacing: true)
      try draft.flushName()
    }
  }

  private func plan(_ edits: [FileEdit]) throws -> ZipPlan {
    var files = FileTree(over: archive, limits: options.limits)
    do { try files.apply(edits.map(checked)) } catch let error as ScrapError where error.code == .alreadyExists {
      throw ScrapError.changedMeanwhile(archive.path)
    }
    var isDocument: Bool = archive.holdsDocument
    if edits.contains(where: { $0.paths.contains(ArchiveLayout.manifest) }) {
      isDocument = try ArchiveLayout.isManifest(
        files.entry(at: ArchiveLayout.manifest)?.content, limits: options.limits)
    }
    let entries: [PlacedEntry] = try files.walk()
    guard entries.count < options.limits.entries else { throw ScrapError.tooManyEntries(archive.path, options.limits) }
    return try ZipPlan(entries, isDocument: isDocument, copyingFrom: archive.status)
  }

  /// The edit, with the permissions that it leaves unsaid, if the archive is still as the edit found it.
  private func checked(_ edit: FileEdit) throws -> FileEdit {
    guard let before = edit.before else { return edit }
    guard let current = try archive.entry(at: before.path), try isUnchanged(current, since: before.entry) else {
      throw ScrapError.changedMeanwhile("\(before.path) in \(archive.path)")
    }
    var result: FileEdit = edit
    if (edit.after?.entry.content == nil) == (current.content == nil) {
      result.after?.entry.permissions = edit.after?.entry.permissions ?? current.permissions
    }
    return result
  }

  private func isUnchanged(_ current: FileEntry, since before: FileEntry) throws -> Bool {
    before.isFolder || before.stamp == nil ? try current.hasSameContent(as: before) : current.stamp == before.stamp
  }
}
