/// A CSV file as people save it: with any common separator, empty rows, and perhaps a title above its header.
struct CSV {
  struct Row {
    /// The line on which the row starts.
    var line: Int
    var fields: [String]
  }

  /// A table that is kept as a table.
  struct Grid {
    /// The text of the rows above the header.
    var above: [String]
    /// The header, and all rows below it.
    var rows: [[String]]
    var unclosedQuote: Int?
  }

  /// The columns' names, in lower case and with nothing but their letters and digits.
  let columns: [String]
  /// Their names as they are written.
  let headings: [String]
  let rows: [Row]
  /// The line of a quote that is never closed, which swallows the rest of the file.
  let unclosedQuote: Int?

  /// Reads the rows below the first one that has a column of one of these names, if there is one near the top.
  init?(_ text: String, withColumn names: Set<String>) {
    let bytes = Bytes(text.utf8)
    func header(in rows: [Row]) -> Int? {
      rows.prefix(20).firstIndex { $0.fields.contains { names.contains(Self.key($0)) } }
    }
    let widths: [(separator: UInt8, count: Int)] = ",;\t|".utf8.compactMap { separator in
      let rows: [Row] = Self.split(bytes.prefix(1 << 14), at: separator).rows
      return header(in: rows).map { (separator, rows[$0].fields.count) }
    }
    guard let separator = widths.max(by: { $0.count < $1.count })?.separator else { return nil }
    let all: (rows: [Row], unclosedQuote: Int?) = Self.split(bytes[...], at: separator)
    guard let header = header(in: all.rows) else { return nil }
    let columns: [String] = all.rows[header].fields.map(Self.key)
    // Files that were joined repeat their header.
    rows = all.rows[(header + 1)...].filter { !$0.fields.lazy.map(Self.key).elementsEqual(columns) }
    self.columns = columns
    headings = all.rows[header].fields
    unclosedQuote = all.unclosedQuote
  }

  /// Reads a table whose columns may have any names. Its header is the first of the fullest rows near the top.
  static func grid(in text: String) -> Grid {
    let bytes = Bytes(text.utf8)
    func usualWidth(at separator: UInt8) -> Int {
      let widths: [Int] = split(bytes.prefix(1 << 14), at: separator).rows.prefix(20).map(\.fields.count).sorted()
      return widths.dropFirst(widths.count / 2).first ?? 0
    }
    let separator: UInt8? = ",;\t".utf8.max { usualWidth(at: $0) < usualWidth(at: $1) }
    let all: (rows: [Row], unclosedQuote: Int?) = split(bytes[...], at: separator ?? UInt8(ascii: ","))
    let filled: [[String]] = all.rows.prefix(20).map { $0.fields.compactMap(\.trimmed.nonEmpty) }
    let header: Int = filled.indices.max { filled[$0].count < filled[$1].count } ?? 0
    let rows: [[String]] = all.rows[header...].map(\.fields)
    let width: Int = rows.compactMap { $0.lastIndex { !$0.trimmed.isEmpty } }.max().map { $0 + 1 } ?? 0
    // Excel takes the separator from such a line.
    let above: [String] = filled[..<header].map { $0.joined(separator: " ") }.filter { !$0.hasPrefix("sep=") }
    return Grid(above: above, rows: rows.map { Array($0.prefix(width)) }, unclosedQuote: all.unclosedQuote)
  }

  /// The trimmed value in the first of these columns that has one.
  subscript(row: Row, names: [String]) -> String? {
    for name in names {
      guard let index = columns.firstIndex(of: name), index < row.fields.count else { continue }
      if let value = row.fields[index].trimmed.nonEmpty { return value }
    }
    return nil
  }

  private static func key(_ name: String) -> String {
    String(utf8: name.utf8.filter { $0.isLetter || $0.isDigit }.map(\.asciiLowercased))
  }

  private static func split(_ bytes: ArraySlice<UInt8>, at separator: UInt8) -> (rows: [Row], unclosedQuote: Int?) {
    let quote = UInt8(ascii: "\"")
    var rows: [Row] = []
    var row = Row(line: 1, fields: [])
    var field: Bytes = []
    var rest: ArraySlice<UInt8> = bytes
    var line: Int = 1
    var isQuoted: Bool = false
    func endField() {
      row.fields.append(String(utf8: field))
      field.removeAll(keepingCapacity: true)
    }
    func endRow() {
      endField()
      if row.fields.contains(where: { !$0.trimmed.isEmpty }) { rows.append(row) }
      row = Row(line: line, fields: [])
    }
    while let byte = rest.popFirst() {
      switch byte {
      case 13 where rest.first == 10: break
      case 10, 13:
        line += 1
        if isQuoted { field.append(10) } else { endRow() }
      case quote where isQuoted:
        if rest.first == quote { field.append(rest.removeFirst()) } else { isQuoted = false }
      case quote where field.count < 8 && field.allSatisfy(\.isSpace):
        field = []
        isQuoted = true
      case separator where !isQuoted: endField()
      default: field.append(byte)
      }
    }
    if isQuoted { return (rows, row.line) }
    endRow()
    return (rows, nil)
  }
}
