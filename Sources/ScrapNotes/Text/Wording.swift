/// Short mentions of users' text, for the names of steps and for errors.
enum Wording {
  private static let longestQuote: Int = 48

  static func quoted(_ text: String) -> String {
    let line: String = text.singleLine
    let start: Substring = line.prefix(longestQuote)
    return "\"\(start)\(start.endIndex < line.endIndex ? "…" : "")\""
  }

  /// The only name, or how many there are.
  static func list(_ names: [String], _ plural: String) -> String {
    names.count == 1 ? names[0] : "\(names.count) \(plural)"
  }

  static func notes(_ paths: [TreePath]) -> String { list(paths.map(\.stem), "notes") }

  static func items(_ titles: [String]) -> String { list(titles.map(quoted), "items") }
}
