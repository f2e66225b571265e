/// Finds the entries of a damaged zip by going through it from the start.
///
/// A local header, a central record and the descriptor after the data each state an entry's size and checksum. Any one
/// that the data bears out will do.
struct ZipScanner {
  private typealias Signature = ZipHeader.Signature

  /// An entry that was found, whole or not.
  struct Finding {
    var header: ZipHeader
    var content: Result<ZipContent, ScrapError>
    /// Whether the local header and the central record name it differently.
    var hasTwoNames: Bool = false
  }

  private let file: OpenFile
  private let size: Int
  private let options: FileOptions
  /// What is left of the central directory, by the offsets that it gives.
  private var records: [Int: ZipHeader] = [:]
  private var offsets: ArraySlice<Int> = []
  /// How many more bytes may be read. Without a bound, a file full of false headers would take quadratic time.
  private var patience: Int
  private(set) var findings: [Finding] = []
  /// Whether the scan had an index to go by, or came to the start of one. If not, entries may have gone without trace.
  private(set) var isComplete: Bool = false

  init(_ file: OpenFile, options: FileOptions) throws {
    self.file = file
    self.options = options
    size = try file.status().size
    patience = min(size, 1 << 56) * 8 + 1 << 20
    try readIndex()
    var position: Int = 0
    while let offset = try nextEntry(from: position) {
      try options.report("Salvaging", offset, of: size)
      guard findings.count < options.limits.entries else { throw ScrapError.tooManyEntries(file.path, options.limits) }
      position = try examine(at: offset)
      if try file.read(4, at: position).uint32(at: 0) == Signature.central { isComplete = true }
    }
    if patience < 0 { isComplete = false }
    // Records whose entries the scan stepped over or never reached.
    let found: Set<Bytes> = Set(findings.map(\.header.name))
    for record in records.values.sorted(by: { $0.offset < $1.offset }) where !found.contains(record.name) {
      findings.append(Finding(header: record, content: .failure(fault(record, .header))))
    }
  }

  private mutating func readIndex() throws {
    guard let end = try? ZipEnd.find(in: file, size: size), !end.exceeds(options.limits),
      try end.prefix == 0 || !file.startsAsZip()
    else { return }
    let bytes: Bytes = try FileRange(file: file, range: end.directory).read()
    var next: Int? = 0
    while let position = next {
      if var record = bytes.withUnsafeBytes({ ZipHeader(central: $0.suffix(at: position)) }) {
        record.offset += end.prefix
        if records[record.offset] == nil { records[record.offset] = record }
      }
      next = bytes.firstOffset(of: [0x50, 0x4B, 1, 2], from: position + ZipHeader.centralLength)
    }
    offsets = records.keys.filter { $0 < size }.sorted()[...]
    isComplete = true
  }

  private mutating func nextEntry(from position: Int) throws -> Int? {
    guard patience >= 0 else { return nil }
    offsets = offsets.drop { $0 < position }
    let end: Int = offsets.first ?? size
    return try firstMark(in: min(position, end)..<end) { _, signature in signature == Signature.local } ?? offsets.first
  }

  /// Notes the entry at an offset, and returns where to look for the next.
  private mutating func examine(at offset: Int) throws -> Int {
    let bytes: Bytes = try ZipHeader.localBytes(in: file, at: offset)
    let record: ZipHeader? = records[offset]
    var local: ZipHeader? = bytes.withUnsafeBytes(ZipHeader.init(local:))
    local?.offset = offset
    if bytes.uint32(at: 0) != Signature.local && local?.name != record?.name { local = nil }
    if record == nil, let header = local, header.flags & ZipHeader.Flag.sizesFollowData != 0 {
      local = try described(header, from: offset + bytes.count)
    }
    guard let local else { return offset + 1 }
    let header: ZipHeader = record ?? local
    let nextKnown: Int = offsets.first { $0 > offset } ?? size

    var failure: ScrapError?
    // Where the sizes follow the data, the local header holds zeros, which would pass for an empty file.
    let isLocalSilent: Bool = record != nil && local.compressedSize == 0
    for claim in [record, isLocalSilent ? nil : local].compactMap({ $0 }) {
      do {
        let content: ZipContent = try verified(claim, localHeader: bytes)
        records[offset] = nil
        findings.append(Finding(header: header, content: .success(content), hasTwoNames: local.name != header.name))
        return header.agrees(withLocal: local) ? content.data.range.upperBound : nextKnown
      } catch let error as ScrapError where error.code != .system {
        failure = failure ?? error
      }
    }
    findings.append(Finding(header: header, content: .failure(failure ?? fault(header, .header))))
    // The data is stepped over, since it may hold a zip whose entries are not this one's.
    if record != nil { return nextKnown }
    let end: Int = offset + bytes.count + header.compressedSize
    let isBelievable: Bool =
      try end >= size ? header.size >= header.compressedSize : file.read(2, at: end) == [0x50, 0x4B]
    return isBelievable ? min(end, size) : offset + bytes.count
  }

  private mutating func verified(_ header: ZipHeader, localHeader: Bytes) throws -> ZipContent {
    let content = ZipContent(name: header.shownName, header: header, localHeader: localHeader, file: file)
    guard content.data.range.upperBound <= size else { throw fault(header, .cutOff) }
    patience -= header.compressedSize
    try content.stream { _ in try options.report("Salvaging", header.offset, of: size) }
    return content
  }

  /// The header with the numbers from the descriptor after its data, which is known by stating how far away it is.
  private mutating func described(_ header: ZipHeader, from start: Int) throws -> ZipHeader {
    var result: ZipHeader = header
    result.compressedSize = size
    result.size = size
    let end: Int? = try firstMark(in: min(start, size)..<size) { mark, signature in
      guard [Signature.descriptor, Signature.local, Signature.central].contains(signature) else { return false }
      for width in [4, 8] {
        let isSigned: Bool = signature == Signature.descriptor
        let dataEnd: Int = isSigned ? mark : mark - 4 - 2 * width
        guard dataEnd >= start else { continue }
        let fields: Bytes = try file.read(20, at: isSigned ? mark + 4 : dataEnd)
        let sizes: [Int?] = [4, 4 + width].map { width == 4 ? fields.uint32(at: $0) : fields.size64(at: $0) }
        guard sizes[0] == dataEnd - start, let size = sizes[1], size > 0 || fields.uint32(at: 0) == 0 else { continue }
        result.checksum = UInt32(fields.uint32(at: 0))
        result.compressedSize = dataEnd - start
        result.size = size
        return true
      }
      return false
    }
    patience -= max(0, (end ?? size) - start)
    return result
  }

  /// The first offset at which "PK" starts four bytes that `isWanted` accepts.
  private func firstMark(in range: Range<Int>, where isWanted: (Int, Int) throws -> Bool) throws -> Int? {
    let step: Int = 8 << 10
    for start in stride(from: range.lowerBound, to: range.upperBound, by: step) {
      let bytes: Bytes = try file.read(step + 3, at: start)
      var from: Int = 0
      while let found = bytes.firstOffset(of: [0x50, 0x4B], from: from), found < min(step, range.upperBound - start) {
        if try isWanted(start + found, bytes.uint32(at: found)) { return start + found }
        from = found + 2
      }
    }
    return nil
  }

  private func fault(_ header: ZipHeader, _ fault: ScrapError.EntryFault) -> ScrapError {
    .damaged(file.path, entry: header.shownName, fault)
  }
}
