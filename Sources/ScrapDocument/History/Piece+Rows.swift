import Synchronization

extension Piece {
  /// One version of a text, whole or as a delta from an earlier row.
  struct Row: Sendable {
    let digest: Digest
    let base: Int?
    let size: Int
    /// The length of the text or delta, and the place of its stored form, which is deflated if it is shorter.
    let payloadSize: Int
    let stored: Range<Int>
  }

  /// A piece's table of texts. It is left as it is stored, since most readers want one row of thousands.
  final class Rows: RandomAccessCollection, Sendable {
    private enum Column: Int { case base, size, payloadSize, storedSize }

    private struct Lookup {
      var scansLeft: Int = 32
      var rows: [Digest: Int] = [:]
    }

    let startIndex: Int = 0
    let endIndex: Int
    private let table: Bytes
    /// Where each payload starts, and where the last one ends.
    private let offsets: [Int]
    /// Going through the table is cheaper than indexing it, for the first few digests.
    private let lookup: Mutex<Lookup> = Mutex(Lookup())

    /// Fails if a delta comes before its base.
    init?(table: Bytes, payloadsStart: Int) {
      endIndex = table.count / Piece.rowSize
      var offsets: [Int] = [payloadsStart]
      offsets.reserveCapacity(endIndex + 1)
      for row in 0..<endIndex {
        guard Self.number(.base, of: row, in: table) <= row else { return nil }
        offsets.append(offsets[row] + Self.number(.storedSize, of: row, in: table))
      }
      self.table = table
      self.offsets = offsets
    }

    var payloadsEnd: Int { offsets[endIndex] }

    subscript(row: Int) -> Row {
      Row(
        digest: digest(of: row), base: base(of: row), size: Self.number(.size, of: row, in: table),
        payloadSize: Self.number(.payloadSize, of: row, in: table), stored: offsets[row]..<offsets[row + 1])
    }

    /// The first row with a digest.
    func index(of digest: Digest) -> Int? {
      lookup.withLock { lookup in
        lookup.scansLeft -= 1
        if lookup.scansLeft > 0 { return indices.first { self.digest(of: $0) == digest } }
        if lookup.scansLeft == 0 {
          lookup.rows = Dictionary(zip(indices.map(self.digest(of:)), indices), uniquingKeysWith: Swift.min)
        }
        return lookup.rows[digest]
      }
    }

    /// Every row, each soon after its base. That is the cheapest order in which to read all texts.
    var inChainOrder: [Int] {
      let dependants: [Int?: [Int]] = Dictionary(grouping: indices, by: base(of:))
      var order: [Int] = []
      var pending: [Int] = dependants[nil] ?? []
      while let row = pending.popLast() {
        order.append(row)
        pending += dependants[row] ?? []
      }
      return order
    }

    private func digest(of row: Int) -> Digest {
      table.withUnsafeBytes { Digest(in: $0, at: row * Piece.rowSize) }
    }

    private func base(of row: Int) -> Int? {
      let number: Int = Self.number(.base, of: row, in: table)
      return number == 0 ? nil : number - 1
    }

    private static func number(_ column: Column, of row: Int, in table: Bytes) -> Int {
      Piece.number(in: table, at: row * Piece.rowSize + Digest.byteCount + 4 * column.rawValue)
    }
  }
}
