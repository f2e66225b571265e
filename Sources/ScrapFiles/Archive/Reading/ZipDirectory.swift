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
  init(file: OpenFile, end: ZipEnd) throws {
    try self.init(file: file, end: end, bytes: FileRange(file: file, range: end.directory).read(), bounds: [])
    // Tools without Zip64 let the count wrap around.
    guard records.count == end.count || records.count & 0xFFFF == end.count else {
      throw ScrapError.unreadableIndex(file.path)
    }
  }

  /// Some records of a directory, and the starts of the entries that follow theirs and are left out.
  init(file: OpenFile, end: ZipEnd, bytes: Bytes, bounds: [Int]) throws {
    self.file = file
    self.bytes = bytes
    prefix = end.prefix
    starts = bounds
    try bytes.withUnsafeBytes { bytes in
      var position: Int = 0
      while position < bytes.count {
        guard let record = ZipRecord(bytes.suffix(at: position)) else { throw ScrapError.unreadableIndex(file.path) }
        isPlain = isPlain && record.isPlain
        records.append(position)
        starts.append(prefix + record.offset)
        position += record.length
      }
    }
    starts.sort()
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
  func content(_ index: Int, name: String, password: String? = nil) throws -> ZipContent {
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
    return ZipContent(name: name, header: header, localHeader: bytes, file: file, password: password)
  }
}
