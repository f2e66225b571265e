/// Gathers records and texts into a new piece. Give it what is oldest first.
///
/// The newest version of a text is kept whole and older ones as deltas from it, so that undo has the least to do.
struct PieceBuilder {
  private struct Row {
    let digest: Digest
    let size: Int
    var base: Int?
    var payload: Payload
    /// For a whole text, the longest chain of deltas that hangs on it.
    var height: Int = 0
  }

  private enum Payload: Sendable {
    case raw(Bytes)
    /// Bytes from another piece, copied without being expanded.
    case copied(Piece, Piece.Row)
  }

  private var lines: [Bytes] = []
  private var knownLines: Set<Bytes> = []
  private var rows: [Row] = []
  private var rowsByDigest: [Digest: Int] = [:]
  /// No wider than those of any file whose text it holds, or `nil` if none of them is private.
  private var permissions: UInt16?

  var recordCount: Int { lines.count }

  mutating func add(_ record: Record) throws { add(line: try JSON.encode(record)) }

  mutating func add(line: Bytes) { if knownLines.insert(line).inserted { lines.append(line) } }

  /// Makes the piece as private as a file that it tells of.
  mutating func restrict(to other: UInt16?) {
    if let other, other & 0o044 != 0o044 { permissions = (permissions ?? 0o644) & (other | 0o600) }
  }

  /// Adds the two sides of a change, of which either may be missing.
  mutating func add(before: (digest: Digest, text: Bytes)?, after: (digest: Digest, text: Bytes)?) {
    let base: Int? = after.map { after in add(after.digest, size: after.text.count) { .raw(after.text) } }
    guard let before else { return }
    let row: Int = add(before.digest, size: before.text.count) { .raw(before.text) }
    guard let after, let base, canHang(row, on: base) else { return }
    let delta: Bytes = Delta.encode(before.text, from: after.text)
    if delta.count < before.text.count / 2 { hang(row, on: base, payload: .raw(delta)) }
  }

  /// Adds all that another piece holds, keeping its deltas wherever their chains stay short.
  mutating func absorb(_ piece: Piece) throws {
    for line in try piece.lines() { add(line: line) }
    restrict(to: piece.permissions)
    for (index, source) in piece.rows.enumerated() {
      let isNew: Bool = rowsByDigest[source.digest] == nil
      let row: Int = add(source.digest, size: source.size) { .copied(piece, source) }
      // Only one copy of a text that two pieces hold survives, so damage in either would spread to the other's steps.
      if !isNew {
        _ = try piece.text(ofRow: index)
        if case .copied(let other, _) = rows[row].payload { _ = try other.row(for: source.digest).map(other.text) }
      }
      guard let base = source.base.flatMap({ rowsByDigest[piece.rows[$0].digest] }) else { continue }
      if canHang(row, on: base) {
        hang(row, on: base, payload: .copied(piece, source))
      } else if isNew {
        rows[row].payload = .raw(try piece.text(ofRow: index))
      }
    }
  }

  /// The finished piece.
  func entry(options: FileOptions) throws -> FileEntry {
    let order: [Int] = rows.indices.map { (root(of: $0).depth, $0) }.sorted { $0 < $1 }.map(\.1)
    let payloads: [Payload] = [.raw(Bytes(lines.joined(separator: [10])) + [10])] + order.map { rows[$0].payload }
    let batches: [ArraySlice<Payload>] = stride(from: 0, to: payloads.count, by: 256).map {
      payloads[$0...].prefix(256)
    }
    let stored: [(bytes: Bytes, size: Int)] = try options.parallelMap(batches, Self.store).flatMap(\.self)

    let mask = Piece.Mask(key: (0..<Piece.Mask.size).map { _ in .random(in: 0...255) })
    var bytes: Bytes = Piece.magic + mask.key
    func append(_ numbers: Int...) throws {
      for number in numbers {
        guard let value = UInt32(exactly: number) else { throw ScrapError.stepTooLarge }
        bytes.append(littleEndian: value)
      }
    }
    try append(stored[0].bytes.count, stored[0].size, rows.count)
    bytes += stored[0].bytes
    let places: [Int: Int] = Dictionary(uniqueKeysWithValues: zip(order, 1...))
    for (row, payload) in zip(order.map { rows[$0] }, stored.dropFirst()) {
      bytes += row.digest.bytes
      try append(row.base.flatMap { places[$0] } ?? 0, row.size, payload.size, payload.bytes.count)
    }
    // What could not be read back must not be reported as saved.
    guard max(bytes.count, stored[0].size) <= options.limits.textSize else { throw ScrapError.stepTooLarge }
    bytes += Digest(of: bytes).bytes
    for payload in stored.dropFirst() { bytes += payload.bytes }
    mask.apply(to: &bytes)
    return FileEntry(.file(FileContent(bytes)), permissions: permissions)
  }

  @Sendable private static func store(_ payloads: ArraySlice<Payload>) throws -> [(bytes: Bytes, size: Int)] {
    let compressor = Compressor(level: 3)
    return try payloads.map { payload in
      switch payload {
      case .raw(let bytes): (compressor.compress(bytes) ?? bytes, bytes.count)
      case .copied(let piece, let row): (try piece.storedPayload(of: row), row.payloadSize)
      }
    }
  }

  private mutating func add(_ digest: Digest, size: Int, payload: () -> Payload) -> Int {
    if let row = rowsByDigest[digest] { return row }
    rows.append(Row(digest: digest, size: size, payload: payload()))
    rowsByDigest[digest] = rows.count - 1
    return rows.count - 1
  }

  private func root(of row: Int) -> (row: Int, depth: Int) {
    var result: (row: Int, depth: Int) = (row, 0)
    while let base = rows[result.row].base { result = (base, result.depth + 1) }
    return result
  }

  /// Whether a whole text may become a delta, without closing a loop or making a chain too long.
  private func canHang(_ row: Int, on base: Int) -> Bool {
    let top: (row: Int, depth: Int) = root(of: base)
    return rows[row].base == nil && top.row != row && top.depth + 1 + rows[row].height <= Piece.longestChain
  }

  private mutating func hang(_ row: Int, on base: Int, payload: Payload) {
    let top: (row: Int, depth: Int) = root(of: base)
    rows[row].base = base
    rows[row].payload = payload
    rows[top.row].height = max(rows[top.row].height, top.depth + 1 + rows[row].height)
  }
}
