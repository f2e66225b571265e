/// The texts of a piece that is being built. Related versions form a tree: the newest is whole, and the others are
/// deltas that hang on it through chains no longer than the format allows.
struct DeltaForest {
  struct Row {
    let digest: Digest
    let size: Int
    var payload: Payload
    fileprivate(set) var base: Int?
    fileprivate var dependants: [Int] = []
    /// The longest chain of deltas that hangs on it.
    fileprivate var height: Int = 0
  }

  /// A whole text or a delta.
  enum Payload: Sendable {
    case raw(Bytes)
    /// Bytes from another piece, copied without being expanded.
    case copied(Piece, Piece.Row)

    func bytes() throws -> Bytes {
      switch self {
      case .raw(let bytes): bytes
      case .copied(let piece, let row): try piece.payload(of: row)
      }
    }
  }

  /// The deltas that one shortcut leads past. With 8,000 versions, 16 took less room than 24 or 32.
  private static let shortcutLength: Int = 16

  private(set) var rows: [Row] = []
  private var rowsByDigest: [Digest: Int] = [:]

  func row(for digest: Digest) -> Int? { rowsByDigest[digest] }

  /// The row of a text. If the payload of a new one is a delta, call ``link(_:to:by:)`` next.
  mutating func add(_ digest: Digest, size: Int, payload: Payload) -> Int {
    if let row = rowsByDigest[digest] { return row }
    rows.append(Row(digest: digest, size: size, payload: payload))
    rowsByDigest[digest] = rows.count - 1
    return rows.count - 1
  }

  /// The rows from a whole text down to this one.
  func chain(to row: Int) -> [Int] { sequence(first: row) { rows[$0].base }.reversed() }

  /// Makes one tree of those of two versions, given the delta that turns the newer into the older.
  mutating func link(_ older: Int, to newer: Int, by delta: Payload) throws {
    let root: Int = chain(to: older)[0]
    let newRoot: Int = chain(to: newer)[0]
    guard root != newRoot else { return }
    // A text that has come back is a delta already, and the one that it came back from is whole.
    if root == older { move(older, to: newer, payload: delta) } else { try hang(root, on: newer) }
    var roots: [Int] = [newRoot]
    while let root = roots.popLast() {
      while rows[root].height > Piece.longestChain {
        let moved: Int = try shortenLongestChain(from: root)
        if rows[moved].base == nil { roots.append(moved) }
      }
    }
  }

  /// The delta from one text to another, if it is worth having.
  static func delta(to text: Bytes, from base: Bytes) -> Payload? {
    let delta: Bytes = Delta.encode(text, from: base)
    return delta.count < text.count / 2 ? .raw(delta) : nil
  }

  /// Leads past the stretch whose deltas are smallest, counted against how much hangs below it. Returns its end.
  private mutating func shortenLongestChain(from root: Int) throws -> Int {
    let chain: [Int] = Array(
      sequence(first: root) { [rows] in rows[$0].dependants.max { rows[$0].height < rows[$1].height } })
    let sizes: [Int] = chain.map { row in
      switch rows[row].payload {
      case .raw(let bytes): bytes.count
      case .copied(_, let source): source.payloadSize
      }
    }
    let costs: [Double] = (Self.shortcutLength..<chain.count).map { end in
      Double(sizes[...end].suffix(Self.shortcutLength).reduce(0, +)) / Double(chain.count - end)
    }
    let start: Int = costs.indices.min { costs[$0] < costs[$1] } ?? 0
    try hang(chain[start + Self.shortcutLength], on: chain[start])
    return chain[start + Self.shortcutLength]
  }

  /// Stores a row as a new delta, or whole if the texts have too little in common.
  private mutating func hang(_ row: Int, on base: Int) throws {
    let text: Bytes = try text(of: row)
    let delta: Payload? = Self.delta(to: text, from: try self.text(of: base))
    move(row, to: delta == nil ? nil : base, payload: delta ?? .raw(text))
  }

  private mutating func move(_ row: Int, to base: Int?, payload: Payload) {
    let former: Int? = rows[row].base
    rows[row].base = base
    rows[row].payload = payload
    if let former {
      rows[former].dependants.removeAll { $0 == row }
      for above in chain(to: former).reversed() {
        rows[above].height = rows[above].dependants.map { rows[$0].height + 1 }.max() ?? 0
      }
    }
    guard let base else { return }
    rows[base].dependants.append(row)
    for (distance, above) in chain(to: row).reversed().enumerated() {
      rows[above].height = max(rows[above].height, rows[row].height + distance)
    }
  }

  private func text(of row: Int) throws -> Bytes {
    let chain: [Int] = chain(to: row)
    var text: Bytes? = try rows[chain[0]].payload.bytes()
    for next in chain.dropFirst() {
      text = try text.flatMap { Delta.apply(try rows[next].payload.bytes(), to: $0, size: rows[next].size) }
    }
    guard let text, Digest(of: text) == rows[row].digest else {
      throw ScrapError.damaged(Layout.history.description, "a text does not match its checksum")
    }
    return text
  }
}
