import Synchronization

/// One write-once file of history: some records, and all the text that their steps need.
///
/// A piece stands alone, so one that is missing or damaged disables only its own steps. `Spec/history.md` has the layout.
final class Piece: Sendable {
  /// One version of a text, whole or as a delta from an earlier row.
  struct Row: Sendable {
    let digest: Digest
    let base: Int?
    let size: Int
    /// The length of the text or delta, and the place of its stored form, which is deflated if it is shorter.
    let payloadSize: Int
    let stored: Range<Int>
  }

  /// Scrambles all that follows it, so that git never takes a bundle for a renamed copy of a piece that went into it.
  /// Two branches that both bundled would conflict over the new name.
  struct Mask: Sendable {
    static let size: Int = 4
    let key: Bytes

    /// Masks or unmasks bytes that lie at an offset in the piece.
    func apply(to bytes: inout Bytes, at offset: Int = 0) {
      let first: Int = max(Piece.magic.count + Self.size - offset, 0)
      for index in bytes.indices.dropFirst(first) { bytes[index] ^= key[(offset + index) % Self.size] }
    }

    func read(_ count: Int, at offset: Int, of content: FileContent) throws -> Bytes {
      var bytes: Bytes = try content.read(count, at: offset)
      apply(to: &bytes, at: offset)
      return bytes
    }
  }

  static let magic: Bytes = Bytes("scrap-history 1\n".utf8)
  static let rowSize: Int = Digest.byteCount + 16
  /// The most deltas between a version and a whole text.
  static let longestChain: Int = 64

  let path: TreePath
  let permissions: UInt16?
  let rows: [Row]
  let isCutOff: Bool
  private let content: FileContent
  private let mask: Mask
  private let limits: Limits
  private let records: (stored: Bytes, size: Int)
  private let rowsByDigest: [Digest: Int]
  /// Undoing in a row reads versions in the order of their chain, so the latest one saves walking it again.
  private let latest: Mutex<(row: Int, text: Bytes)?> = Mutex(nil)

  init(at path: TreePath, in files: FileTree, mayBeCutOff: Bool = false) throws {
    let content: FileContent = try files.content(at: path)
    let sizesStart: Int = Self.magic.count + Mask.size
    var fixed: Bytes = try content.read(sizesStart + 12, at: 0)
    guard fixed.count == sizesStart + 12, fixed.starts(with: Self.magic) else {
      throw ScrapError.damaged(path.description, "it does not begin as a history file of version 1 does")
    }
    mask = Mask(key: Bytes(fixed[Self.magic.count..<sizesStart]))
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
    let header: Bytes = try mask.read(headerEnd, at: 0, of: content)
    guard try Digest(of: header).bytes == mask.read(Digest.byteCount, at: headerEnd, of: content) else {
      throw ScrapError.damaged(path.description, "its checksum is wrong")
    }

    var rows: [Row] = []
    var offset: Int = headerEnd + Digest.byteCount
    for start in stride(from: recordsEnd, to: headerEnd, by: Self.rowSize) {
      let numbers: [Int] = (0..<4).map { Self.number(in: header, at: start + Digest.byteCount + 4 * $0) }
      guard let digest = Digest(bytes: Bytes(header[start..<start + Digest.byteCount])), numbers[0] <= rows.count else {
        throw ScrapError.damaged(path.description, "a delta comes before its base")
      }
      let base: Int? = numbers[0] == 0 ? nil : numbers[0] - 1
      rows.append(
        Row(digest: digest, base: base, size: numbers[1], payloadSize: numbers[2], stored: offset..<offset + numbers[3])
      )
      offset += numbers[3]
    }
    isCutOff = offset != content.size
    guard !isCutOff || mayBeCutOff else { throw ScrapError.damaged(path.description, "it is cut off or too long") }
    self.path = path
    self.content = content
    self.rows = rows
    limits = files.limits
    permissions = try files.entry(at: path)?.permissions
    records = (Bytes(header[fixed.count..<recordsEnd]), recordsSize)
    rowsByDigest = Dictionary(zip(rows.map(\.digest), rows.indices)) { first, _ in first }
  }

  /// The records as they are stored, so that copying them keeps keys that this release does not know.
  func lines() throws -> [Bytes] { try expand(records.stored, to: records.size).split(separator: 10).map(Bytes.init) }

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

  func row(for digest: Digest) -> Int? { rowsByDigest[digest] }

  func storedPayload(of row: Row) throws -> Bytes {
    guard row.stored.upperBound <= content.size else { throw ScrapError.damaged(path.description, "it is cut off") }
    return try mask.read(row.stored.count, at: row.stored.lowerBound, of: content)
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
    let known: (row: Int, text: Bytes)? = latest.withLock { $0 }
    if let known, known.row == index { return known.text }
    var chain: [Int] = [index]
    while let base = chain.last.flatMap({ rows[$0].base }), base != known?.row {
      guard chain.count <= Self.longestChain else {
        throw ScrapError.damaged(path.description, "a chain of deltas is too long")
      }
      chain.append(base)
    }
    var text: Bytes? = known?.text
    for row in chain.reversed().map({ rows[$0] }) {
      let payload: Bytes = try payload(of: row)
      text = row.base == nil ? payload : text.flatMap { Delta.apply(payload, to: $0, size: row.size) }
    }
    guard let text, text.count == rows[index].size, Digest(of: text) == rows[index].digest else {
      throw ScrapError.damaged(path.description, "a text does not match its checksum")
    }
    latest.withLock { $0 = (index, text) }
    return text
  }

  private func expand(_ stored: Bytes, to size: Int) throws -> Bytes {
    if stored.count == size { return stored }
    guard let bytes = stored.withUnsafeBytes({ Decompressor().expand($0, to: size) }) else {
      throw ScrapError.damaged(path.description, "its compressed data is not valid")
    }
    return bytes
  }

  private static func number(in bytes: Bytes, at offset: Int) -> Int {
    bytes[offset..<offset + 4].reversed().reduce(0) { $0 << 8 | Int($1) }
  }
}
