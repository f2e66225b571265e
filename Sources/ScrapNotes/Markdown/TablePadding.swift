/// Lengthens the dashes below the heads of tables. GitHub takes one for each column, where md4c 0.4 wants three.
struct TablePadding {
  private var splices: [Splice] = []
  /// Where each added dash stands in the padded text.
  private var added: [Int] = []

  init(for source: Bytes, from start: Int) {
    var offset: Int = start
    var head: ArraySlice<UInt8>?
    while let bar = source.firstOffset(of: "|", in: offset..<source.count) {
      let line: ArraySlice<UInt8> = source[source.lineStart(at: bar)..<source.lineEnd(at: bar)]
      let row: ArraySlice<UInt8> = line.drop { $0.isBlank || $0 == ">" }
      defer {
        offset = source.nextLine(after: line.endIndex)
        head = row
      }
      guard let head, line.startIndex == offset, row.listMarker == nil, row.allSatisfy({ $0.isOne(of: "|-: \t") }),
        case let cells = row.split(whereSeparator: { $0.isOne(of: "| \t") }), cells.count >= Self.cellCount(of: head)
      else { continue }
      for cell in cells where cell.count < 3 {
        guard let dash = cell.offset(of: "-") else { continue }
        splices.append(Splice(at: dash, insert: "--".utf8))
        added += [dash + added.count, dash + added.count + 1]
      }
    }
  }

  /// md4c would hide the cells for which there are no dashes.
  private static func cellCount(of row: ArraySlice<UInt8>) -> Int {
    1 + zip(row, row.trimmedAtEnd.dropFirst().dropLast()).count { $0 != "\\" && $1 == "|" }
  }

  /// The number of bytes that padding adds.
  var count: Int { added.count }

  func applied(to text: Bytes) -> Bytes { splices.isEmpty ? text : text.applying(splices) }

  /// The offset in the source for one in the padded text.
  func original(_ offset: Int) -> Int { added.isEmpty ? offset : offset - added.partitionPoint { $0 >= offset } }
}
