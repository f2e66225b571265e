/// Lengthens the dashes below the heads of tables. GitHub takes one for each column, where md4c 0.4 wants three.
enum TablePadding {
  static func splices(for source: Bytes, from start: Int) -> [Splice] {
    var splices: [Splice] = []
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
      }
    }
    return splices
  }

  /// md4c would hide the cells for which there are no dashes.
  private static func cellCount(of row: ArraySlice<UInt8>) -> Int {
    1 + zip(row, row.trimmedAtEnd.dropFirst().dropLast()).count { $0 != "\\" && $1 == "|" }
  }
}
