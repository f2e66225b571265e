/// The records at the end of a zip, which say where its central directory is.
struct ZipEnd {
  private typealias Signature = ZipHeader.Signature
  private static let length: Int = 22
  private static let locatorLength: Int = 20
  private static let length64: Int = 56

  var count: Int
  /// Where the central directory lies in the file.
  var directory: Range<Int>
  /// The length of whatever stands in front of the zip and is not counted in its offsets.
  var prefix: Int = 0

  /// Finds the end of the zip in a file of this size, or returns `nil` if there is none.
  static func find(in file: OpenFile, size: Int) throws -> ZipEnd? {
    // Few archives have a comment, so a short look comes first.
    for reach in [length, length + 0xFFFF] {
      let start: Int = max(0, size - reach)
      let tail: Bytes = try file.read(size - start, at: start)
      for at in stride(from: tail.count - length, through: 0, by: -1)
      where tail.uint32(at: at) == Signature.end && at + length + tail.uint16(at: at + 20) <= tail.count {
        if let end = try read(Bytes(tail[at..<at + length]), at: start + at, in: file) { return end }
      }
    }
    return nil
  }

  /// Whether the directory has too many entries, or is larger than that many have reason to be.
  func exceeds(_ limits: Limits) -> Bool { max(count, directory.count / 256 - 4096) > limits.entries }

  /// The records that follow a central directory.
  var bytes: Bytes {
    var bytes: Bytes = []
    if count >= 0xFFFF || directory.upperBound >= ZipHeader.overflow {
      bytes.append(uint32: Signature.end64)
      bytes.append(uint64: Self.length64 - 12)
      bytes.append(uint32: ZipHeader.ownMaker | 45 << 16)
      for number in [0, count, count, directory.count, directory.lowerBound] { bytes.append(uint64: number) }
      bytes.append(uint64: Signature.locator64)
      bytes.append(uint64: directory.upperBound)
      bytes.append(uint32: 1)
    }
    bytes.append(uint64: Signature.end)
    for _ in 0..<2 { bytes.append(uint16: min(count, 0xFFFF)) }
    for number in [directory.count, directory.lowerBound] { bytes.append(uint32: min(number, ZipHeader.overflow)) }
    bytes.append(uint16: 0)
    return bytes
  }

  private static func read(_ record: Bytes, at position: Int, in file: OpenFile) throws -> ZipEnd? {
    let locator: Bytes = position < locatorLength ? [] : try file.read(locatorLength, at: position - locatorLength)
    if locator.uint32(at: 0) == Signature.locator64 {
      // The locator's offset is wrong where something was put in front of the zip.
      for start in [position - locatorLength - length64, locator.size64(at: 8) ?? -1] where start >= 0 {
        let wide: Bytes = try file.read(length64, at: start)
        guard wide.count == length64, start < position, wide.uint32(at: 0) == Signature.end64 else { continue }
        return make(count: wide.size64(at: 32), size: wide.size64(at: 40), offset: wide.size64(at: 48), end: start)
      }
    }
    if record.uint16(at: 4) != 0 && record.uint16(at: 4) != 0xFFFF { throw ScrapError.splitArchive(file.path) }
    return make(count: record.uint16(at: 10), size: record.uint32(at: 12), offset: record.uint32(at: 16), end: position)
  }

  private static func make(count: Int?, size: Int?, offset: Int?, end: Int) -> ZipEnd? {
    guard let count, let size, let offset, offset + size <= end else { return nil }
    return ZipEnd(count: count, directory: end - size..<end, prefix: end - size - offset)
  }
}

extension ZipEnd {
  /// Finds the end of a zip, or throws an error that says what the file is instead.
  init(of file: OpenFile, size: Int, limits: Limits) throws {
    let startsAsZip: Bool = try file.startsAsZip()
    // What looks like a prefix in such a file is an archive that lost its own end, and shows that of a zip inside it.
    guard let end = try Self.find(in: file, size: size), end.prefix == 0 || !startsAsZip else {
      throw startsAsZip ? ScrapError.archiveCutOff(file.path) : ScrapError.notAnArchive(file.path)
    }
    guard !end.exceeds(limits) else { throw ScrapError.tooManyEntries(file.path, limits) }
    self = end
  }
}

extension OpenFile {
  /// Whether the file starts with an entry of a zip.
  func startsAsZip() throws -> Bool { try read(4, at: 0).uint32(at: 0) == ZipHeader.Signature.local }
}
