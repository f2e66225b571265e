import CSystem

extension OpenFile {
  /// Opens a file or folder and takes its exclusive lock, which lasts until ``unlock()`` or until it is closed.
  ///
  /// The lock follows the inode, so if the path leads to another file by then, that one is locked instead.
  package static func locking(_ path: String, options: FileOptions) throws -> OpenFile {
    while true {
      let file: OpenFile = try openAndLock(path, options: options)
      if try OpenFile(reading: path).status().isSameFile(as: file.status()) { return file }
    }
  }

  /// NFS gives an exclusive lock only on a file that is open for writing. Whoever may not write it cannot save either,
  /// and a shared lock keeps them apart from those who can.
  private static func openAndLock(_ path: String, options: FileOptions) throws -> OpenFile {
    let readable = try OpenFile(reading: path)
    do {
      try readable.lock(options: options)
      return readable
    } catch let error as ScrapError where error.systemCode == EBADF {
      guard try readable.status().isFile else { throw error }
    }
    do {
      let writable = try OpenFile(updating: path)
      try writable.lock(options: options)
      return writable
    } catch let error as ScrapError where [EACCES, EPERM, EROFS].contains(error.systemCode) {
      try readable.lock(isShared: true, options: options)
      return readable
    }
  }

  /// Takes the lock if nobody holds it.
  package func tryLock(isShared: Bool = false) throws -> Bool {
    if flock(descriptor, (isShared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 { return true }
    guard scrap_errno() == EWOULDBLOCK || scrap_errno() == EINTR else { throw ScrapError.system("lock", path) }
    return false
  }

  package func unlock() { flock(descriptor, LOCK_UN) }

  private func lock(isShared: Bool = false, options: FileOptions) throws {
    // Most writers are done in milliseconds, and are not worth a message.
    let start = Date()
    repeat {
      if try tryLock(isShared: isShared) { return }
      usleep(2000)
    } while abs(start.timeIntervalSinceNow) < 0.5
    options.onWait?(lockHolder() ?? "another program")
    while try !tryLock(isShared: isShared) {
      try options.report("Waiting", 0, of: 1)
      usleep(5000)
    }
  }

  /// The program that holds the lock, where the system tells.
  private func lockHolder() -> String? {
    func text(of path: String) -> String? {
      (try? OpenFile(reading: path).read(1 << 20, at: 0)).map { String(utf8: $0) }
    }
    guard let inode = try? status().inode, let table = text(of: "/proc/locks") else { return nil }
    for fields in table.split(separator: "\n").map({ $0.split(separator: " ") })
    where fields.count > 5 && fields[1] == "FLOCK" && fields[5].hasSuffix(":\(inode)") {
      let name: Substring = text(of: "/proc/\(fields[4])/comm")?.dropLast() ?? "a program"
      return "\(name) (process \(fields[4]))"
    }
    return nil
  }
}
