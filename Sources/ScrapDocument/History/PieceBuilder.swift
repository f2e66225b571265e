/// Gathers records and texts into a new piece. Give it what is oldest first.
struct PieceBuilder {
  private var lines: [Bytes] = []
  private var knownLines: Set<Bytes> = []
  private var texts = DeltaForest()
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
  mutating func add(before: (digest: Digest, text: Bytes)?, after: (digest: Digest, text: Bytes)?) throws {
    let newer: Int? = after.map { texts.add($0.digest, size: $0.text.count, payload: .raw($0.text)) }
    guard let before else { return }
    let older: Int = texts.add(before.digest, size: before.text.count, payload: .raw(before.text))
    guard let after, let newer, let delta = DeltaForest.delta(to: before.text, from: after.text) else { return }
    try texts.link(older, to: newer, by: delta)
  }

  /// Adds all that another piece holds, keeping its deltas wherever their chains stay short.
  mutating func absorb(_ piece: Piece) throws {
    for line in try piece.lines() { add(line: line) }
    restrict(to: piece.permissions)
    for (index, source) in piece.rows.enumerated() {
      // Only one copy of a text that two pieces hold survives, so damage in either would spread to the other's steps.
      if let known = texts.row(for: source.digest) {
        _ = try piece.text(ofRow: index)
        if case .copied(let other, _) = texts.rows[known].payload {
          _ = try other.row(for: source.digest).map(other.text)
        }
      }
      let row: Int = texts.add(source.digest, size: source.size, payload: .copied(piece, source))
      guard let base = source.base.flatMap({ texts.row(for: piece.rows[$0].digest) }) else { continue }
      try texts.link(row, to: base, by: .copied(piece, source))
    }
  }

  /// The finished piece.
  func entry(options: FileOptions) throws -> FileEntry {
    let rows: [DeltaForest.Row] = texts.rows
    let order: [Int] = rows.indices.map { (texts.chain(to: $0).count, $0) }.sorted { $0 < $1 }.map(\.1)
    let payloads: [DeltaForest.Payload] =
      [.raw(Bytes(lines.joined(separator: [10])) + [10])] + order.map { rows[$0].payload }
    let batches: [ArraySlice<DeltaForest.Payload>] = stride(from: 0, to: payloads.count, by: 256).map {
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

  @Sendable private static func store(_ payloads: ArraySlice<DeltaForest.Payload>) throws -> [(bytes: Bytes, size: Int)]
  {
    let compressor = Compressor(level: 3)
    return try payloads.map { payload in
      switch payload {
      case .raw(let bytes): (compressor.compress(bytes) ?? bytes, bytes.count)
      case .copied(let piece, let row): (try piece.storedPayload(of: row), row.payloadSize)
      }
    }
  }
}
