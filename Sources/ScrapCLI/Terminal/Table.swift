/// Rows of cells in columns that line up.
///
/// ```swift
/// var table = Table([.init(alignment: .right), .init(minimumWidth: 20), .init(minimumWidth: 10, isOptional: true)])
/// table.rows = notes.map { ["\($0.number)", "\($0.title)", "\($0.preview)"] }
/// ```
struct Table: Sendable {
  enum Alignment { case left, center, right }

  struct Column {
    var alignment: Alignment = .left
    /// How narrow the column may get, or `nil` if its cells are never cut.
    var minimumWidth: Int?
    /// Whether the column gives way to the others: it shrinks first, and is dropped if that is not enough.
    var isOptional: Bool = false
  }

  var columns: [Column]
  /// A row may have fewer cells than there are columns. A column without any text takes no room.
  var rows: [[StyledText]]
  /// A first row, with a rule under it.
  var header: [StyledText]?
  var separator: StyledText = "  "
  /// Whether a cell that does not fit continues on further lines, rather than being cut.
  var wrapsCells: Bool = false

  init(_ columns: [Column], rows: [[StyledText]] = []) {
    self.columns = columns
    self.rows = rows
  }

  /// The table in `width` columns, as far as its rules allow. With `nil`, nothing is cut or dropped.
  func lines(width: Int?) -> [StyledText] {
    let layout: [(column: Int, width: Int)] = layout(of: Generated([header ?? []] + rows), in: width)
    let body: [StyledText] = rows.flatMap { lines(of: $0, layout: layout) }
    guard let header else { return body }
    let rule: StyledText = layout.map { .repeating("─", $0.width, .dim) }.joined(separator: separator)
    return lines(of: header.map { $0.styled(.bold) }, layout: layout) + [rule] + body
  }

  /// A line for each of any number of rows. Each row is made twice: to be measured, and to be shown.
  static func lines(_ columns: [Column], rows: Generated<[StyledText]>, width: Int?) -> Generated<StyledText> {
    let table = Table(columns)
    let layout: [(column: Int, width: Int)] = table.layout(of: rows, in: width)
    return Generated(count: rows.count) { table.line(of: rows[$0], layout: layout) }
  }

  private func widths(of rows: Generated<[StyledText]>) -> [Int] {
    let none: [Int] = columns.map { _ in 0 }
    let parts: [[Int]] = FileOptions().mapOnWorkers(rows.stretches) { stretch in
      rows[stretch].reduce(into: none) { widths, row in
        for index in row.indices.prefix(widths.count) { widths[index] = max(widths[index], row[index].width) }
      }
    }
    return parts.reduce(none) { zip($0, $1).map(max) }
  }

  private func layout(of rows: Generated<[StyledText]>, in limit: Int?) -> [(column: Int, width: Int)] {
    var widths: [Int] = widths(of: rows)
    var shown: [Int] = columns.indices.filter { widths[$0] > 0 }
    guard let limit else { return shown.map { ($0, widths[$0]) } }

    let least: [Int] = zip(columns, widths).map { min(max($0.minimumWidth ?? $1, 1), $1) }
    func excess(_ widths: [Int]) -> Int {
      shown.reduce(0) { $0 + widths[$1] + separator.width } - separator.width - limit
    }
    while excess(least) > 0, let last = shown.lastIndex(where: { columns[$0].isOptional }) { shown.remove(at: last) }
    for isOptional in [true, false] {
      // The widest give way first: find the highest cap on this group's widths that fits.
      func capped(at cap: Int) -> [Int] {
        columns.indices.map { columns[$0].isOptional == isOptional ? max(min(widths[$0], cap), least[$0]) : widths[$0] }
      }
      widths = capped(at: (0...max(limit, 0)).last { excess(capped(at: $0)) <= 0 } ?? 0)
    }
    return shown.map { ($0, widths[$0]) }
  }

  private func lines(of row: [StyledText], layout: [(column: Int, width: Int)]) -> [StyledText] {
    guard wrapsCells else { return [line(of: row, layout: layout)] }
    var cells: [[StyledText]] = columns.map { _ in [] }
    for (column, width) in layout where column < row.count { cells[column] = row[column].wrapped(to: width) }
    return (0..<max(cells.map(\.count).max() ?? 0, 1)).map { level in
      line(of: cells.map { level < $0.count ? $0[level] : StyledText() }, layout: layout)
    }
  }

  private func line(of row: [StyledText], layout: [(column: Int, width: Int)]) -> StyledText {
    var line = StyledText()
    line.reserve(bytes: min(layout.reduce(0) { $0 + $1.width + 2 }, 512), styles: 2 * layout.count)
    // Padding is owed until more text follows, so that no line ends in spaces.
    var owed = StyledText()
    for (column, width) in layout {
      var text: StyledText = column < row.count ? row[column] : StyledText()
      var missing: Int = width - text.width
      // A wrapped line is too wide only where one character is.
      if missing < 0, !wrapsCells {
        text = text.truncated(to: width)
        missing = width - text.width
      }
      let alignment: Alignment = columns[column].alignment
      let before: Int = alignment == .left ? 0 : alignment == .right ? missing : missing / 2
      owed.pad(by: before)
      if !text.isEmpty {
        line += owed
        line += text
        owed = StyledText()
      }
      owed.pad(by: missing - before)
      owed += separator
    }
    return line
  }
}
