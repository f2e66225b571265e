import CSystem

extension ZipHeader {
  /// The header that Scrap writes for an entry, still without checksum, compression or offset.
  init(name: TreePath, entry: FileEntry, now: Date) {
    let (type, usual): (Int, UInt16) =
      switch entry.kind {
      case .file: (Int(S_IFREG), 0o644)
      case .folder: (Int(S_IFDIR), 0o755)
      case .link: (Int(S_IFLNK), 0o777)
      }
    let seconds: Int = max((entry.modified ?? now).unixSeconds, 1 - Self.secondsFrom1601To1970)
    self.init(name: Bytes(name.description.utf8))
    size = entry.content?.size ?? entry.linkTarget?.utf8.count ?? 0
    attributes = (type | Int(entry.permissions ?? usual) & 0o777) << 16 | (entry.isFolder ? 0x10 : 0)
    dosTime = Self.dosTime(seconds)
    unixTime = seconds
  }

  /// The header that goes in front of the data. Its length does not depend on how well the data compresses.
  var localBytes: Bytes {
    var bytes: Bytes = []
    bytes.reserveCapacity(Self.localLength + name.count + 20)
    bytes.append(uint32: Signature.local)
    let wide: [Int] = hasWideSizes ? [size, compressedSize] : []
    appendCommon(to: &bytes, wide: wide, extraLength: isBare ? 0 : 11)
    bytes += name
    appendExtras(to: &bytes, wide: wide)
    guard !isBare else { return bytes }
    bytes.append(uint32: Extra.attributes | 7 << 16)
    bytes.append(5)
    bytes.append(uint16: Self.ownMaker)
    bytes.append(uint32: attributes)
    return bytes
  }

  /// Appends the record for the central directory.
  func appendCentral(to bytes: inout Bytes) {
    bytes.append(uint32: Signature.central)
    bytes.append(uint16: Self.ownMaker)
    let wide: [Int] = (hasWideSizes ? [size, compressedSize] : []) + (offset >= Self.overflow ? [offset] : [])
    appendCommon(to: &bytes, wide: wide, extraLength: 0)
    bytes.append(uint16: 0)  // No comment.
    bytes.append(uint32: 0)  // On the first disk, and not known to be text.
    bytes.append(uint32: attributes)
    bytes.append(uint32: min(offset, Self.overflow))
    bytes += name
    appendExtras(to: &bytes, wide: wide)
  }

  /// `mimetype` has no extra fields, so that its content lies at a fixed place in the file.
  private var isBare: Bool { name == ArchiveLayout.mimetypeName }

  /// Decided well short of 4 GB, so that data which grows a little when it is deflated still fits.
  private var hasWideSizes: Bool { size >= 0xF000_0000 || compressedSize >= Self.overflow }

  /// Whether every reader takes the 32 bits of a Unix time for the same moment.
  private var hasShortTime: Bool { (0...Int(Int32.max)).contains(unixTime ?? 0) }

  private func appendCommon(to bytes: inout Bytes, wide: [Int], extraLength: Int) {
    bytes.append(uint16: wide.isEmpty ? 20 : 45)
    bytes.append(uint16: flags)
    bytes.append(uint16: method)
    bytes.append(uint32: dosTime)
    bytes.append(littleEndian: checksum)
    bytes.append(uint32: hasWideSizes ? Self.overflow : compressedSize)
    bytes.append(uint32: hasWideSizes ? Self.overflow : size)
    bytes.append(uint16: name.count)
    bytes.append(uint16: (wide.isEmpty ? 0 : 4 + 8 * wide.count) + (isBare ? 0 : hasShortTime ? 9 : 36) + extraLength)
  }

  private func appendExtras(to bytes: inout Bytes, wide: [Int]) {
    if !wide.isEmpty { bytes.append(uint32: Extra.zip64 | (8 * wide.count) << 16) }
    for number in wide { bytes.append(uint64: number) }
    guard !isBare else { return }
    if hasShortTime {
      bytes.append(uint32: Extra.unixTimes | 5 << 16)
      bytes.append(1)
      bytes.append(uint32: unixTime ?? 0)
    } else {
      for word in [Extra.ntfsTimes | 32 << 16, 0, 1 | 24 << 16] { bytes.append(uint32: word) }
      for _ in 0..<3 { bytes.append(uint64: ((unixTime ?? 0) + Self.secondsFrom1601To1970) * 10_000_000) }
    }
  }

  /// In UTC, and held to the years 1980 to 2107.
  private static func dosTime(_ seconds: Int) -> Int {
    var seconds: time_t = min(max(seconds, 315_532_800), 4_354_819_199)
    var parts: tm = tm()
    gmtime_r(&seconds, &parts)
    let day: Int32 = (parts.tm_year - 80) << 9 | (parts.tm_mon + 1) << 5 | parts.tm_mday
    return Int(day) << 16 | Int(parts.tm_hour << 11 | parts.tm_min << 5 | parts.tm_sec >> 1)
  }
}
