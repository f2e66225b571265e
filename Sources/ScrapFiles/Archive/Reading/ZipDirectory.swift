/// The central directory of a zip, kept as raw bytes. A record is decoded only when it is asked for.
struct ZipDirectory: Sendable {
  /// Where one record is, and the part of the file that its entry may take up.
  struct Record: Sendable {
    let position: Int
    var room: Range<Int>
  }

  let file: OpenFile
  let bytes: Bytes
  private(set) var records: [Record] = []
  /// Whether every name can be taken as it stands.
  private(set) var isPlain: Bool = true
  private let prefix: Int

  /// Reads the directory, and refuses it unless it is whole and its entries lie apart.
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
    try bytes.withUnsafeBytes { try scan($0) }
    // Tools without Zip64 let the count wrap around.
    guard records.count == end.count || records.count & 0xFFFF == end.count else {
      throw ScrapError.unreadableIndex(file.path)
    }
    guard records.count <= limits.entries else { throw ScrapError.tooManyEntries(file.path, limits) }
    try shareOut(upTo: end.directory.lowerBound)
  }

  /// Where a record's undecoded name lies in ``bytes``.
  func nameRange(of index: Int) -> Range<Int> {
    let start: Int = records[index].position + ZipHeader.centralLength
    return start..<start + bytes.uint16(at: records[index].position + 28)
  }

  func header(_ index: Int) throws -> ZipHeader {
    guard var header = bytes.withUnsafeBytes({ ZipHeader(central: $0.suffix(at: records[index].position)) }) else {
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
    guard bytes.count + header.compressedSize <= records[index].room.count else {
      throw ScrapError.damaged(file.path, entry: name, .overlap)
    }
    return ZipContent(name: name, header: header, localHeader: bytes, file: file)
  }

  /// Finds the records, and gives each the least room that it can need.
  private mutating func scan(_ bytes: UnsafeRawBufferPointer) throws {
    var position: Int = 0
    while position < bytes.count {
      let record: UnsafeRawBufferPointer = bytes.suffix(at: position)
      guard let length = ZipHeader.centralLength(in: record) else { throw ScrapError.unreadableIndex(file.path) }
      var (offset, size): (Int, Int) = (record.uint32(at: 42), record.uint32(at: 20))
      if max(offset, size) == ZipHeader.overflow {
        guard let header = ZipHeader(central: record) else { throw ScrapError.unreadableIndex(file.path) }
        (offset, size) = (header.offset, header.compressedSize)
      }
      isPlain = isPlain && record.uint16(at: 4) == ZipHeader.ownMaker && record.uint16(at: 8) == ZipHeader.Flag.utf8
      let start: Int = prefix + offset
      records.append(Record(position: position, room: start..<start + ZipHeader.localLength + size))
      position += length
    }
  }

  /// Extends each entry's room to the next entry. Entries that share data could expand a small file without bound.
  private mutating func shareOut(upTo end: Int) throws {
    var limit: Int = end
    func extend(_ index: Int) throws {
      let room: Range<Int> = records[index].room
      guard room.upperBound <= limit else {
        throw ScrapError.damaged(file.path, entry: String(utf8: bytes[nameRange(of: index)]), .overlap)
      }
      (records[index].room, limit) = (room.lowerBound..<limit, room.lowerBound)
    }
    if records.indices.dropFirst().allSatisfy({ records[$0 - 1].room.lowerBound < records[$0].room.lowerBound }) {
      try records.indices.reversed().forEach(extend)
    } else {
      try records.indices.sorted { records[$0].room.lowerBound > records[$1].room.lowerBound }.forEach(extend)
    }
  }
}
