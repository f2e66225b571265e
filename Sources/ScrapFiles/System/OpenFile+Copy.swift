import CSystem

extension OpenFile {
  /// Copies part of another file inside the kernel, and returns how much of it: less where the system cannot.
  func copy(_ range: Range<Int>, of source: OpenFile, to offset: Int) throws -> Int {
    var copied: Int = 0
    while copied < range.count {
      let count: Int = try SystemCall.write(path, offset: offset + copied, count: range.count - copied).run {
        let count: Int = scrap_copy_range(
          source.descriptor, Int64(range.lowerBound + copied), descriptor, Int64(offset + copied), range.count - copied)
        return count < 0 && [ENOSYS, EXDEV, EINVAL, ENOTSUP, EPERM].contains(scrap_errno()) ? 0 : count
      }
      if count == 0 { break }
      copied += count
    }
    return copied
  }

  /// Writes content from the start of the file. Where it is a file on the same volume, the two may share their blocks.
  package func clone(_ content: FileContent) throws {
    if let disk = content.source as? DiskContent,
      try disk.withFile({ try copy(0..<content.size, of: $0, to: 0) }) == content.size
    {
      return
    }
    try write(content)
  }

  /// Starts writing a range to disk without waiting, so that a later flush is short.
  func startWriteback(_ range: Range<Int>) {
    scrap_start_writeback(descriptor, Int64(range.lowerBound), Int64(range.count))
  }

  /// Sets aside room for a range that is about to be written, which makes the writing cheaper. Failure is no matter.
  func reserve(_ range: Range<Int>) { scrap_reserve(descriptor, Int64(range.lowerBound), Int64(range.count)) }

  /// Says that a range will not be read again.
  func dropCache(_ range: Range<Int>) { scrap_drop_cache(descriptor, Int64(range.lowerBound), Int64(range.count)) }

  /// Takes on the extended attributes and ACLs of the file at a path. Call it before setting the permissions.
  func takeExtendedAttributes(from other: String) throws {
    try SystemCall.setAttributes(path).run {
      scrap_copy_extended_attributes(other, descriptor) == 0 || scrap_errno() == ENOSYS ? 0 : -1
    }
  }

  /// Takes on another file's permissions and, as far as this user may, its owner, group and extended attributes.
  func takeAccess(from other: FileStatus, at otherPath: String) throws {
    if fchown(descriptor, other.raw.owner, other.raw.group) != 0 { _ = fchown(descriptor, .max, other.raw.group) }
    try takeExtendedAttributes(from: otherPath)
    try setAttributes(permissions: other.permissions, modified: nil)
  }
}

extension Disk {
  /// Sets the time of a link itself, to the second.
  static func setModified(_ date: Date, ofLink path: String) throws {
    let time: timespec = timespec(tv_sec: date.unixSeconds, tv_nsec: 0)
    try SystemCall.setAttributes(path).run { utimensat(AT_FDCWD, path, [time, time], AT_SYMLINK_NOFOLLOW) }
  }
}
