/// Rows of cells in columns that line up.
///
/// ```swift
/// var table = Table([.init(alignment: .right), .init(minimumWidth: 20), .init(minimumWidth: 10, isOptional: true)])
/// table.rows = notes.map { ["\($0.number)", "\($0.title)", "\($0.preview)"] }
/// ```
struct Table {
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
    let layout: [(column: Int, width: Int)] = layout(in: width)
    let body: [StyledText] = rows.flatMap { lines(of: $0, layout: layout) }
    guard let header else { return body }
    let rule: StyledText = layout.map { .repeating("─", $0.width, .dim) }.joined(separator: separator)
    return lines(of: header.map { $0.styled(.bold) }, layout: layout) + [rule] + body
  }

  private func layout(in limit: Int?) -> [(column: Int, width: Int)] {
    var widths: [Int] = columns.map { _ in 0 }
    for row in [header ?? []] + rows {
      for (index, cell) in zip(columns.indices, row) { widths[index] = max(widths[index], cell.width) }
    }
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
    let cells: [[StyledText]] = layout.map { column, width in
      guard column < row.count else { return [] }
      return wrapsCells ? row[column].wrapped(to: width) : [row[column].truncated(to: width)]
    }
    return (0..<max(cells.map(\.count).max() ?? 0, 1)).map { level in
      // Padding is owed until more text follows, so that no line ends in spaces.
      var line = StyledText()
      var owed = StyledText()
      for (cell, place) in zip(cells, layout) {
        let text: StyledText = level < cell.count ? cell[level] : StyledText()
        let alignment: Alignment = columns[place.column].alignment
        let missing: Int = place.width - text.width
        let before: Int = alignment == .left ? 0 : alignment == .right ? missing : missing / 2
        owed += .repeating(" ", before)
        if !text.isEmpty {
          line += owed + text
          owed = StyledText()
        }
        owed += .repeating(" ", missing - before) + separator
      }
      return line
    }
  }
}
