// How a manual's blocks are written as Markdown and for `man`.
extension Manual.Block {
  var markdown: String {
    switch self {
    case .heading(let title, let level):
      return String(repeating: "#", count: level + 1) + " " + title
    case .paragraph(let text):
      return Self.markdown(text)
    case .definitions(let rows, let titles):
      let cells: [[String]] = [[titles.0, titles.1], ["---", "---"]] + rows.map { ["`\($0)`", Self.markdown($1)] }
      return cells.map { "| " + $0.map { $0.spelling(["|": "\\|"]) }.joined(separator: " | ") + " |" }
        .joined(separator: "\n")
    case .command(let verb, let example):
      let options: String = verb.options.map { "- `\($0.synopsis)`: \(Self.markdown($0.summary))" }.joined(
        separator: "\n")
      let example: String = verb.example.isEmpty ? "" : " Example: `\(example)`"
      return ["#### `\(verb.synopsis)`", Self.markdown(verb.explanation) + example, options].filter { !$0.isEmpty }
        .joined(separator: "\n\n")
    }
  }

  var roff: String {
    switch self {
    case .heading(let title, let level):
      return level < 2 ? ".SH \(title.uppercased())" : ".SS \(title)"
    case .paragraph(let text):
      return ".PP\n" + Self.roff(text)
    case .definitions(let rows, _):
      return rows.map { ".TP\n\(Self.roff("`\($0)`"))\n\(Self.roff($1))" }.joined(separator: "\n")
    case .command(let verb, let example):
      let details: [Manual.Block] =
        (verb.options.isEmpty ? [] : [.definitions(verb.options.map { ($0.synopsis, $0.summary) }, titles: ("", ""))])
        + (verb.example.isEmpty ? [] : [.paragraph("Example: `\(example)`")])
      let head: Manual.Block = .definitions([(verb.synopsis, verb.explanation)], titles: ("", ""))
      return ([head.roff] + (details.isEmpty ? [] : [".RS"] + details.map(\.roff) + [".RE"])).joined(separator: "\n")
    }
  }

  private static func markdown(_ prose: String) -> String {
    let escapes: [Character: String] = Dictionary(uniqueKeysWithValues: "\\*_<[$".map { ($0, "\\\($0)") })
    return prose.spans { $1 ? "`\($0)`" : $0.spelling(escapes) }
  }

  private static func roff(_ prose: String) -> String {
    let escapes: [Character: String] = [
      "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "~": "\\(ti", "…": "...", "|": "|\\:",
    ]
    // The zero-width sign keeps a leading dot from being read as a request.
    return "\\&" + prose.spans { $1 ? "\\fB\($0.spelling(escapes))\\fR" : $0.spelling(escapes) }
  }
}

extension String {
  /// The text with each stretch rewritten, given whether it stood between backticks.
  fileprivate func spans(_ rewrite: (String, _ isTyped: Bool) -> String) -> String {
    split(separator: "`", omittingEmptySubsequences: false).enumerated().map { rewrite(String($1), $0 % 2 == 1) }
      .joined()
  }

  fileprivate func spelling(_ escapes: [Character: String]) -> String { map { escapes[$0] ?? String($0) }.joined() }
}
