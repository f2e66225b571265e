import CSystem

/// What the system knows of a file.
package struct FileStatus: Sendable {
  let raw: scrap_status

  package var isFile: Bool { raw.mode & UInt32(S_IFMT) == S_IFREG }
  package var isFolder: Bool { raw.mode & UInt32(S_IFMT) == S_IFDIR }
  package var isLink: Bool { raw.mode & UInt32(S_IFMT) == S_IFLNK }
  package var size: Int { Int(clamping: raw.size) }
  package var inode: UInt64 { raw.inode }
  /// Whether the file has another name, through which it may change too.
  package var isHardLinked: Bool { isFile && raw.link_count > 1 }
  package var permissions: UInt16 { UInt16(raw.mode & 0o777) }

  /// Cut to whole microseconds, which a `Date` can hold without rounding up to the next second.
  package var modified: Date {
    Date(timeIntervalSince1970: Double(raw.modified.tv_sec) + Double(raw.modified.tv_nsec / 1000) / 1e6)
  }

  package func isSameFile(as other: FileStatus) -> Bool {
    raw.inode == other.raw.inode && raw.device == other.raw.device
  }

  /// Tells one version of a file from another, and stays the same when the file is renamed or linked.
  package var identity: UInt64 { Stamp(raw.inode, raw.size, Self.nanoseconds(raw.modified)).value }

  /// The stamp, which also sees a change that put the modification time back.
  ///
  /// It is settled if the last change lies a clock tick before `now`. Times in whole hundredths of a second point to a
  /// volume such as FAT, whose tick is two seconds.
  package func stamp(at now: Date) -> Stamp {
    let tick: Double = raw.changed.tv_nsec % 10_000_000 == 0 ? 2.02 : 0.02
    let changed = Date(timeIntervalSince1970: Double(raw.changed.tv_sec) + Double(raw.changed.tv_nsec) / 1e9)
    return Stamp(
      identity, Self.nanoseconds(raw.changed), isSettled: abs(now.timeIntervalSince(changed)) > tick, changed: changed)
  }

  private static func nanoseconds(_ time: timespec) -> UInt64 {
    UInt64(truncatingIfNeeded: time.tv_sec &* 1_000_000_000 &+ time.tv_nsec)
  }
}
