/// Writes a planned archive on all workers. The bytes do not depend on how many there are.
struct ZipWriter {
  private typealias Item = ZipPlan.Item

  /// An entry that is ready to be appended.
  private struct Prepared: Sendable {
    var header: ZipHeader
    var data: Bytes = []
    var original: ZipContent?
  }

  /// Up to this size an entry is compressed in one piece, which is two to three times as fast.
  private static let wholeSize: Int = 4 << 20

  private let options: FileOptions
  private let progress: ProgressMeter
  private let now: Date = Date()
  private let output: ZipOutput
  private var directory: Bytes = []

  /// Writes the archive into an empty file, without flushing it, and returns its size.
  @discardableResult
  static func write(_ plan: ZipPlan, to file: OpenFile, activity: String, options: FileOptions) throws -> Int {
    let progress = try ProgressMeter(activity, sizes: plan.items.lazy.map(\.size), options: options)
    var writer = ZipWriter(options: options, progress: progress, output: ZipOutput(file, progress: progress))
    var rest: ArraySlice<Item> = plan.items[...]
    while !rest.isEmpty {
      let small: ArraySlice<Item> = rest.prefix { $0.original != nil || $0.size <= wholeSize }
      try writer.append(small: small)
      rest = rest[small.endIndex...]
      if let large = rest.popFirst() { try writer.append(large: large) }
    }
    let start: Int = writer.output.offset
    try writer.output.append(writer.directory)
    try writer.output.append(ZipEnd(count: plan.items.count, directory: start..<writer.output.offset).bytes)
    try writer.output.finish()
    return writer.output.offset
  }

  private mutating func append(small items: ArraySlice<Item>) throws {
    let options: FileOptions = options
    let now: Date = now
    let batches: [ArraySlice<Item>] = items.batches(ofWeight: 256 << 10) { $0.original == nil ? $0.size + 512 : 64 }
    try options.pipeline(batches) {
      EntryCompressor(level: options.compressionLevel)
    } transform: { batch, compressor in
      try batch.map { try Self.prepare($0, compressor: compressor, now: now, options: options) }
    } consume: { batch in
      for entry in batch { try append(entry) }
    }
  }

  private static func prepare(_ item: Item, compressor: EntryCompressor, now: Date, options: FileOptions) throws
    -> Prepared
  {
    var header = ZipHeader(name: item.name, entry: item.entry, now: now)
    if let old = item.original?.header {
      header.method = old.method
      header.checksum = old.checksum
      header.compressedSize = old.compressedSize
      return Prepared(header: header, original: item.original)
    }
    let bytes: Bytes = try item.content.bytes()
    guard bytes.count == header.size else { throw ScrapError.changedMeanwhile(item.name.description) }
    options.onArchiving?(item.name, bytes)
    let deflated: Bytes? = item.mayCompress ? compressor.deflate(bytes) : nil
    if deflated != nil { header.method = ZipHeader.Method.deflate }
    header.checksum = CRC32.of(bytes)
    header.compressedSize = (deflated ?? bytes).count
    return Prepared(header: header, data: deflated ?? bytes)
  }

  private mutating func append(_ entry: Prepared) throws {
    var header: ZipHeader = entry.header
    header.offset = output.offset
    header.appendCentral(to: &directory)
    let local: Bytes = header.localBytes
    if var part = entry.original?.data {
      // With its header, an unchanged entry joins its neighbours in one long copy.
      if local == entry.original?.localHeader {
        part.range = part.range.lowerBound - local.count..<part.range.upperBound
      } else {
        try output.append(local)
      }
      try output.append(part)
    } else {
      try output.append(local)
      try output.append(entry.data)
    }
    try progress.advance(by: header.size, files: 1)
  }

  /// Streams an entry, and fills in its header afterwards.
  private mutating func append(large item: Item) throws {
    var header = ZipHeader(name: item.name, entry: item.entry, now: now)
    if item.mayCompress, try EntryCompressor(level: options.compressionLevel).isWorthDeflating(item.content) {
      header.method = ZipHeader.Method.deflate
    }
    header.offset = output.offset
    try output.append(header.localBytes)
    let start: Int = output.offset
    var deflater: ChunkDeflater? =
      header.method == ZipHeader.Method.deflate ? ChunkDeflater(output: output, options: options) : nil
    var count: Int = 0
    try item.content.stream { chunk in
      header.checksum = CRC32.extend(header.checksum, with: chunk)
      count += chunk.count
      try deflater?.append(chunk) ?? output.append(chunk)
      try progress.advance(by: chunk.count)
    }
    guard count == header.size else { throw ScrapError.changedMeanwhile(item.name.description) }
    try deflater?.finish()
    header.compressedSize = output.offset - start
    try output.overwrite(header.localBytes, at: header.offset)
    header.appendCentral(to: &directory)
    try progress.advance(by: 0, files: 1)
  }
}
