/// Makes every md4c find the same tables.
///
/// GitHub takes one dash for each column, where md4c 0.4 wants three. And it sees no table under a head with more
/// cells than there are columns of dashes, where md4c would hide those cells.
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
        head = Self.withoutOpeners(row)
      }
      guard let head, line.startIndex == offset, row.listMarker == nil, row.allSatisfy({ $0.isOne(of: "|-: \t") })
      else { continue }
      let cells: [ArraySlice<UInt8>] = row.split { $0.isOne(of: "| \t") }
      let isEnough: Bool = cells.count >= Self.cellCount(of: head)
      for cell in cells where cell.count < 3 || !isEnough {
        guard let dash = cell.offset(of: "-") else { continue }
        splices.append(Splice(at: dash, insert: isEnough ? Bytes("--".utf8) : [MarkdownSource.mask]))
      }
    }
    return splices
  }

  /// A line without the marks of the items and quotes that begin in it.
  private static func withoutOpeners(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var rest: ArraySlice<UInt8> = line
    while let marker = rest.listMarker { rest = rest[marker.upperBound...].drop { $0.isBlank || $0 == ">" } }
    return rest
  }

  /// As md4c counts them, for which a bar in code parts nothing.
  private static func cellCount(of row: ArraySlice<UInt8>) -> Int {
    let text: ArraySlice<UInt8> = row.trimmedAtEnd
    var count: Int = 1
    var barsInCode: Int?
    for offset in text.indices where offset == row.startIndex || row[offset - 1] != "\\" {
      if row[offset] == "`" {
        count -= barsInCode ?? 0
        barsInCode = barsInCode == nil ? 0 : nil
      } else if row[offset] == "|", offset > row.startIndex, offset < text.endIndex - 1 {
        count += 1
        barsInCode? += 1
      }
    }
    return count
  }
}
