import Synchronization

/// One write-once file of history: some records, and all the text that their steps need.
///
/// A piece stands alone, so one that is missing or damaged disables only its own steps. `Spec/history.md` has the layout.
/// Each text is checked against its own digest, so reading one needs neither the records nor the piece's checksum.
final class Piece: Sendable {
  /// A text that was read lately.
  private struct Recent {
    let row: Int
    /// How many deltas lie between it and a whole text.
    let depth: Int
    let text: Bytes
  }

  static let magic: Bytes = Bytes("scrap-history 1\n".utf8)
  static let rowSize: Int = Digest.byteCount + 16
  /// The most deltas between a version and a whole text.
  static let longestChain: Int = 64
  private static let mostRecent: Int = 4

  let path: TreePath
  let permissions: UInt16?
  /// They may be damaged, unless ``verify()`` has passed.
  let rows: Rows
  let isCutOff: Bool
  private let contents: Contents
  private let limits: Limits
  private let records: (stored: Range<Int>, size: Int)
  /// Versions are mostly read in the order of their chain, so the latest of each reader saves walking it again.
  private let recent: Mutex<[Recent]> = Mutex([])
  private let isVerified: Atomic<Bool> = Atomic(false)

  init(at path: TreePath, in files: FileTree, mayBeCutOff: Bool = false) throws {
    let content: FileContent = try files.content(at: path)
    let sizesStart: Int = Self.magic.count + Mask.size
    var fixed: Bytes = try content.read(sizesStart + 12, at: 0)
    guard fixed.count == sizesStart + 12, fixed.starts(with: Self.magic) else {
      throw ScrapError.damaged(path.description, "it does not begin as a history file of version 1 does")
    }
    let mask = Mask(key: Bytes(fixed[Self.magic.count..<sizesStart]))
    mask.apply(to: &fixed)
    let recordsEnd: Int = fixed.count + Self.number(in: fixed, at: sizesStart)
    let rowCount: Int = Self.number(in: fixed, at: sizesStart + 8)
    let headerEnd: Int = recordsEnd + rowCount * Self.rowSize
    guard headerEnd + Digest.byteCount <= content.size else {
      throw ScrapError.damaged(path.description, "it is cut off")
    }
    let recordsSize: Int = Self.number(in: fixed, at: sizesStart + 4)
    guard max(headerEnd, recordsSize) <= files.limits.textSize else {
      throw ScrapError.overLimit(path.description, limit: "text-size", value: files.limits.textSize)
    }
    contents = Contents(of: content, mask: mask)
    let table: Bytes = try contents.read(recordsEnd..<headerEnd)
    guard let rows = Rows(table: table, payloadsStart: headerEnd + Digest.byteCount) else {
      throw ScrapError.damaged(path.description, "a delta comes before its base")
    }
    isCutOff = rows.payloadsEnd != content.size
    guard !isCutOff || mayBeCutOff else { throw ScrapError.damaged(path.description, "it is cut off or too long") }
    self.path = path
    self.rows = rows
    limits = files.limits
    permissions = try files.entry(at: path)?.permissions
    records = (fixed.count..<recordsEnd, recordsSize)
  }

  /// Throws unless the records and the rows match the piece's checksum.
  func verify() throws {
    guard !isVerified.load(ordering: .relaxed) else { return }
    let headerEnd: Int = records.stored.upperBound + rows.count * Self.rowSize
    guard try Digest(of: contents.read(0..<headerEnd)).bytes == contents.read(headerEnd..<headerEnd + Digest.byteCount)
    else { throw ScrapError.damaged(path.description, "its checksum is wrong") }
    isVerified.store(true, ordering: .relaxed)
  }

  /// The verified records as they are stored, so that copying them keeps keys that this release does not know.
  func lines() throws -> [Bytes] {
    try verify()
    return try expand(contents.read(records.stored), to: records.size)[...].lines()
      .map { Bytes($0.dropLast($0.last == 10 ? 1 : 0)) }.filter { !$0.isEmpty }
  }

  /// Decodes a line, and refuses a step that could touch anything but the document's own files.
  func record(from line: Bytes) throws -> Record {
    let record: Record = try JSON.decode(Record.self, from: line, file: path.description, limits: limits)
    guard let step = record.step else { return record }
    guard (1...Step.highestNumber).contains(step.number) else {
      throw ScrapError.damaged(path.description, "a step's number is not valid")
    }
    do {
      for version in step.changes.flatMap(\.versions) { try Layout.checkEditable(version.path, limits: limits) }
    } catch let error as ScrapError {
      throw error.prefixed("step \(step.number) in \(path) is refused")
    }
    return record
  }

  func row(for digest: Digest) -> Int? { rows.index(of: digest) }

  func storedPayload(of row: Row) throws -> Bytes {
    guard row.stored.upperBound <= contents.size else { throw ScrapError.damaged(path.description, "it is cut off") }
    return try contents.read(row.stored)
  }

  /// A row's text or delta.
  func payload(of row: Row) throws -> Bytes {
    guard max(row.size, row.payloadSize) <= limits.textSize else {
      throw ScrapError.overLimit("a text in \(path)", limit: "text-size", value: limits.textSize)
    }
    return try expand(storedPayload(of: row), to: row.payloadSize)
  }

  /// Rebuilds a version, and checks it against its digest.
  func text(ofRow index: Int) throws -> Bytes {
    let recents: [Recent] = recent.withLock { $0 }
    var known: Recent?
    var chain: [Row] = []
    var next: Int? = index
    while let row = next, chain.count <= Self.longestChain + 1 {
      known = recents.first { $0.row == row }
      if known != nil { break }
      chain.append(rows[row])
      next = chain.last?.base
    }
    if let known, chain.isEmpty { return known.text }
    let depth: Int = (known?.depth ?? -1) + chain.count
    guard depth <= Self.longestChain else {
      throw ScrapError.damaged(path.description, "a chain of deltas is too long")
    }
    var text: Bytes? = known?.text
    for row in chain.reversed() {
      let payload: Bytes = try payload(of: row)
      text = row.base == nil ? payload : text.flatMap { Delta.apply(payload, to: $0, size: row.size) }
    }
    guard let text, text.count == chain[0].size, Digest(of: text) == chain[0].digest else {
      throw ScrapError.damaged(path.description, "a text does not match its checksum")
    }
    recent.withLock { recents in
      recents.removeAll { $0.row == known?.row }
      if recents.count == Self.mostRecent { recents.removeFirst() }
      recents.append(Recent(row: index, depth: depth, text: text))
    }
    return text
  }

  private func expand(_ stored: Bytes, to size: Int) throws -> Bytes {
    if stored.count == size { return stored }
    guard let bytes = stored.withUnsafeBytes({ Decompressor().expand($0, to: size) }) else {
      throw ScrapError.damaged(path.description, "its compressed data is not valid")
    }
    return bytes
  }

  static func number(in bytes: Bytes, at offset: Int) -> Int {
    Int(bytes[offset]) | Int(bytes[offset + 1]) << 8 | Int(bytes[offset + 2]) << 16 | Int(bytes[offset + 3]) << 24
  }
}
