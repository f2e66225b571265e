/// What Tab does with the candidates for a word.
struct Completion {
  private static let mostListed: Int = 100
  private let word: String
  let candidates: [String]

  init(of word: String, candidates: [String]) {
    self.word = word
    // They are printed as they are, so one with a control code cannot be offered.
    self.candidates = Set(candidates).sorted().filter { candidate in
      !candidate.unicodeScalars.contains { $0.properties.generalCategory == .control || $0.properties.isBidiControl }
    }
  }

  /// The only candidate, or else the start that all share if that is more than was typed.
  var replacement: String? {
    guard let first = candidates.first else { return nil }
    // A folder is not the end of a path.
    if candidates.count == 1 {
      return first.hasSuffix("/") || first.hasSuffix("/\"") || first.hasSuffix(":") ? first : first + " "
    }
    let shared: Int = candidates.map { zip(first, $0).prefix { $0 == $1 }.count }.min() ?? 0
    return shared > word.count ? String(first.prefix(shared)) : nil
  }

  /// The candidates in columns, read downwards.
  func listing(columns: Int, width: (String) -> Int) -> String {
    let shown: ArraySlice<String> = candidates.prefix(Self.mostListed)
    let cell: Int = (shown.map(width).max() ?? 0) + 2
    let across: Int = max(columns / cell, 1)
    let rows: Int = (shown.count + across - 1) / across
    let lines: [String] = (0..<rows).map { row in
      stride(from: row, to: shown.count, by: rows).map { index in
        shown[index] + String(repeating: " ", count: index + rows < shown.count ? cell - width(shown[index]) : 0)
      }.joined()
    }
    let rest: [String] = candidates.count > shown.count ? ["and \(candidates.count - shown.count) more"] : []
    return (lines + rest).joined(separator: "\n")
  }
}
