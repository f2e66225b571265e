/// Finds the notes that someone may have meant by a name that none has.
enum NearMisses {
  private static let longestName: Int = 100

  /// The notes whose title or file name is fewest typing errors away, or else holds the name.
  static func of(_ name: String, among notes: [NoteSummary]) -> [TreePath] {
    let typed: Bytes = Folding.fold(Bytes((Note.isNote(TreePath(name)) ? TreePath(name).stem : name).utf8))
    guard (3...longestName).contains(typed.count) else { return [] }
    let allowed: Int = min(typed.count / 5 + 1, 3)
    let distances: [Int] = notes.map { note in
      [note.title, note.path.stem].map { Folding.fold(Bytes($0.utf8)) }.map { known in
        let errors: Int = abs(known.count - typed.count) > allowed ? .max : errors(from: typed, to: known)
        return errors <= allowed ? errors : known.firstOffset(of: typed) == nil ? .max : allowed + 1
      }.min() ?? .max
    }
    guard let least = distances.min(), least < .max else { return [] }
    return zip(notes, distances).filter { $1 == least }.map(\.0.path).sorted()
  }

  /// How many bytes must be added, dropped, replaced or swapped with a neighbour.
  private static func errors(from one: Bytes, to other: Bytes) -> Int {
    var rows: [[Int]] = [Array(0...other.count)]
    for (down, byte) in one.enumerated() {
      var row: [Int] = [down + 1]
      for (across, wanted) in other.enumerated() {
        var least: Int = min(rows[down][across] + (byte == wanted ? 0 : 1), rows[down][across + 1] + 1, row[across] + 1)
        if down > 0, across > 0, byte == other[across - 1], wanted == one[down - 1] {
          least = min(least, rows[down - 1][across - 1] + 1)
        }
        row.append(least)
      }
      rows.append(row)
    }
    return rows[one.count][other.count]
  }
}
