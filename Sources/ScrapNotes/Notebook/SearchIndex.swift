/// Narrows a search to the notes that may hold its words, by their ``Trigrams``. Its answers are only candidates.
///
/// Notes are added in blocks, which never change. A note that has since changed or gone is dropped when its block is
/// made anew.
struct SearchIndex {
  /// Up to ``NoteIndex/batchSize`` notes, whose bits are stored in parts that each fit a page.
  private struct Block {
    private static let partSize: Int = 4000
    /// A full block has 67 parts of bits, and one of rows.
    private static let keyCount: Int = 128

    /// The row of its first note.
    let first: Int
    let count: Int

    /// The bytes of one bucket.
    var width: Int { (count + Trigrams.textsInPlane - 1) / Trigrams.textsInPlane }
    var bucketsInPart: Int { Self.partSize / width }
    /// The keys of its parts. The last is for the rows of its notes.
    var keys: ClosedRange<Int> { first * Self.keyCount...(first + 1) * Self.keyCount - 1 }
  }

  private struct Source: Sendable {
    let entry: NoteIndex.Entry
    let file: Bytes
  }

  private static let schema: String = """
    CREATE TABLE search_blocks (first INTEGER PRIMARY KEY, count INTEGER);
    CREATE TABLE search_parts (key INTEGER PRIMARY KEY, bytes BLOB)
    """
  /// More buckets than this narrow nothing further.
  private static let mostBuckets: Int = 24

  private let notes: NoteIndex
  private var database: Database { notes.database }

  init(_ notes: NoteIndex) throws {
    self.notes = notes
    if try database.setting("search") == nil {
      try database.execute(Self.schema)
      try database.set("search", to: "0")
    }
    try dropBlocksToRedo()
    try notes.catchUp(
      "search", activity: "Indexing for search", query: "SELECT row, path FROM notes WHERE row > ? ORDER BY row", add)
  }

  /// The rows of the notes that may have all of some buckets, in order. Some may be gone.
  func rows(having buckets: [Int]) throws -> [Int] {
    try blocks().flatMap { block -> [Int] in
      var hits = Bytes(repeating: .max, count: block.width)
      for bucket in buckets.prefix(Self.mostBuckets) {
        let bits: Bytes = try part(
          block.keys.lowerBound + bucket / block.bucketsInPart, from: bucket % block.bucketsInPart * block.width,
          count: block.width)
        for column in hits.indices { hits[column] &= bits[column] }
        if hits.allSatisfy({ $0 == 0 }) { return [] }
      }
      let rows: Bytes = try part(block.keys.upperBound, from: 0, count: 4 * block.count)
      return (0..<block.count).filter { hits[$0 / 8] >> UInt8($0 % 8) & 1 == 1 }.map { place in
        block.first + rows[(4 * place)...].prefix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
      }
    }
  }

  /// New notes take in the last block unless that is the larger, so that blocks stay few and each note is redone seldom.
  private func dropBlocksToRedo() throws {
    var pending: Int = try count(
      "notes WHERE row > (SELECT CAST(value AS INTEGER) FROM settings WHERE name = 'search')")
    guard pending > 0 else { return }
    var blocks: [Block] = try blocks()
    while let last = blocks.last, last.count <= pending, last.count < NoteIndex.batchSize {
      pending += blocks.removeLast().count
      try drop(from: last)
    }
    if pending >= NoteIndex.batchSize, let oldest = blocks.first,
      try blocks.map(\.count).reduce(0, +) > 2 * count("files")
    {
      try drop(from: oldest)
    }
  }

  private func drop(from block: Block) throws {
    try database.run("DELETE FROM search_blocks WHERE first >= ?", block.first)
    try database.run("DELETE FROM search_parts WHERE key >= ?", block.keys.lowerBound)
    try database.set("search", to: String(block.first - 1))
  }

  private func add(_ batch: ArraySlice<(row: Int, path: TreePath)>) throws {
    guard let first = batch.first?.row else { return }
    let limits: Limits = notes.transaction.limits
    var planes: [Bytes] = []
    try notes.transaction.options.files.pipeline(
      Array(stride(from: batch.startIndex, to: batch.endIndex, by: Trigrams.textsInPlane)),
      load: { try batch[$0...].prefix(Trigrams.textsInPlane).map(source) },
      transform: { sources in
        Trigrams.plane(of: sources.map { $0.map { SearchText($0.entry, file: $0.file).indexed(limits: limits) } ?? [] })
      }, consume: { planes.append($1) })
    let block = Block(first: first, count: batch.count)
    try database.run("INSERT INTO search_blocks VALUES (?, ?)", block.first, block.count)
    for (key, start) in zip(block.keys, stride(from: 0, to: Trigrams.bucketCount, by: block.bucketsInPart)) {
      let buckets: Range<Int> = (start..<Trigrams.bucketCount).prefix(block.bucketsInPart)
      try database.run("INSERT INTO search_parts VALUES (?, ?)", key, Trigrams.bits(of: buckets, in: planes))
    }
    var rows: Bytes = []
    for note in batch {
      guard let distance = UInt32(exactly: note.row - first) else { throw CacheError.nonsense }
      rows.append(littleEndian: distance)
    }
    try database.run("INSERT INTO search_parts VALUES (?, ?)", block.keys.upperBound, rows)
  }

  private func source(row: Int, path: TreePath) throws -> Source? {
    guard let entry = try notes.entry(inRow: row), case .success(let file) = try notes.text(ofRow: row, at: path) else {
      return nil
    }
    return Source(entry: entry, file: file)
  }

  private func blocks() throws -> [Block] {
    try database.all("SELECT first, count FROM search_blocks ORDER BY first") { row in
      let block = Block(first: row.int("first"), count: row.int("count"))
      guard (1...NoteIndex.batchSize).contains(block.count), (1...1 << 48).contains(block.first) else {
        throw CacheError.nonsense
      }
      return block
    }
  }

  private func part(_ key: Int, from start: Int, count: Int) throws -> Bytes {
    let bytes: Bytes? = try database.first(
      "SELECT substr(bytes, ?, ?) FROM search_parts WHERE key = ?", start + 1, count, key
    ) { $0.bytes() }
    guard let bytes, bytes.count == count else { throw CacheError.nonsense }
    return bytes
  }

  private func count(_ rows: String) throws -> Int {
    try database.first("SELECT count(*) FROM \(rows)") { $0.int() } ?? 0
  }
}
