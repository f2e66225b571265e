// What can be wrong with the words of a command. A `UsageError` exits with status 2.
extension UsageError {
  static func noSuchVerb(_ name: String, in program: Program) -> UsageError {
    let other: Program = program.hasPrompt ? .pkg : .repl
    if other.verbs.contains(where: { $0.name == name }) {
      return UsageError("\(program.name) has no command \"\(name)\"", hint: "\(other.name) has it")
    }
    // What people are used to from a shell or from other notebooks.
    let synonyms: [String: String] = [
      "ls": "list", "rm": "delete", "mv": "move", "find": "search", "grep": "search", "log": "history", "done": "check",
      "view": "show", "zip": "pack", "unzip": "unpack",
    ]
    return UsageError(
      "there is no command \"\(name)\"",
      hint: suggestion(for: synonyms[name] ?? name, among: program.verbs.map(\.name)) ?? "\"help\" lists the commands")
  }

  static func noSuchOption(_ name: String, among options: [AnyParameter], for verb: Verb) -> UsageError {
    let hint: String =
      suggestion(for: name, among: options.map(\.name))
      ?? "\"help \(verb.name)\" lists its options; put -- before text that starts with a dash"
    return UsageError("\(verb.name) has no option \(name)", hint: hint)
  }

  static func noSuchChoice(_ value: String, for name: String, among choices: [String]) -> UsageError {
    UsageError(
      "\(name) cannot be \"\(value)\"",
      hint: suggestion(for: value, among: choices) ?? "it can be \(choices.joined(separator: ", "))")
  }

  static func missing(_ what: String, for verb: Verb) -> UsageError {
    UsageError("\(verb.name) needs \(what)", hint: "usage: \(verb.synopsis)")
  }

  static func unexpected(_ word: String, for verb: Verb) -> UsageError {
    let advice: String = verb.operands.isEmpty ? "" : "; quote what has blanks in it"
    return UsageError("\(verb.name) does not expect \"\(word)\"", hint: "usage: \(verb.synopsis)\(advice)")
  }

  static func notUTF8(_ word: String) -> UsageError {
    UsageError(
      "the argument \"\(word)\" is not UTF-8",
      hint: "rename the file, or send the text through standard input, which may be Windows-1252 or UTF-16")
  }

  private static func suggestion(for word: String, among candidates: [String]) -> String? {
    nearest(to: word, among: candidates).map { "did you mean \"\($0)\"?" }
  }

  /// The nearest candidate, if it is near enough to be what was meant.
  static func nearest(to word: String, among candidates: [String]) -> String? {
    let typed = Bytes(word.lowercased().utf8.prefix(40))
    let scored: [(name: String, distance: Int)] = candidates.map {
      ($0, min(distance(typed, Bytes($0.utf8)), $0.utf8.starts(with: typed) ? 1 : .max))
    }
    guard let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= max(1, typed.count / 3) else {
      return nil
    }
    return best.name
  }

  /// How many insertions, deletions, replacements and swaps of neighbours lie between two words.
  private static func distance(_ left: Bytes, _ right: Bytes) -> Int {
    var costs: [[Int]] = (0...left.count).map { row in (0...right.count).map { row + $0 } }
    for row in left.indices {
      for column in right.indices {
        var cost: Int = min(
          costs[row][column + 1] + 1, costs[row + 1][column] + 1,
          costs[row][column] + (left[row] == right[column] ? 0 : 1))
        if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
          cost = min(cost, costs[row - 1][column - 1] + 1)
        }
        costs[row + 1][column + 1] = cost
      }
    }
    return costs[left.count][right.count]
  }
}
