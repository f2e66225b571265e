/// The central directory of a zip, kept as raw bytes. A record is decoded only when it is asked for.
struct ZipDirectory: Sendable {
  let file: OpenFile
  let bytes: Bytes
  /// Where each record starts in ``bytes``.
  private(set) var records: [Int] = []
  /// Where each entry starts in the file, and then the directory, in rising order.
  private var starts: [Int] = []
  /// Whether every name can be taken as it stands.
  private(set) var isPlain: Bool = true
  private let prefix: Int

  /// Reads the directory, and refuses it unless it is whole.
  init(file: OpenFile, size: Int, limits: Limits) throws {
    let startsAsZip: Bool = try file.startsAsZip()
    guard let end = try ZipEnd.find(in: file, size: size) else {
      throw startsAsZip ? ScrapError.archiveCutOff(file.path) : ScrapError.notAnArchive(file.path)
    }
    // What looks like a prefix here is an archive that lost its own end, and shows that of a zip stored inside it.
    guard end.prefix == 0 || !startsAsZip else { throw ScrapError.archiveCutOff(file.path) }
    guard !end.exceeds(limits) else { throw ScrapError.tooManyEntries(file.path, limits) }
    (self.file, prefix) = (file, end.prefix)
    bytes = try FileRange(file: file, range: end.directory).read()
    records.reserveCapacity(min(end.count, bytes.count / ZipHeader.centralLength))
    starts.reserveCapacity(records.capacity + 1)
    try bytes.withUnsafeBytes { try scan($0) }
    // Tools without Zip64 let the count wrap around.
    guard records.count == end.count || records.count & 0xFFFF == end.count else {
      throw ScrapError.unreadableIndex(file.path)
    }
    guard records.count <= limits.entries else { throw ScrapError.tooManyEntries(file.path, limits) }
    guard starts.last ?? 0 <= end.directory.lowerBound else { throw ScrapError.unreadableIndex(file.path) }
    starts.append(end.directory.lowerBound)
  }

  /// Where a record's undecoded name lies in ``bytes``.
  func nameRange(of index: Int) -> Range<Int> {
    let start: Int = records[index] + ZipHeader.centralLength
    return start..<start + bytes.uint16(at: records[index] + 28)
  }

  func header(_ index: Int) throws -> ZipHeader {
    guard var header = bytes.withUnsafeBytes({ ZipHeader(central: $0.suffix(at: records[index])) }) else {
      throw ScrapError.unreadableIndex(file.path)
    }
    header.offset += prefix
    return header
  }

  /// An entry's content, once its local header has borne the record out. No checksum covers either of them.
  func content(_ index: Int, name: String) throws -> ZipContent {
    let header: ZipHeader = try header(index)
    let bytes: Bytes = try ZipHeader.localBytes(in: file, at: header.offset)
    guard bytes.uint32(at: 0) == ZipHeader.Signature.local, let local = bytes.withUnsafeBytes(ZipHeader.init(local:)),
      header.agrees(withLocal: local)
    else { throw ScrapError.damaged(file.path, entry: name, .header) }
    // Entries that share data could expand a small file without bound.
    let next: Int = starts.partitionPoint { $0 >= header.offset } + 1
    guard next < starts.count, header.offset + bytes.count + header.compressedSize <= starts[next] else {
      throw ScrapError.damaged(file.path, entry: name, .overlap)
    }
    return ZipContent(name: name, header: header, localHeader: bytes, file: file)
  }

  private mutating func scan(_ bytes: UnsafeRawBufferPointer) throws {
    var (position, isInOrder): (Int, Bool) = (0, true)
    while position < bytes.count {
      let record: UnsafeRawBufferPointer = bytes.suffix(at: position)
      guard let length = ZipHeader.centralLength(in: record) else { throw ScrapError.unreadableIndex(file.path) }
      var offset: Int = record.uint32(at: 42)
      if offset == ZipHeader.overflow { offset = ZipHeader(central: record)?.offset ?? offset }
      isPlain = isPlain && record.uint16(at: 4) == ZipHeader.ownMaker && record.uint16(at: 8) == ZipHeader.Flag.utf8
      isInOrder = isInOrder && starts.last ?? 0 <= prefix + offset
      records.append(position)
      starts.append(prefix + offset)
      position += length
    }
    if !isInOrder { starts.sort() }
  }
}
