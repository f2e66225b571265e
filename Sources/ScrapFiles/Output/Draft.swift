import CSystem

/// A file or folder that is built under a hidden name beside the place where it belongs.
///
/// The name is fixed, so that the next writer finds what a killed one left. A draft is locked while it is in use, which
/// tells the two apart.
package struct Draft {
  /// Where the draft belongs.
  let destination: String
  package let path: String

  package init(for destination: String, isInside: Bool = false) {
    self.destination = destination
    path = Self.hiddenPath(beside: isInside ? destination + "/new" : destination, suffix: "scrap-part")
  }

  static func hiddenPath(beside destination: String, suffix: String) -> String {
    let (folder, name): (String, String) = Disk.split(destination)
    let short: String = name.utf8.count <= 200 ? name : Digest(of: Bytes(name.utf8)).description
    return "\(folder == "/" ? "" : folder)/.\(short).\(suffix)"
  }

  /// Makes the draft, and runs `body` to fill it and move it away. If that throws, the draft is removed.
  package func build<Result>(isFolder: Bool, isPrivate: Bool, _ body: (OpenFile) throws -> Result) throws -> Result {
    do {
      try clearLeftover()
      if isFolder { try Disk.makeFolder(path, permissions: isPrivate ? 0o700 : 0o777) }
      let file: OpenFile =
        try isFolder ? OpenFile(reading: path) : OpenFile(creating: path, permissions: isPrivate ? 0o600 : 0o666)
      guard try claim(file) else { throw ScrapError.beingWritten(destination) }
      defer { file.unlock() }
      do { return try body(file) } catch {
        if (try? isHere(file)) == true { try? Disk.removeAll(path) }
        throw error
      }
    } catch let error as ScrapError {
      throw error.naming(destination, insteadOf: path)
    }
  }

  /// Removes what a killed writer left.
  func clearLeftover() throws {
    guard let status = try Disk.status(of: path) else { return }
    guard status.isFile || status.isFolder else { return try Disk.removeFile(path) }
    // On NFS, only a file that is open for writing can be locked.
    let file = try (try? OpenFile(updating: path, followsLink: false)) ?? OpenFile(reading: path, followsLink: false)
    defer { file.unlock() }
    guard try claim(file) else { throw ScrapError.beingWritten(destination) }
    try Disk.removeAll(path)
  }

  /// Returns once the rename that put the draft in place is on stable storage.
  func flushName() throws {
    // A folder that can be written but not read cannot be flushed either.
    do { try Disk.flushFolder(Disk.split(path).folder) } catch let error as ScrapError where error.systemCode == EACCES
    {}
  }

  /// Locks the file, unless another writer has it or has taken its name. A volume without locks is trusted.
  private func claim(_ file: OpenFile) throws -> Bool { try (try? file.tryLock()) != false && isHere(file) }

  private func isHere(_ file: OpenFile) throws -> Bool {
    try Disk.status(of: path)?.isSameFile(as: file.status()) == true
  }
}
