import CSystem

/// Copies of the attachments as this machine last saw them: what brings one back that another program destroys.
///
/// They lie in one folder of the cache, each under its digest. That folder alone says which there are, so no crash can
/// leave a copy that `forget` does not find. Like the rest of the cache they are not flushed, and so are checked at use.
struct AttachmentCopies {
  /// Sizes in bytes. Files with the same content count once.
  struct Limits: Hashable, Sendable {
    var file: Int = 100_000_000
    var total: Int = 4_000_000_000
  }

  /// A copy must not be the reason why something else cannot be saved.
  private static let spareRoom: Int = 64 << 20

  let folder: String

  /// The copy with a digest, if there is a sound one.
  func content(with digest: Digest) -> FileContent? {
    guard let content = try? FileContent(contentsOf: location(of: digest)) else { return nil }
    return (try? content.digest()) == digest ? content : nil
  }

  /// The size of each file in the folder, by name.
  func listing() -> [String: Int] {
    var sizes: [String: Int] = [:]
    try? Disk.forEachEntry(in: folder) { name, status in sizes[String(cString: name)] = status.size }
    return sizes
  }

  /// The contents that are to have a copy. `attachments` come smallest first, so that as many as possible fit.
  static func chosen(of attachments: [FileVersion], limits: Limits, ignoring rules: IgnoreRules) -> [FileVersion] {
    var digests: Set<Digest?> = []
    var room: Int = limits.total
    return attachments.filter { file in
      guard file.size <= min(limits.file, room), !rules.ignores(file.path), digests.insert(file.digest).inserted else {
        return false
      }
      room -= max(file.size, 0)
      return true
    }
  }

  /// Makes the copies that are missing, and returns the paths of those that are no longer wanted.
  func update(
    for attachments: [SeenFiles.File], in files: FileTree, limits: Limits, ignoring rules: IgnoreRules,
    options: Document.Options
  ) throws -> [String] {
    var unwanted: [String: Int] = listing()
    let chosen: [FileVersion] = Self.chosen(of: attachments.map(\.version), limits: limits, ignoring: rules)
    let paths = Set(chosen.filter { unwanted.removeValue(forKey: $0.digest?.description ?? "") != $0.size }.map(\.path))
    let missing: [SeenFiles.File] = attachments.filter { paths.contains($0.version.path) }
    for (count, file) in missing.enumerated() {
      try options.files.report("Copying attachments", count, of: missing.count)
      do { try copy(file, from: files) } catch let error as ScrapError where error.code != .changedMeanwhile {
        options.onWarning?("\(file.version.path) has no copy, and is lost if another program destroys it: \(error)")
        if error.systemCode == ENOSPC { break }
      } catch {
        // It has changed since it was seen, and is copied when it is seen again.
      }
    }
    return unwanted.keys.map { "\(folder)/\($0)" }
  }

  private func copy(_ file: SeenFiles.File, from files: FileTree) throws {
    guard let digest = file.version.digest, let entry = try files.entry(at: file.version.path),
      let content = entry.content, try file.isCurrent(for: entry) || content.digest() == digest
    else { return }
    try Disk.makeFolders(folder, permissions: 0o700)
    guard (Disk.freeSpace(at: folder) ?? .max) - Self.spareRoom >= 2 * content.size else {
      throw ScrapError.system("spare room in", folder, code: ENOSPC)
    }
    let path: String = location(of: digest)
    try Disk.removeFile(path)
    do { try OpenFile(creating: path, permissions: 0o600).clone(content) } catch {
      try? Disk.removeFile(path)
      throw error
    }
  }

  private func location(of digest: Digest) -> String { "\(folder)/\(digest)" }
}
