// How the table's rows are typed, and written in help.
extension AnyParameter {
  /// The ways to type an option.
  var spellings: [String] { [short, name].compactMap(\.self) }

  /// Whether an operand's words together are one name or text, rather than a list.
  var isOneName: Bool { kind != .list && kind != .query }

  /// Whether options end where it begins in a line. Prose may hold anything, but among names an option is meant as one.
  var isProse: Bool { place == .rest && ["TEXT", "TITLE"].contains(name) }

  var synopsis: String {
    guard place != .option else { return spellings.joined(separator: ", ") + (valueName.map { " " + $0 } ?? "") }
    let words: String = name + (kind == .list ? "…" : "")
    return isRequired ? words : "[\(words)]"
  }
}

extension Verb {
  var synopsis: String { ([name] + operands.map(\.synopsis)).joined(separator: " ") }
}
