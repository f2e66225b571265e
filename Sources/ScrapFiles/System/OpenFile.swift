import CSystem

/// An open file or folder, closed when the last reference goes. All access is by offset, so threads can share one.
package final class OpenFile: Sendable {
  package let descriptor: Int32
  package let path: String

  /// Opens for reading. A pipe or a device never blocks the call.
  package init(reading path: String, followsLink: Bool = true) throws {
    descriptor = scrap_open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | (followsLink ? 0 : O_NOFOLLOW), 0)
    self.path = path
    guard descriptor >= 0 else { throw ScrapError.system("open", path) }
  }

  /// Opens a file that exists for reading and writing.
  init(updating path: String, followsLink: Bool = true) throws {
    descriptor = scrap_open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | (followsLink ? 0 : O_NOFOLLOW), 0)
    self.path = path
    guard descriptor >= 0 else { throw ScrapError.system("open", path) }
  }

  /// Makes a file that must not exist yet, for reading and writing. The umask narrows `permissions`.
  package init(creating path: String, permissions: UInt16 = 0o666) throws {
    descriptor = try SystemCall.create(path).run {
      scrap_open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode_t(permissions))
    }
    self.path = path
  }

  /// The same open file, which messages call by another name.
  init(_ other: OpenFile, named name: String) throws {
    descriptor = scrap_duplicate(other.descriptor)
    path = name
    guard descriptor >= 0 else { throw ScrapError.system("open", name) }
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  package func status() throws -> FileStatus {
    var raw: scrap_status = scrap_status()
    guard scrap_stat(descriptor, nil, &raw) == 0 else { throw ScrapError.system("read", path) }
    return FileStatus(raw: raw)
  }

  /// Fills `buffer` and returns how much was read, which is less only at the end of the file.
  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    var filled: Int = 0
    while filled < buffer.count, let start = buffer.baseAddress {
      let count: Int = pread(descriptor, start + filled, buffer.count - filled, off_t(offset &+ filled))
      if count == 0 { break }
      if count < 0 && scrap_errno() != EINTR { throw ScrapError.system("read", path) }
      filled += max(count, 0)
    }
    return filled
  }

  /// Up to `count` bytes, and fewer only at the end of the file.
  package func read(_ count: Int, at offset: Int) throws -> Bytes {
    try Bytes(unsafeUninitializedCapacity: count) { buffer, filled in
      filled = try read(into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count), at: offset)
    }
  }

  package func write(_ bytes: UnsafeRawBufferPointer, at offset: Int) throws {
    var written: Int = 0
    while written < bytes.count, let start = bytes.baseAddress {
      let count: Int = bytes.count - written
      written += try SystemCall.write(path, offset: offset + written, count: count).run {
        pwrite(descriptor, start + written, count, off_t(offset + written))
      }
    }
  }

  /// Writes content from the start of the file.
  package func write(_ content: FileContent) throws {
    var offset: Int = 0
    try content.stream { chunk in
      try write(chunk, at: offset)
      offset += chunk.count
    }
  }

  /// Sets whichever is given. A volume that keeps no permissions is not an error.
  package func setAttributes(permissions: UInt16?, modified: Date?) throws {
    if let permissions {
      try SystemCall.setAttributes(path).run {
        fchmod(descriptor, mode_t(permissions & 0o777)) == 0 || [EPERM, ENOTSUP, ENOSYS].contains(scrap_errno())
          ? 0 : -1
      }
    }
    if let modified {
      let fraction: Double = modified.timeIntervalSince1970 - Double(modified.unixSeconds)
      let microseconds: Int = (0..<1).contains(fraction) ? min(Int((fraction * 1e6).rounded()), 999_999) : 0
      let time: timespec = timespec(tv_sec: modified.unixSeconds, tv_nsec: microseconds * 1000)
      try SystemCall.setAttributes(path).run { futimens(descriptor, [time, time]) }
    }
  }

  /// Returns once the file's bytes, or the folder's names, are on stable storage.
  package func flush() throws {
    try SystemCall.flush(path).run { scrap_flush(descriptor) == 0 || scrap_errno() == EINVAL ? 0 : -1 }
  }

  /// Returns once everything on the file's volume is on stable storage: one wait for many files.
  package func flushVolume() throws { try SystemCall.flushVolume(path).run { scrap_flush_volume(descriptor) } }
}
